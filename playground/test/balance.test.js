// Rates and costs. The expected numbers are worked out from the recipes below.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch } from "./browser.js";
import { open, problems, replaceOnLine, sidebar, thing, view } from "./gestures.js";
import { assertGraphWorks, cutLabels } from "./plans.js";

/** @typedef {import("playwright-core").Page} Page */

const { visit, close } = await launch();
after(close);

const FOUNDRY = `items.ore = { price = 2 }
items.bar = { name = "Iron bar" }
items.slag = {}
items.gear = { value = 20 }
bench_kinds = { kiln.station = "fire", blast = { station = "fire", speed = 4 } }
recipes.bar = { station = "fire", seconds = 8, inputs = "2 ore", outputs = ["bar", "slag"] }
recipes.melt = { inputs = "gear", outputs = "bar" }
routes = [{ station = "press", container = "shelf" }]
containers.shelf.holds = "500 gear"
# More
[recipes.gear]
station = "press"
seconds = 3
inputs = "2 bar"
outputs = "gear"`;

/** @param {string} tab @param {(page: Page) => Promise<void>} use */
const inFoundry = (tab, use) =>
  visit(async (page) => {
    await open(page, { "foundry.toml": FOUNDRY });
    await view(page, tab);
    await use(page);
  });

/** @param {Page} page @param {string} item @param {number} rate */
async function ratesFor(page, item, rate) {
  await page.getByLabel("Search for an item").fill(item);
  await page.keyboard.press("Enter");
  await page.getByLabel("How many a minute").fill(String(rate));
  await sidebar(page).getByText(`${rate} ${item} a minute`).waitFor();
}

/** @param {Page} page @param {string} name */
const row = (page, name) => page.getByRole("row", { name, exact: true }).waitFor();

test("a goal a minute gives benches and raw rates, as a table and as a graph", () =>
  inFoundry("Rates", async (page) => {
    await ratesFor(page, "gear", 7.5);
    await row(page, "0.375 press gear 7.5 gear 15 Iron bar");
    await page.getByLabel("Bench for bar").selectOption("kiln");
    await row(page, "2 kiln bar 15 Iron bar 15 slag 30 ore");
    assert.match(await sidebar(page).innerText(), /Raw, a minute\s+ore\s+30\s+Surplus.*slag\s+15/s);

    await page.getByRole("button", { name: "Graph" }).click();
    await page.getByRole("button", { name: "15 Iron bar 15 slag bar 2 × kiln" }).waitFor();
    const flows = await page.locator(".edge title").allTextContents();
    assert.deepEqual(flows.toSorted(), ["15 bar", "15 slag", "30 ore", "7.5 gear"]);
    assert.deepEqual(await cutLabels(page), []);
    await assertGraphWorks(page);
  }));

test("choices change the rates or say why not, and an error keeps the last rates", () =>
  inFoundry("Rates", async (page) => {
    await ratesFor(page, "gear", 10);
    await page.getByRole("button", { name: "20 Iron bar" }).first().click();
    await page.getByLabel("1 gear → 1 bar").check();
    await sidebar(page).getByText("Not followed: it would loop").waitFor();
    await page.getByLabel("Gather it").check();
    await page.getByLabel("Bench for bar").waitFor({ state: "detached" });
    await page.reload();
    await view(page, "Rates");
    await page.getByRole("button", { name: "bar: gathered undo" }).click();
    await page.getByRole("button", { name: "40 ore" }).waitFor();

    await page.getByLabel("How many a minute").fill("-1");
    await page
      .getByRole("alert")
      .getByText(/must be above 0.*last rates/s)
      .waitFor();
    await page.getByRole("button", { name: "40 ore" }).waitFor();
    assert.ok(await page.getByRole("button", { name: "Run this factory" }).isDisabled());
  }));

test("one button plays the factory by itself, and it makes its rate", () =>
  inFoundry("Rates", async (page) => {
    await ratesFor(page, "gear", 10);
    await page.getByRole("button", { name: "Run this factory" }).click();
    await thing(page, "gear line running").waitFor();
    assert.equal(await thing(page, "shelf").count(), 0);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.getByRole("slider").press("End");
    await page.getByText("Script over").waitFor();
    assert.doesNotMatch(await problems(page).innerText(), /error/);
    await view(page, "Charts");
    await page.getByRole("button", { name: /^gear .* average (9\.9|10),/ }).waitFor();
    await page.getByLabel("Example or file").selectOption({ label: "foundry.toml" });
    await page.locator(".cm-line", { hasText: "500 gear" }).waitFor();
  }));

test("costs sort by any column, with the items that lack the figure last", () =>
  inFoundry("Costs", async (page) => {
    await row(page, "gear 7 8 12 4 ore");
    /** @param {string} name */
    async function sortBy(name) {
      await page.getByRole("columnheader").getByRole("button", { name, exact: true }).click();
      return (await page.getByRole("rowheader").allInnerTexts()).map((it) => it.trim()).join();
    }
    assert.equal(await sortBy("Seconds"), "gear,Iron bar,slag,ore");
    assert.equal(await sortBy("Seconds"), "ore,Iron bar,slag,gear");
    assert.match(await sortBy("Profit"), /^gear/);
    assert.match(await sortBy("Profit"), /^gear/);
    await page.getByLabel("Filter items").fill("iron");
    assert.equal(await sortBy("Item"), "Iron bar");
  }));

test("costs mark what the last edit changed, even one made in another view", () =>
  inFoundry("World", async (page) => {
    await replaceOnLine(page, 'inputs = "2 bar"', 'inputs = "3 bar"');
    await view(page, "Costs");
    await row(page, "gear 7 9 8 12 12 8 4 6 ore");
    await page.getByText("The last edit changed 1 item.").waitFor();
    assert.deepEqual(await page.locator("del").allTextContents(), ["7", "8", "12", "4"]);

    // After a pause, typing is another edit.
    await page.waitForTimeout(1500);
    await replaceOnLine(page, "# More", "items.rivet.stack = 9");
    await page.getByText("The last edit added 1 item.").waitFor();
    await page.getByRole("button", { name: "Changed" }).click();
    assert.deepEqual(await page.getByRole("rowheader").allInnerTexts(), ["rivet new"]);
  }));
