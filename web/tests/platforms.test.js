import assert from "node:assert/strict";
import { scenario } from "./scenario.js";
import { MARKUP } from "./site.js";

const card = (page, name) => page.getByRole("listitem", { name, exact: true });

async function ratio(image) {
  const { width, height } = await image.boundingBox();
  return (width / height).toFixed(2);
}

scenario("a glance names the platform that fails, and its card says why", {}, async ({ page, inspect, see, cards }) => {
  await inspect("/night-ferry", "/moss");
  assert.deepEqual(await cards.first().locator(".glance .poor").allTextContents(), ["WhatsApp: Broken"]);
  assert.equal(await page.locator(".verdict").count(), 0);
  await cards.first().getByText("Platforms", { exact: true }).click();
  const whatsapp = card(page, "WhatsApp");
  for (const text of ["The image weighs 771 KB", "Compress the image to under 600 KB"]) await see(text, whatsapp);
  assert.equal(await page.locator(".verdict").count(), 11);
  assert.equal(await whatsapp.getByRole("link", { name: "Vendor's docs" }).first().getAttribute("href"), "https://developers.facebook.com/docs/whatsapp/link-previews");
  assert.equal(await whatsapp.locator("img").count(), 0);
  await whatsapp.getByText("how to refresh").click();
  for (const text of ["There is no tool", "og:title"]) await see(text, whatsapp);
});

scenario("each card has its platform's layout and crop", {}, async ({ page, inspect }) => {
  await inspect("/moss");
  const images = ["Facebook", "X", "Google"].map((name) => card(page, name).locator("img"));
  assert.deepEqual(await Promise.all(images.map(ratio)), ["1.91", "2.00", "1.00"]);
  const showsDescription = (name) => card(page, name).locator(".mock-description").isVisible();
  assert.deepEqual(await Promise.all(["Facebook", "Discord"].map(showsDescription)), [false, true]);
  assert.equal(await card(page, "Discord").locator("rect").getAttribute("fill"), "#23839f");
  await inspect("/bare");
  assert.match(await card(page, "X").locator(".stage").textContent(), /^http:.*\/bare$/);
});

scenario("the cards follow the editor with no request, and give the tags to copy", {}, async ({ page, inspect, see, button, clipboard, requests }) => {
  await inspect("/moss");
  const [title, before] = [page.getByLabel("Try a title"), requests.filter((request) => request.method() === "POST").length];
  await title.fill("港".repeat(23));
  assert.equal(await card(page, "Discord").locator(".finding").count(), 0);
  await title.pressSequentially("港");
  await card(page, "Discord").getByText("Text is cut").click();
  await see("The title is 72 bytes", card(page, "Discord"));
  const titles = ["Discord", "X"].map((name) => card(page, name).locator(".mock-title").textContent());
  assert.deepEqual(await Promise.all(titles), [`${"港".repeat(23)}…`, "港".repeat(24)]);
  await see("Discord: Fine");

  await title.fill(MARKUP);
  await page.getByLabel("Try a description").fill("Short");
  assert.equal(await card(page, "Bluesky").locator(".mock-title").textContent(), MARKUP);
  await button("Copy the edited tags").click();
  await see("Copied");
  assert.match(await clipboard(), /First remove og:title "A field guide to moss"[^]*\n<title>&lt;img[^<]*<\/title>\n<meta name="description" content="Short">\n<meta property="og:title" content="&lt;img src=x onerror=&quot;[^<]*">\n<meta property="og:description" content="Short">\n/);
  await button("Undo edits").click();
  assert.equal(await title.inputValue(), "A field guide to moss");
  assert.equal(requests.filter((request) => request.method() === "POST").length, before);
});

scenario("no platform is fine while a placeholder is on its card", {}, async ({ page, inspect, see }) => {
  await inspect("/unfilled");
  await see("A placeholder is left in the tags", card(page, "X"));
  assert.doesNotMatch(await page.locator(".glance").first().textContent(), /Fine/);
  await page.getByLabel("Try a title").fill("Moss");
  await see("X: Fine");
});

scenario("another image is measured and judged", {}, async ({ page, inspect, see, site }) => {
  await inspect("/moss");
  await page.getByLabel("Try an image address").fill(site.url("/dune.svg"));
  await see("The image is 900 × 900", card(page, "Facebook"));
  await see('property="og:image:width" content="900"');
  assert.equal(await card(page, "Mastodon").locator(".small img").getAttribute("src"), site.url("/dune.svg"));
  await page.getByLabel("Try an image address").fill(site.url("/nothing.png"));
  await see("Your browser could not load it", card(page, "X"));
});

scenario("one button runs the crawler check, also where urlmeta was turned away", {}, async ({ page, inspect, see, button }) => {
  await inspect("/moss?not-for-linkedin");
  await see("LinkedIn: Fine");
  await button("Check as crawlers").click();
  await see("the page answered 403", card(page, "LinkedIn"));
  assert.deepEqual(await page.locator(".glance .poor").allTextContents(), ["LinkedIn: Broken"]);

  await inspect("/moss?only-for-x");
  await button("Check as crawlers").click();
  await see("A field guide to moss", card(page, "X"));
  await see("HTTP 403");
});

scenario("raw tags and the redirect chain are a click away", {}, async ({ page, inspect, site }) => {
  await inspect("/moved");
  await page.getByText("Raw tags and redirects").click();
  await page.getByRole("row", { name: "0 og:title A field guide to moss" }).waitFor();
  assert.deepEqual(await page.locator(".raw li").allTextContents(), [`301${site.url("/moved")}`, `200${site.url("/moss")}`]);
  assert.match(await page.locator(".json").textContent(), /"@type": "WebPage"/);
});
