import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

scenario("one typed URL with no scheme is enough", {}, async ({ open, field, site, see, chips }) => {
  await open();
  await field.press("Enter");
  await see("Enter a link first");
  await field.pressSequentially(`${site.address}/moss\n`);
  await see("A field guide to moss");
  assert.deepEqual(await chips(), [`${site.address}/moss`]);
});

scenario("lists become chips that can be removed and edited", {}, async ({ open, field, paste, chips, see, button }) => {
  await open();
  await field.pressSequentially("a.test,b.test/1,2 ");
  await paste("My links\r\n- [C](https://c.test/x)\r\n<https://A.test/>; ftp://d.test");
  assert.deepEqual(await chips(), ["a.test", "b.test/1,2", "https://c.test/x", "https://A.test/", "ftp://d.test"]);
  for (const text of ["3 of 20", "duplicate", "invalid", "Only http:// and https://", "“My links”"]) await see(text);

  await button("Remove b.test/1,2").click();
  await field.press("Backspace");
  assert.deepEqual([await chips(), await field.inputValue()], [["a.test", "https://c.test/x", "https://A.test/"], "ftp://d.test"]);
  await button("Clear").click();
  assert.deepEqual([await chips(), await field.inputValue()], [[], ""]);
});

scenario("the limit is the server's", { variables: { MAX_URLS_PER_REQUEST: "2" } }, async ({ open, paste, site, see, button, requests, cards }) => {
  await open();
  await paste(["/bare", "/moss", "/tides", "/bare"].map((path) => site.url(path)).join("\n"));
  await see("3 of 2");
  await button("Inspect").click();
  await see("At most 2 links can be inspected at once. Remove 1.");
  assert.equal(requests.filter((request) => request.method() === "POST").length, 0);
  await button(`Remove ${site.url("/moss")}`).click();
  await button("Inspect").click();
  await see("2 read");
  assert.deepEqual(await cards.locator("h3").allTextContents(), ["Opening hours", "Tide tables for the week"]);
});

scenario("the list and theme survive a reload, and a shared link leaves the list alone", {}, async ({ page, open, field, button, chips, inspect, site }) => {
  await open();
  await field.pressSequentially("a.test b.te");
  await button("Switch to the dark theme").click();
  await inspect("/bare");
  await open();
  assert.deepEqual([await chips(), await field.inputValue()], [["a.test"], "b.te"]);
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");

  await inspect("/bare");
  await field.pressSequentially("c.test ");
  await page.reload();
  await field.waitFor();
  assert.deepEqual(await chips(), [site.url("/bare"), "c.test"]);
});

const STORAGE = {
  broken: () => localStorage.setItem("urlmeta", '{"urls": 7, "theme'),
  forbidden: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("No", "SecurityError"); } }),
  full: () => { Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError"); }; },
};
for (const [name, spoil] of Object.entries(STORAGE)) {
  scenario(`${name} storage is harmless`, {}, async ({ page, open, field, site, see, button }) => {
    await page.addInitScript(spoil);
    await open();
    await button("Switch to the dark theme").click();
    await field.pressSequentially(`${site.url("/bare")}\n`);
    await see("Opening hours");
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  });
}
