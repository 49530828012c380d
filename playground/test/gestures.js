// What a user does to the page.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

/** Pixels to a cell, in a world that is small enough. */
const CELL = 56;

/** @param {Page} page */
export const sidebar = (page) => page.getByRole("complementary");

/** A line in the list of things, by how it begins. @param {Page} page @param {string} text */
export const thing = (page, text) =>
  sidebar(page).getByRole("button", { name: new RegExp(`^${text}`) });

/** @param {Page} page @param {string} name */
export const view = (page, name) => page.getByRole("tab", { name, exact: true }).click();

/** Types over the first line that has some text. @param {Page} page @param {string} old @param {string} text */
export async function replaceOnLine(page, old, text) {
  await page.locator(".cm-line", { hasText: old }).first().click();
  await page.keyboard.press("Home");
  await page.keyboard.press("Shift+End");
  await page.keyboard.type(text);
}

/** @param {Page} page @param {Record<string, string | Buffer>} files */
export async function pick(page, files) {
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.locator("input[type=file]").setInputFiles(chosen);
}

/** @param {Page} page @param {Record<string, string | Buffer>} files */
export async function open(page, files) {
  await pick(page, files);
  await page.getByRole("tab", { name: Object.keys(files)[0] }).waitFor();
}

/** Opens files, and answers the question that follows. @param {Page} page @param {Record<string, string>} files @param {string} answer */
export async function openAs(page, files, answer) {
  await pick(page, files);
  await page.getByRole("dialog").getByRole("button", { name: answer }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** @param {Page} page @param {string} text */
export const line = (page, text) => page.locator(".cm-line", { hasText: text }).first();

/** @param {Page} page */
export const problems = (page) => page.getByRole("region", { name: "Problems" });

/** Drags the timeline, at 60 ticks a second. @param {Page} page @param {number} seconds */
export async function seek(page, seconds) {
  await page.getByRole("slider").fill(String(seconds * 60));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}.00`;
  await page.getByRole("timer").getByText(time).waitFor();
}

/** Counts cells from the middle of the picture. @param {Page} page @param {number} x @param {number} y */
export async function clickCell(page, x, y) {
  const box = await page.getByRole("application").boundingBox();
  assert.ok(box);
  await page.mouse.click(box.x + box.width / 2 + x * CELL, box.y + box.height / 2 + y * CELL);
}

/** @param {Page} page @param {import("playwright-core").Locator} control */
export async function tabTo(page, control) {
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${control}`);
}
