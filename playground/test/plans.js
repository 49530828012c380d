// What a user does in the planner.

import assert from "node:assert/strict";

import { view } from "./gestures.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/** @param {Page} page @param {string} item @param {number} count */
export async function planFor(page, item, count) {
  await view(page, "Planner");
  await page.getByLabel("Search for an item").fill(item);
  await page.keyboard.press("Enter");
  await page.getByLabel("How many to make").fill(String(count));
  await placeOf(page.locator(".node.goal"));
}

/** Its place, once the page has drawn what it was asked to. @param {Locator} element */
async function placeOf(element) {
  await element.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
  const box = await element.boundingBox();
  assert.ok(box);
  return box;
}

/** @param {Page} page @param {Locator} box */
export async function isInView(page, box) {
  const [inner, outer] = [await placeOf(box), await placeOf(page.locator(".graph"))];
  const isAcross = inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width;
  return isAcross && inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

/** The text of each box that is too small for it. @param {Page} page */
export const cutLabels = (page) =>
  page
    .locator(".node")
    .evaluateAll((boxes) =>
      boxes
        .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
        .map((box) => box.textContent),
    );

/** Drags from the goal's box, turns the wheel over it, and uses the keys. @param {Page} page */
export async function assertGraphWorks(page) {
  const goal = page.locator(".node.goal");
  const start = await placeOf(goal);
  const [x, y] = [Math.round(start.x + 20), Math.round(start.y + 10)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y - 40, { steps: 4 });
  await page.mouse.up();
  const dragged = await placeOf(goal);
  assert.deepEqual([dragged.x - start.x, dragged.y - start.y].map(Math.round), [-60, -40]);
  assert.equal(await goal.getAttribute("aria-pressed"), "false", "a drag is no click");

  await page.mouse.wheel(0, -200);
  await page.waitForFunction(
    (width) => (document.querySelector(".node.goal")?.getBoundingClientRect().width ?? 0) > width,
    1.2 * start.width,
  );
  await page.locator(".graph").press("0");
  assert.ok((await placeOf(goal)).width < 1.1 * start.width && (await isInView(page, goal)));
  await goal.click();
  assert.equal(await goal.getAttribute("aria-pressed"), "true");
}
