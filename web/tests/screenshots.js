// Pictures of every state go to the folder given; the README's and the app's own preview are updated in place.
import { copyFile } from "node:fs/promises";
import { launch, PHONE, withApp } from "./harness.js";
import { addSitemap, IMAGES } from "./site.js";

const folder = process.argv[2];
const browser = await launch();

for (const [device, size] of Object.entries({ desktop: { viewport: { width: 1180, height: 860 } }, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"]) {
    const options = { context: { ...size, colorScheme }, variables: { RATE_LIMIT_MAX: "12" } };
    await withApp(browser, options, async ({ page, origin, site, open, inspect, field, paste, button, see }) => {
      const shoot = async (state, fullPage = true) => {
        await page.locator("img").evaluateAll((images) => Promise.allSettled(images.map((image) => Object.assign(image, { loading: "eager" }).decode())));
        await page.screenshot({ path: `${folder}/${device}-${colorScheme}-${state}.png`, fullPage });
      };
      await open();
      await shoot("empty");
      await button("See an example").click();
      await see("The image is too heavy");
      await shoot("example");
      await button("Check an unpublished page").click();
      await button("Start from blank").click();
      await page.getByLabel("Try a title").fill("The night ferry returns");
      await page.getByLabel("Choose an image file").setInputFiles({ name: "dusk.png", mimeType: "image/png", buffer: IMAGES["/heavy.png"] });
      await see(/^Fitted: 1200/);
      await shoot("unpublished");
      await paste(`Links\n${site.url("/hang")}\n${site.url("/hang")}\nftp://files.test`);
      await field.press("Enter");
      await see("Inspecting…");
      await shoot("loading");

      await inspect(site.url("/dunes", "walks"));
      await shoot("single");
      await button("Open the whole image").click();
      await shoot("image", false);
      await inspect(site.url("/night-ferry", "harbour"));
      await shoot("platforms");
      const top = await page.locator(".analysis > details").first().boundingBox();
      await page.screenshot({ path: `${folder}/${device}-${colorScheme}-cards.png`, fullPage: true, clip: { ...top, height: 900 } });
      await page.getByLabel("Try a title").fill("The night ferry returns to the harbour after three long winters in dry dock");
      await button("Undo edits").waitFor();
      await page.getByText("Raw tags and redirects").click();
      await shoot("editor");
      await inspect("/faulty", "/app/a", "/app/b", "/guarded", "/long", "/rtl", "/markup");
      await shoot("faults");

      const names = { "/night-ferry": "harbour", "/dunes": "walks", "/moss": "garden", "/tides": "coast", "/bare": "shop", "/gone": "old" };
      await inspect(...Object.entries(names).map(([path, name]) => site.url(path, name).replace("http://", "")));
      await see("The ring is");
      await shoot("list");
      if (device === "desktop") {
        await button("Grid").click();
        await shoot("grid");
        await page.locator(".tile").nth(1).click();
        await shoot("dialog", false);
        await button("Close").click();
      }
      addSitemap(site, 60);
      await page.evaluate(() => localStorage.clear());
      await page.goto(`${origin}/?site=${site.url("/sitemap.xml")}`);
      await see("Going on by itself");
      await see("The ring is");
      await page.locator(".causes summary").first().click();
      await page.screenshot({ path: `${folder}/${device}-${colorScheme}-site.png`, fullPage: true, clip: { x: 0, y: 0, width: size.viewport.width, height: 1500 } });
      await page.goto(`${origin}/help.html`);
      await shoot("help");

      await page.route("**/health", (route) => route.abort());
      await page.goto(origin);
      await see("Unreachable");
      await shoot("unreachable", false);
      await page.goto(`${origin}/nowhere`);
      await shoot("404");
    });
  }
}

await withApp(browser, { context: { viewport: { width: 800, height: 420 }, deviceScaleFactor: 1.5 } }, async ({ page, open, field }) => {
  await open();
  await field.blur();
  await page.locator(".features, .tools").evaluateAll((parts) => parts.forEach((part) => part.remove()));
  await page.locator(".colophon").evaluate((footer) => footer.remove());
  await page.screenshot({ path: "public/preview.png" });
});
await browser.close();
await copyFile(`${folder}/desktop-light-cards.png`, "../docs/cards.png");
await copyFile(`${folder}/desktop-light-grid.png`, "../docs/grid.png");
await copyFile(`${folder}/desktop-dark-dialog.png`, "../docs/result.png");
await copyFile(`${folder}/desktop-light-site.png`, "../docs/site.png");
