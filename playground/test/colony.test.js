// Workers, ranks, bills and requests.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch } from "./browser.js";
import { clickCell, open, problems, seek, sidebar, thing, view } from "./gestures.js";

/** @typedef {import("playwright-core").Page} Page */

const { visit, close } = await launch();
after(close);

/** What the inspector says of a thing, on one line. @param {Page} page @param {string} name */
async function inspect(page, name) {
  await thing(page, name).click();
  const back = sidebar(page).getByRole("button", { name: "Everything" });
  await back.waitFor();
  const text = await sidebar(page).innerText();
  await back.click();
  return text.replaceAll(/\s+/g, " ");
}

test("the colony shows its ranks and bills, and plays its week", () =>
  visit(async (page) => {
    await page.getByLabel("Example or file").selectOption({ label: "Colony" });
    assert.match(await inspect(page, "fridge"), /Rank 5 Accepts #food Spoiling 0\.1×/);
    assert.match(await inspect(page, "north_hut"), /Bills 1 hut 1 to go/);
    const bill = /rice keep 100 Stock \d+ Within 40 Resumes at 50 Priority 1/;
    assert.match(await inspect(page, "field"), bill);
    await page.getByRole("slider").press("End");
    await page.getByText("Script over").waitFor();
    await problems(page).getByText("No problems").waitFor();
  }));

const KITCHEN = `items.meal = {}
recipes.meal = { station = "stove", seconds = 5, outputs = "meal" }
bench_kinds.stove = { station = "stove", staffed = true, output = {} }
benches.stove.kind = "stove"
robots.cook = { at = [4, 0], speed = 1, works = "stove" }
script.steps = [{ do = "keep", bench = "stove", recipe = "meal", count = 2, resume_at = 1 }]`;

test("a bench names its worker, who names the bench, until the bill is met", () =>
  visit(async (page) => {
    await open(page, { "kitchen.toml": KITCHEN });
    await seek(page, 1);
    assert.match(await inspect(page, "stove"), /Blocked .* Worker cook, on the way/);
    assert.match(await inspect(page, "cook"), /on the way to stove/);
    await seek(page, 6);
    assert.match(await inspect(page, "stove"), /Running .* Worker cook Jobs/);
    assert.match(await inspect(page, "cook"), /Working at stove/);
    await seek(page, 20);
    const resting = /is met, and rests until the stock is 1 .* Worker none .* Stock 2, met/;
    assert.match(await inspect(page, "stove"), resting);

    await view(page, "Rates");
    await page.getByRole("button", { name: "Run this factory" }).click();
    await thing(page, "meal line running").waitFor();
  }));

const BASE = `items = { ore = {}, bar = {}, gear = {}, peg = {} }
recipes.bar = { station = "fire", seconds = 2, inputs = "2 ore", outputs = "bar" }
recipes.gear = { station = "press", seconds = 2, inputs = "bar", outputs = "gear" }
recipes.peg = { seconds = 2, inputs = "ore", outputs = "peg" }
benches.kiln = { at = [-2, -2], station = "fire", input = {}, output = {} }
benches.press = { at = [2, -2], station = "press", input = {}, output = {} }
containers.pile = { at = [-2, 2], role = "storage", holds = "4 ore" }
containers.shelf.role = "private"
actors.ann = { at = [2, 2], containers.bag.holds = "ore" }
robots.bot = { at = [0, 0], speed = 20 }`;

/** @param {Page} page @param {number} count @param {string} item @param {[number, number]} cell */
async function request(page, count, item, cell) {
  await page.getByRole("button", { name: "Request", exact: true }).click();
  await page.getByLabel("How many to request").fill(String(count));
  await page.getByLabel("Item to request").selectOption(item);
  await clickCell(page, ...cell);
}

test("a request's steps can be watched until the chest has it, and again after going back", () =>
  visit(async (page) => {
    await open(page, { "base.toml": BASE });
    await request(page, 2, "gear", [0, 0]);
    const steps = page.getByRole("region", { name: "Steps" });
    /** @param {RegExp} text */
    const reads = (text) => steps.filter({ hasText: text }).waitFor();
    await reads(/bar 0 of 2.*gear 0 of 2.*waits for 2 bar/);
    await seek(page, 20);
    await reads(/bar 2 of 2.*gear 2 of 2/);
    await sidebar(page).getByText("Completed 2 of 2 delivered").waitFor();
    await seek(page, 2);
    await reads(/bar 0 of 2at kiln; \d under way/);
    await seek(page, 20);
    await sidebar(page).getByRole("button", { name: "Everything" }).click();
    await thing(page, "shelf 2 items").waitFor();
    await thing(page, "2 gear for shelf completed").waitFor();
  }));

test("a request that lacks something says what, and an actor's can be paused and cancelled", () =>
  visit(async (page) => {
    await open(page, { "base.toml": BASE });
    await request(page, 3, "gear", [0, 0]);
    await page.getByRole("region", { name: "Missing" }).filter({ hasText: /ore 2/ }).waitFor();
    await request(page, 1, "peg", [2, 0]);
    await page.getByText("Click the chest that is to get it").waitFor();

    await request(page, 1, "peg", [2, 2]);
    await sidebar(page).getByText("1 peg for ann").waitFor();
    await seek(page, 1);
    await page.getByRole("button", { name: "Pause this request" }).click();
    await seek(page, 5);
    await sidebar(page).getByText("50%").waitFor();
    await page.getByRole("button", { name: "Cancel this request" }).click();
    await sidebar(page).getByText("Cancelled 0 of 1 delivered").waitFor();
  }));
