// Hands requests to the worker that runs the app's second wasm module, and starts that on first use.

const TIME_LIMIT_MS = 60_000;
const NOT_LOADED = "This part of the app could not be loaded. Check your connection and try again.";

/** @type {Worker | undefined} */
let worker;
/** @type {Set<(reason: string) => void>} */
const waiting = new Set();

/**
 * Ends every request. The next one starts a new worker.
 * @param {string} reason
 */
function stop(reason) {
  worker?.terminate();
  worker = undefined;
  for (const fail of waiting) fail(reason);
}

/**
 * Rejects with a sentence for people.
 * @param {string} request
 * @param {Blob | undefined} file
 * @returns {Promise<string>}
 */
export function ask(request, file) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    const timer = setTimeout(() => stop("That took over a minute, so it was stopped."), TIME_LIMIT_MS);
    const end = () => {
      clearTimeout(timer);
      waiting.delete(fail);
      port1.close();
    };
    /** @param {string} reason */
    const fail = (reason) => {
      end();
      reject(reason);
    };
    waiting.add(fail);
    port1.onmessage = ({ data }) => {
      if (data.isBroken) return stop(data.error ?? NOT_LOADED);
      if (data.error) return fail(data.error);
      end();
      resolve(data.answer);
    };
    worker ??= new Worker("/worker.js", { type: "module" });
    worker.onerror = () => stop(NOT_LOADED);
    worker.postMessage({ request, file }, [port2]);
  });
}
