// Keeps the last inspections in IndexedDB, as localStorage is too small for a site. A run's id is its time.

const MAX_RUNS = 5;
const MAX_CHARS = 40_000_000;
const MAX_AGE_MS = 7 * 24 * 3600 * 1000;

/**
 * Drops what is too old, then gives the result of `work` once it is committed.
 * @param {(runs: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<unknown>}
 */
function withRuns(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("urlmeta", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("runs");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("runs", "readwrite");
      const runs = transaction.objectStore("runs");
      runs.delete(IDBKeyRange.upperBound(Date.now() - MAX_AGE_MS));
      const request = work(runs);
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/**
 * @param {number} id
 * @param {string} text
 */
export async function saveRun(id, text) {
  if (text.length > MAX_CHARS) throw new RangeError("The run is too large to keep");
  await withRuns((runs) => {
    runs.put(text, id);
    const ids = runs.getAllKeys();
    ids.onsuccess = () => ids.result.slice(0, -MAX_RUNS).forEach((old) => runs.delete(old));
    return ids;
  });
}

/** @param {number} id */
export const loadRun = (id) => withRuns((runs) => runs.get(id));

export const clearRuns = () => withRuns((runs) => runs.clear());
