// Prints what Misskey's summaly reads in each saved page of a list.
//
// Usage: node summaly-cards.mjs LIST FOLDER, where LIST is a JSON file of [{url, file}] and summaly is installed in FOLDER.
//
// Saved pages name real hosts, and summaly requests their icons and oEmbed documents. So every socket of this process
// leads to its own server on loopback, whatever it was meant for, and no name is ever looked up.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const LOOPBACK = "127.0.0.1";
const [list, folder] = process.argv.slice(2);
/** @type {{url: string, file: string}[]} */
const pages = JSON.parse(readFileSync(list, "utf8"));

let current = { url: new URL("http://localhost/"), body: Buffer.alloc(0) };
const server = http.createServer((request, response) => {
  const isPage = request.headers.host === current.url.host && request.url === current.url.pathname + current.url.search;
  response.writeHead(isPage ? 200 : 404, { "content-type": "text/html" });
  response.end(isPage ? current.body : "");
});
await once(server.listen(0, LOOPBACK), "listening");
const { port } = /** @type {net.AddressInfo} */ (server.address());

const connect = net.Socket.prototype.connect;
/** @this {net.Socket} */
function connectToOwnServer() {
  return Reflect.apply(connect, this, [{ host: LOOPBACK, port }]);
}
net.Socket.prototype.connect = connectToOwnServer;

// Without TLS, so that a page keeps its https address.
const plainSocket = () => net.connect(port, LOOPBACK);
const agent = {
  http: Object.assign(new http.Agent(), { createConnection: plainSocket }),
  https: Object.assign(new https.Agent(), { createConnection: plainSocket }),
};

const library = join(folder, "node_modules/@misskey-dev/summaly/built/index.js");
const { summaly, version } = await import(pathToFileURL(library).href);

const cards = [];
for (const page of pages) {
  current = { url: new URL(page.url), body: readFileSync(page.file) };
  try {
    const { title, description, thumbnail } = await summaly(page.url, { agent, followRedirects: false });
    // A cut can leave half of an emoji, which is no text.
    const whole = (/** @type {string | null} */ text) => (text ?? "").replace(/\p{Surrogate}/gu, "");
    cards.push({ title: whole(title), description: whole(description), image: thumbnail ?? "" });
  } catch (error) {
    cards.push({ error: String(error) });
  }
}
server.close();
server.closeAllConnections();
process.stdout.write(JSON.stringify({ version, cards }));
