// The main path in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { launch } from "puppeteer-core";

import { find, serve } from "./browser.js";

test("in Firefox, a designer edits, plays, reads the charts, requests, plans, balances and comes back", async (t) => {
  const executablePath = find("FIREFOX", ["firefox-esr", "firefox"]);
  const { server, address } = await serve();
  t.after(() => server.close());
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  /** @param {string} selector @param {string} text */
  const see = (selector, text) => page.locator(`${selector}::-p-text(${text})`).wait();
  /** @param {string} selector @param {string} text */
  const click = (selector, text) => page.locator(`${selector}::-p-text(${text})`).click();
  const goal = () =>
    page.$eval(".node.goal", async (box) => {
      await new Promise((done) => requestAnimationFrame(done));
      const { x, y, width } = box.getBoundingClientRect();
      return { x, y, width, isCut: box.scrollWidth > box.clientWidth };
    });
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(address);

  await click(".editor ", '"armoury"');
  await page.keyboard.press("End");
  await page.keyboard.type(" Mine");
  await see(".problems ", "error");
  for (const _ of "Mine") await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("# ");
  await see(".problems ", "No problems");

  await click("[role=tab]", "Charts");
  await click("button", "Run to the end");
  await see("[role=timer]", "2:00.00");
  await see(".charts ", "Bottleneck: robots");
  await see(".legend.rows ", "total");
  await click("[role=tab]", "World");
  await click("aside ", "armoury");
  await see("aside ", "Sword");
  await click("button", "Request");
  await page.select('[aria-label="Item to request"]', "shield");
  await page.focus("canvas");
  // From the middle of the map to the armoury.
  for (let cells = 0; cells < 6; cells++) await page.keyboard.press("ArrowRight");
  for (let cells = 0; cells < 2; cells++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await see("[aria-label=Steps] ", "rivet");

  await click("[role=tab]", "Planner");
  await page.locator("[role=combobox]").fill("sword");
  await page.keyboard.press("Enter");
  await see(".node.goal ", "Sword");
  const start = await goal();
  const [x, y] = [Math.round(start.x + 20), Math.round(start.y + 10)];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y - 40, { steps: 4 });
  await page.mouse.up();
  const dragged = await goal();
  assert.deepEqual([dragged.x - start.x, dragged.y - start.y].map(Math.round), [-60, -40]);
  await page.click('[aria-label="Zoom in"]');
  const zoomed = await goal();
  assert.deepEqual([(zoomed.width / start.width).toFixed(1), zoomed.isCut], ["1.4", false]);
  await page.click('[aria-label="Show everything"]');
  await page.locator(".node.goal").click();
  await see("aside ", "How to get it");

  await click("[role=tab]", "Costs");
  await see("table ", "Shield");
  await click("[role=tab]", "Rates");
  await click("aside ", "Totals");
  await see("aside ", "30 Sword a minute");
  await click("button", "Run this factory");
  await see("aside ", "sword line");
  await page.select("nav select", "example:workshop.toml");

  await page.reload();
  await see(".editor ", "# Mine");
  assert.deepEqual(faults, []);
});
