// Starts the real server, the loopback sites and Chromium. `cargo xtask test` sets URLMETA and CHROMIUM.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { paintImages, startSite } from "./site.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export async function launch() {
  // No name but these resolves, so nothing leaves the machine.
  const onlyLoopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE *.localhost";
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: [onlyLoopback, "--disable-quic"] });
  await paintImages(browser);
  return browser;
}

/** Runs `steps` against a fresh product, then fails on any policy violation, exception or panic. */
export async function withApp(browser, { variables = {}, allowPrivate = true, context: options = {} }, steps) {
  const refused = await startSite("127.0.0.2");
  const site = await startSite("127.0.0.1", refused.url(""));
  const env = { PORT: "0", AWS_LAMBDA_RUNTIME_API: refused.address, ...variables };
  const server = spawn(process.env.URLMETA, allowPrivate ? ["serve", "--allow-private"] : ["serve"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, permissions: ["clipboard-read", "clipboard-write"], ...options });
  try {
    const [line] = await once(createInterface(server.stdout), "line");
    const origin = `http://127.0.0.1:${JSON.parse(line).port}`;
    const page = await context.newPage();
    const faults = [];
    const requests = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`) && dialog.dismiss());
    page.on("console", (message) => /Content.Security.Policy|panicked/i.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => requests.push(request));
    const field = page.getByRole("textbox", { name: "Links to inspect" });
    const button = (name, within = page) => within.getByRole("button", { name, exact: true });
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await steps({
      page, site, refused, origin, requests, field, button, clipboard,
      cards: page.locator("li[id^=result-]"),
      chips: () => page.locator(".chip-text").allTextContents(),
      see: (text, within = page) => within.getByText(text).first().waitFor(),
      open: async () => {
        await page.goto(origin);
        await page.getByText("Server: Ready").waitFor();
      },
      paste: async (text) => {
        await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
        await field.press("ControlOrMeta+V");
      },
      /** Paths stand for pages of the loopback site. */
      inspect: async (...targets) => {
        await page.goto(`${origin}/?${new URLSearchParams(targets.map((target) => ["url", target.startsWith("/") ? site.url(target) : target]))}`);
        await page.getByText("Server: Ready").waitFor();
        await page.getByRole("region", { name: "Results" }).waitFor();
      },
    });
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
    server.kill("SIGKILL");
    site.stop();
    refused.stop();
  }
}
