import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { haulcraft, shared } from "../../bindings/js/test/native.js";
import { launch } from "./browser.js";
import { assertGraphWorks, cutLabels, isInView, planFor } from "./plans.js";
import { open, seek, sidebar, view } from "./gestures.js";

const { visit, close } = await launch();
after(close);

const REFINERY = `[items]
iron-plate = { name = "Iron plate" }
ore = {}
slag = {}
gear = {}
[recipes]
smelting = { station = "blast furnace of some length", seconds = 90, inputs = "ore", outputs = ["iron-plate", "2 slag"] }
unmaking = { inputs = "gear", outputs = "iron-plate" }
gear = { inputs = "2 iron-plate", outputs = "gear" }
mining = { outputs = "ore", plan = "never" }`;

/** @param {(page: import("playwright-core").Page) => Promise<void>} use */
const inRefinery = (use) =>
  visit(async (page) => {
    await open(page, { "refinery.toml": REFINERY });
    await planFor(page, "gear", 1000);
    await use(page);
  });

test("a choice that gives an error keeps the last plan, and can be undone even after a reload", () =>
  inRefinery(async (page) => {
    await page.getByRole("button", { name: "2,000 ore gather" }).click();
    await page.getByLabel("nothing → 1 ore").check();
    await page
      .getByRole("alert")
      .getByText(/cannot be preferred.*last plan/s)
      .waitFor();
    await page.getByRole("button", { name: /^1,000 gear/ }).waitFor();
    await page.reload();
    await view(page, "Planner");
    await page.getByRole("button", { name: "ore: mining undo" }).click();
    await page.getByRole("button", { name: /^1,000 gear/ }).waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
  }));

test("a choice that was not followed says so, and one that was does not", () =>
  inRefinery(async (page) => {
    await page.getByRole("button", { name: /^2,000 Iron plate/ }).click();
    await page.getByLabel("1 gear → 1 iron-plate").check();
    await sidebar(page).getByText("Not followed: the plan gets it from smelting").waitFor();
    await page.getByLabel("Gather it").check();
    await page.getByRole("button", { name: "2,000 Iron plate gather" }).waitFor();
    assert.equal(await sidebar(page).getByText("Not followed").count(), 0);
  }));

test("a box names its recipe and all its products, uncut, and lights what goes in and out", () =>
  inRefinery(async (page) => {
    const name = "2,000 Iron plate 4,000 slag 2,000× smelting blast furnace of some length";
    await page.getByRole("button", { name }).click();
    assert.equal(await page.locator(".edge.lit").count(), 2);
    assert.deepEqual(await cutLabels(page), []);
  }));

test("Have takes amounts as the page writes them, and all is still there after a reload", () =>
  inRefinery(async (page) => {
    const cases = {
      "100 Iron plate": "100 Iron plate",
      "1,000 iron-plate": "1,000 Iron plate",
      "5 ore,1,200 × iron plate": "1,200 Iron plate",
    };
    for (const [typed, shown] of Object.entries(cases)) {
      await page.getByLabel("What is in stock").fill(typed);
      await page.keyboard.press("Enter");
      await page.getByRole("button", { name: `${shown} in stock` }).waitFor();
    }
    await planFor(page, "iron plate", 1500);
    await page.reload();
    await view(page, "Planner");
    await page.getByRole("button", { name: "1,200 Iron plate in stock" }).waitFor();
    await page.getByRole("button", { name: "1,500 Iron plate goal" }).waitFor();
  }));

test("a long time is in hours, on one line", () =>
  inRefinery(async (page) => {
    await planFor(page, "gear", 1001);
    const time = page.getByRole("region", { name: "Time at stations" }).getByText("50 h 3 min");
    assert.ok(((await time.boundingBox())?.height ?? 99) < 45);
    const lines = await time.evaluate((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return range.getClientRects().length;
    });
    assert.equal(lines, 1);
  }));

test("the keys of time leave the world alone while it is hidden", () =>
  visit(async (page) => {
    await seek(page, 5);
    await view(page, "Planner");
    for (const key of "r.k") await page.keyboard.press(key);
    await view(page, "World");
    await page.getByRole("button", { name: "Step forward" }).click();
    await page.getByRole("timer").getByText("0:06.00").waitFor();
  }));

test("the graph pans and zooms as the world does", () => inRefinery(assertGraphWorks));

const factorio = join(shared, "data/factoriolab/1.1.json");
test(
  "a large plan opens on its goal",
  { skip: !existsSync(factorio) && "there is no ../shared" },
  () =>
    visit(async (page) => {
      const folder = mkdtempSync(join(tmpdir(), "haulcraft-"));
      haulcraft("import", "factoriolab", factorio, "-o", join(folder, "factorio.toml"));
      const text = readFileSync(join(folder, "factorio.toml"));
      rmSync(folder, { recursive: true });
      await open(page, { "factorio.toml": text });
      await planFor(page, "utility science pack", 100);
      assert.ok(await isInView(page, page.locator(".node.goal")));
      assert.deepEqual(await cutLabels(page), []);
      await page.getByRole("button", { name: "Show everything" }).click();
      for (const box of await page.locator(".node").all()) assert.ok(await isInView(page, box));
    }),
);
