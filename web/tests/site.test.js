import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { assertAccessible } from "./axe.js";
import { scenario } from "./scenario.js";
import { addSitemap } from "./site.js";

const SLOW = { timeout: 120_000 };

scenario("a sitemap opens on its causes, which filter the tiles", { production: true }, async ({ page, open, field, site, see, button, cards }) => {
  addSitemap(site, 24);
  await open();
  await field.fill(site.url("/sitemap.xml"));
  await field.press("Enter");
  await see("22 read, 2 failed");
  const paths = () => page.locator("li:not([hidden]) > .tile .address").allTextContents();
  await page.getByText(/too heavy\s*6 pages/).click();
  await button("Show these pages").first().click();
  await see("Showing 6 of 24");
  const picture = page.locator("li:not([hidden]) > .tile img").first();
  await picture.scrollIntoViewIfNeeded();
  await page.waitForFunction((image) => image.naturalWidth === 1200, await picture.elementHandle());
  await assertAccessible(page);
  await page.getByLabel("Filter by address or title").fill("NOTE 1");
  await see("Showing 3 of 24");
  assert.deepEqual(await paths(), ["/notes/1", "/notes/13", "/notes/17"]);

  await button("Any cause").click();
  await page.getByLabel("Filter by address or title").fill("");
  await page.getByLabel("Order").selectOption("Worst first");
  await see("/notes/10", cards.first());
  await page.getByLabel("Score", { exact: true }).selectOption("Failed");
  await see("Showing 2 of 24");
  await cards.first().getByRole("button").click();
  await see("HTTP 404", page.getByRole("dialog"));
});

scenario("any result leads to its site, whose report is that of urlmeta check", {}, async ({ inspect, site, see, button, download }) => {
  const paths = ["/dunes", "/faulty", "/bare", "/unfilled", "/night-ferry", "/app/a", "/app/b", "/tides"];
  site.own["/sitemap.xml"] = `<urlset>${paths.map((path) => `<url><loc>${site.url(path)}</loc></url>`).join("")}</urlset>`;
  await inspect("/moss");
  await button("Check the whole site").click();
  await see("8 read");
  const [name, report] = await download("Download Report");
  const words = ["check", site.url("/sitemap.xml"), "--allow-private", "--no-as-crawlers", "--format", "html", "--fail-on", "error"];
  const { stdout } = await promisify(execFile)(process.env.URLMETA, words, { maxBuffer: 1e8 }).catch((failed) => failed);
  // All but the heading and the pictures, which a page may not fetch.
  const findings = (html) => html.slice(html.indexOf('<div class="lead">')).replace(/<div class="picture.*?<\/div>/g, "");
  assert.ok(name === "urlmeta.html" && report.includes("The image is too heavy"));
  assert.equal(findings(report.toString()), findings(stdout));
});

scenario("a site with no sitemap gives a page's links, and one with no pages says why", {}, async ({ page, origin, site, see }) => {
  site.own["/"] = '<title>Home</title><a href="/moss">Moss</a>';
  await page.goto(`${origin}/?site=${site.url("/")}`);
  await see("No sitemap was found");
  await see("2 read");
  await page.goto(`${origin}/?url=${site.url("/sitemap.xml")}`);
  await see(/No pages were found at .* 404/);
});

const LIMITED = { MAX_URLS_PER_REQUEST: "2", RATE_LIMIT_MAX: "1", RATE_LIMIT_WINDOW_MS: "4000" };
scenario("a long list goes in the server's batches, waits out its limit, stops and goes on", { variables: LIMITED }, async ({ page, open, paste, site, see, button, cards }) => {
  await open();
  await paste(["/bare", "/moss", "/tides"].map((path) => site.url(path)).join("\n"));
  // The second batch is held until it is stopped.
  let batches = 0;
  await page.route("**/fetch-metadata", (route) => (route.request().method() === "POST" && ++batches === 2 ? undefined : route.continue()));
  await button("Inspect").click();
  await see("Inspected 2 of 3");
  await button("Stop inspecting").click();
  await see("Stopped at 2 of 3");
  await page.evaluate(() => fetch("/fetch-metadata?url="));
  await button("Continue").click();
  await see(/Going on by itself in \d s/);
  await page.getByText("3 read").first().waitFor(SLOW);
  assert.deepEqual(await cards.locator("h3").allTextContents(), ["Opening hours", "A field guide to moss", "Tide tables for the week"]);
});

scenario("500 links are inspected, filtered, kept, and shared in a link that opens", { variables: { RATE_LIMIT_MAX: "100" } }, async ({ page, open, paste, site, see, button, clipboard, chips }) => {
  const urls = Array.from({ length: 500 }, (_, index) => site.url(`/bare?page=${index}`));
  await open();
  await paste(urls.join("\n"));
  await button("Inspect").click();
  for (const text of ["500 read", "Kept in this browser"]) await page.getByText(text).first().waitFor(SLOW);
  await page.reload();
  await page.getByText("Showing 500 of 500").waitFor(SLOW);
  await page.getByLabel("Filter by address or title").fill("page=49");
  await see("Showing 11 of 500");

  await button("Copy link").click();
  await see("Copied");
  const link = await clipboard();
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  assert.equal((await page.goto(link)).status(), 200);
  assert.equal(new URL(link).search, "");
  await see("500 of 500");
  assert.deepEqual(await chips(), urls);
});
