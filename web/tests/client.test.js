// The example in docs/integrating.md, with types generated from the running server.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { promisify } from "node:util";

const run = promisify(execFile);
const tool = (name) => resolve("node_modules/.bin", name);
const PAGE = '<meta property="og:site_name" content="Quay Notes"><title>Rope &amp; chain | Quay Notes</title>';

test("the integrators' example compiles strictly and calls both routes", async (context) => {
  const site = createServer((request, reply) => reply.writeHead(request.url === "/" ? 200 : 404, { "content-type": "text/html" }).end(PAGE));
  await once(site.listen(0, "127.0.0.1"), "listening");
  context.after(() => site.close());
  const link = `http://127.0.0.1:${site.address().port}/`;

  const [, key, , entry] = (await run(process.env.URLMETA, ["key", "chat"])).stdout.split(/\s+/);
  const env = { PORT: "0", API_KEYS: entry, REQUIRE_API_KEY: "true" };
  const server = spawn(process.env.URLMETA, ["serve", "--allow-private"], { env, stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stdout), "line");
  const origin = `http://127.0.0.1:${JSON.parse(line).port}`;

  const cwd = await mkdtemp(join(tmpdir(), "urlmeta-client-"));
  context.after(() => rm(cwd, { recursive: true }));
  const manual = await readFile("../docs/integrating.md", "utf8");
  await writeFile(join(cwd, "chat.ts"), manual.match(/```ts\n(.*?)```/s)[1]);
  await writeFile(join(cwd, "package.json"), '{"type": "module"}');
  await symlink(resolve("node_modules"), join(cwd, "node_modules"));
  await run(tool("openapi-typescript"), [`${origin}/openapi.json`, "--output", "urlmeta.d.ts"], { cwd });
  await run(tool("tsc"), manual.match(/^npx tsc (.*)$/m)[1].split(" "), { cwd }).catch((error) => assert.fail(error.stdout));

  const chat = await run(process.execPath, ["chat.js", link, `${link}gone`], { cwd, env: { URLMETA_URL: origin, URLMETA_KEY: key } });
  const card = `<a href="${link}"><b>Rope &#38; chain</b>  <i>Quay Notes</i></a>`;
  assert.equal(chat.stdout, `${card}\nMissing: description, image\n${link}gone\n`);
  assert.equal(chat.stderr, `${link}gone: HTTP_ERROR\n`);
});
