// What `urlmeta inspect FILE… --format ndjson` does, with open-graph-scraper: `node read-files.js FILE…`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/** @type {(options: {html: string}) => Promise<{result: unknown}>} */
const scrape = createRequire(import.meta.url)("open-graph-scraper");

const lines = [];
for (const file of process.argv.slice(2)) {
  // It rejects with an object that has a `result` too.
  const { result } = await scrape({ html: readFileSync(file, "utf8") }).catch((failure) => failure);
  lines.push(JSON.stringify(result));
}
console.log(lines.join("\n"));
