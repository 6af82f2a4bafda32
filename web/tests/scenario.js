import { after, before, test } from "node:test";
import { launch, withApp } from "./harness.js";

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

export function scenario(name, options, steps) {
  test(name, () => withApp(browser, options, steps));
}
