// Updates the manual's picture of the HTML report.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { launch } from "./harness.js";
import { startSite } from "./site.js";

const browser = await launch();
const site = await startSite("127.0.0.1");
const check = spawn(process.env.URLMETA, ["check", "-", "--format", "html"], { stdio: ["pipe", "pipe", "inherit"] });
const paths = ["/night-ferry", "/tides", "/moss"];
check.stdin.end(paths.map((path) => site.url(path)).join("\n"));
const [report] = await Promise.all([text(check.stdout), once(check, "exit")]);

const page = await browser.newPage({ viewport: { width: 900, height: 700 } });
await page.setContent(report);
await page.screenshot({ path: "../docs/report.png" });
await browser.close();
site.stop();
