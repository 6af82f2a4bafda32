import assert from "node:assert/strict";
import axe from "axe-core";

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations, passes } = await page.evaluate((options) => window.axe.run(options), { runOnly });
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
}
