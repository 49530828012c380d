// What the page shows is so, and what went wrong is shown.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launch } from "./browser.js";
import { open, problems, replaceOnLine, seek, sidebar, thing, view } from "./gestures.js";

const { visit, close } = await launch();
after(close);

const MINE = `items.ore = {}
recipes.dig = { seconds = 1, outputs = "ore" }
benches.mine.output = {}
script.steps = [{ do = "keep", bench = "mine", recipe = "dig", count = 30 }, { do = "wait", seconds = 7200 }]`;

test("a rate is that of its window, and stays the same when its moment is looked back at", () =>
  visit(async (page) => {
    await open(page, { "mine.toml": MINE });
    await view(page, "Charts");
    const card = page.getByRole("region", { name: "Throughput" });
    /** @param {string} name */
    const reads = (name) => card.getByRole("button", { name, exact: true }).waitFor();
    await seek(page, 1);
    await reads("ore 60 average 60, total 1");
    await seek(page, 36);
    await reads("ore 24 average 50, total 30");
    await seek(page, 40);
    await reads("ore 0 average 45, total 30");
    await card.getByLabel("Window").selectOption("60");
    await reads("ore 45 average 45, total 30");
    await card.getByLabel("Window").selectOption("10");

    await seek(page, 720);
    const plot = await card.locator(".u-over").boundingBox();
    assert.ok(plot);
    await page.mouse.move(plot.x + (plot.width * 36) / 720, plot.y + 50);
    await card.getByText("At 0:36").waitFor();
    await reads("ore 24 average 50, total 30");
    await page.getByRole("slider").fill(String(3725 * 60));
    await page.getByRole("timer").getByText("1:02:05.00").waitFor();
  }));

test("what a job holds is shown at its bench", () =>
  visit(async (page) => {
    await open(page, {
      "held.toml": `items = { ore = {}, bar = {} }
        recipes.bar = { seconds = 9, inputs = "2 ore", outputs = "bar" }
        benches.forge = { input.holds = "7 ore", output = {} }
        script.steps = [{ do = "craft", bench = "forge", recipe = "bar", count = 3 }]`,
    });
    await thing(page, "forge").click();
    assert.match(await page.getByRole("region", { name: "Held by jobs" }).innerText(), /ore\s+6/);
  }));

const HAULERS = `items.ore = {}
containers = { mine = { at = [8, 0], role = "provider", holds = "4 ore" }, site.wants = "9 ore" }
robots = { afar = { at = [-4, 0], speed = 1 }, near = { at = [6, 0], speed = 1 } }`;

test("a robot names what it fetches and carries, from where and for whom", () =>
  visit(async (page) => {
    await open(page, { "haul.toml": HAULERS });
    await seek(page, 1);
    await thing(page, "\\w+ working").click();
    await sidebar(page).getByText("fetching 4 ore from mine for site").waitFor();
    for (let presses = 0; presses < 20; presses++) {
      if (await sidebar(page).getByText("carrying 4 ore to site").isVisible()) return;
      await seek(page, 2 + presses);
    }
    assert.fail("it never carries");
  }));

test("a misspelt station in a route is marked at its line", () =>
  visit(async (page) => {
    await replaceOnLine(page, 'station = "anvil"', 'station = "anvl"');
    await problems(page)
      .getByRole("button", { name: /workshop\.toml:6 .*anvl.*mean "anvil"/ })
      .waitFor();
    assert.equal(await page.locator(".cm-lintRange-warning").first().textContent(), '"anvl"');
  }));

test("with the editor hidden, a failed step shows above the view and leads back to it", () =>
  visit(async (page) => {
    await open(page, {
      "mine.toml": MINE.replace("7200 }", '2 }, { do = "expect", total = "9 ore" }'),
    });
    await page.getByRole("button", { name: "Hide the editor" }).click();
    await seek(page, 3);
    await page.getByRole("button", { name: /mine\.toml:4 Step 3 failed/ }).click();
    await problems(page).getByText("1 error").waitFor();
  }));

test("after an edit the inspector shows the same thing, or the list if that is gone", () =>
  visit(async (page) => {
    await open(page, {
      "two.toml": "# More\ncontainers.middle.slots = 3\ncontainers.zulu.slots = 4",
    });
    await thing(page, "middle").click();
    await replaceOnLine(page, "# More", "containers.alpha.slots = 1");
    await replaceOnLine(page, "middle", "containers.middle.slots = 7");
    await sidebar(page).getByText("0 of 7 slots").waitFor();
    await replaceOnLine(page, "middle", "# Gone");
    await thing(page, "zulu").waitFor();
  }));

test("an output that has a chance is listed with it", () =>
  visit(async (page) => {
    await view(page, "Planner");
    await page.getByLabel("Search for an item").fill("iron ore");
    await page.keyboard.press("Enter");
    await page.locator(".node.goal").click();
    await sidebar(page).getByText("1 ore + 1 coal (30% chance)").waitFor();
  }));

test("a chest's supply line names the robot that brings its goods", () =>
  visit(async (page) => {
    await open(page, { "haul.toml": HAULERS });
    await seek(page, 1);
    const [name] = (await thing(page, "\\w+ working").innerText()).split(/\s/);
    await thing(page, "site").click();
    assert.match(
      await sidebar(page).locator("dl").innerText(),
      new RegExp(`on its way with ${name}`),
    );
  }));
