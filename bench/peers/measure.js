// Measures one peer: `node measure.js NAME LIST`, where LIST is a JSON file of {url, served}. Prints JSON.
import { readFileSync } from "node:fs";
import { Socket } from "node:net";
import { PEERS } from "./tools.js";

const MEASURED_MS = 5000;
const BATCH = 20;

// Pages name other hosts, and no peer may reach them.
const connect = Socket.prototype.connect;
Socket.prototype.connect = /** @type {any} */ (/** @this {Socket} @param {any[]} args */ function (...args) {
  const { host } = args.flat()[0];
  if (host !== "127.0.0.1") throw new Error(`refused a connection to ${host}`);
  return connect.apply(this, /** @type {any} */ (args));
});

const peer = await PEERS[process.argv[2]]();
/** @type {{url: string, served: string}[]} */
const pages = JSON.parse(readFileSync(process.argv[3], "utf8"));
/** @param {string} address */
const download = async (address) => Buffer.from(await (await fetch(address)).arrayBuffer());

/** @type {Buffer[]} */
const bodies = [];
for (const { served } of pages) bodies.push(await download(served));

async function readAll() {
  const found = [];
  for (const [index, { url }] of pages.entries()) found.push(await peer.read(url, bodies[index]).catch(() => null));
  return found;
}

/** @param {{served: string}[]} some */
async function fetchAll(some) {
  const fetchAndRead = peer.fetchAndRead ?? (async (/** @type {string} */ url) => peer.read(url, await download(url)));
  for (let start = 0; start < some.length; start += BATCH) {
    await Promise.allSettled(some.slice(start, start + BATCH).map(({ served }) => fetchAndRead(served)));
  }
}

/**
 * Repeats whole passes for a while, and keeps the quickest.
 * @param {() => Promise<unknown>} pass
 */
async function measure(pass) {
  const best = { msPerPage: Infinity, pagesPerCpuSecond: 0 };
  for (const end = performance.now() + MEASURED_MS; performance.now() < end; ) {
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    await pass();
    const { user, system } = process.cpuUsage(cpuBefore);
    best.msPerPage = Math.min(best.msPerPage, (performance.now() - start) / pages.length);
    best.pagesPerCpuSecond = Math.max(best.pagesPerCpuSecond, pages.length / ((user + system) / 1e6));
  }
  return best;
}

// The first pass warms the peer up, and gives the values to score.
const found = await readAll();
const { msPerPage } = await measure(readAll);
await fetchAll(pages.slice(0, 3 * BATCH));
const { pagesPerCpuSecond } = await measure(() => fetchAll(pages));

/** @param {unknown} value */
const text = (value) => [value ?? ""].flat().join(", ").toWellFormed();
const values = found.map((fields) => ({ author: text(fields?.author), date: text(fields?.date) }));
console.log(JSON.stringify({ msPerPage, pagesPerCpuSecond, found: values, errors: found.filter((fields) => !fields).length }));
