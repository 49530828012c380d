import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { importMinecraft, shared } from "../../bindings/js/test/native.js";
import { launch } from "./browser.js";
import {
  clickCell,
  open,
  openAs,
  replaceOnLine,
  seek,
  sidebar,
  tabTo,
  thing,
  view,
} from "./gestures.js";

const { visit, close } = await launch();
after(close);

const VIEWS = ["World", "Charts", "Planner", "Rates", "Costs"];

test("a typo in a route is shown at its line; mended and played, the chest fills", () =>
  visit(async (page) => {
    const problems = page.getByRole("region", { name: "Problems" });
    await replaceOnLine(page, 'container = "armoury"', 'container = "armuory"');
    await problems
      .getByRole("button", { name: /workshop\.toml:7 .*armuory.*mean "armoury"/ })
      .waitFor();
    assert.equal(await page.locator(".cm-lintRange-warning").first().textContent(), '"armuory"');

    await replaceOnLine(page, 'container = "armuory"', 'container = "armoury"');
    await problems.getByText("No problems").waitFor();
    await thing(page, "armoury").click();
    await sidebar(page).getByText("0 of 24 slots").waitFor();
    await page.getByLabel("Speed").selectOption("16");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await sidebar(page)
      .getByText(/^([6-9]|\d\d) of 24 slots/)
      .waitFor();
    await sidebar(page).getByText("Sword").waitFor();
  }));

test("an error leaves the last world on show, and leads to its line", () =>
  visit(async (page) => {
    await replaceOnLine(page, "seconds = 1", "secnds = 1");
    await page.getByText("Showing the last version that loaded").waitFor();
    await thing(page, "furnace").waitFor();
    await page.getByRole("button", { name: /secnds/ }).click();
    await page.keyboard.press("Shift+End");
    assert.equal(await page.evaluate(() => String(getSelection())), "secnds = 1");
  }));

test("edits survive a reload and a visit to another example, until they are reset", () =>
  visit(async (page) => {
    const mine = page.locator(".cm-line", { hasText: "# Mine." });
    await replaceOnLine(page, "# A workshop", "# Mine.");
    await page.reload();
    await mine.waitFor();
    await page.getByLabel("Example or file").selectOption({ index: 1 });
    await mine.waitFor({ state: "detached" });
    await page.getByLabel("Example or file").selectOption({ label: "Workshop (edited)" });
    await mine.waitFor();
    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Reset" }).click();
    await mine.waitFor({ state: "detached" });
  }));

test("every example loads, plays and shows in every view", () =>
  visit(async (page) => {
    const menu = page.getByLabel("Example or file");
    const titles = await menu.locator("option").allTextContents();
    assert.ok(titles.length > 2 && titles.includes("10,000 robots"));
    for (const label of titles) {
      await menu.selectOption({ label });
      await view(page, "World");
      await page.getByRole("button", { name: "Step forward" }).click();
      await page.getByRole("timer").getByText("0:01.00").waitFor();
      for (const tab of VIEWS.slice(1)) await view(page, tab);
      await page.getByRole("table", { name: "Costs" }).waitFor();
      assert.doesNotMatch(await page.locator(".problems h2").innerText(), /error/, label);
    }
  }));

const YARD = `
  items.log = {}
  robot_kinds.hauler = { speed = 2 }
  robots.bot = { kind = "hauler" }
  containers.shed = { at = [0, 2], role = "storage" }
  map.rows = [".....", ".....", "....."]
`;

test("walls and dropped items change the world, and scrubbing undoes and repeats them", () =>
  visit(async (page) => {
    await open(page, { "yard.toml": YARD });
    await seek(page, 2);
    await page.getByRole("button", { name: "Wall" }).click();
    for (const y of [-1, 0, 1]) await clickCell(page, 0, y);
    await page.getByRole("button", { name: "Drop" }).click();
    await page.getByLabel("How many to drop").fill("3");
    await clickCell(page, 2, 0);
    await page.getByRole("button", { name: "Inspect" }).click();
    await seek(page, 10);
    await clickCell(page, 2, 0);
    await sidebar(page)
      .getByText(/no way|no path/i)
      .waitFor();

    await page.getByRole("button", { name: "Wall" }).click();
    await clickCell(page, 0, 0);
    await page.getByRole("button", { name: "← Everything" }).click();
    await seek(page, 20);
    await thing(page, "shed 3 items").waitFor();
    await seek(page, 1);
    await thing(page, "shed empty").waitFor();
    assert.equal(await thing(page, "log").count(), 0);
    await seek(page, 9);
    await thing(page, "log 3").waitFor();
    await seek(page, 20);
    await thing(page, "shed 3 items").waitFor();
  }));

test("a bench says why it is idle or blocked, and a failed step shows at its line", () =>
  visit(async (page) => {
    await open(page, {
      "stuck.toml": `items = { ore = {}, bar = { stack = 1 } }
        recipes.bar = { station = "forge", seconds = 1, inputs = "ore", outputs = "bar" }
        containers = { bin.holds = "9 ore", bare.slots = 1, tiny.slots = 1 }
        benches.jammed = { station = "forge", input = "bin", output = "tiny" }
        benches.starved = { station = "forge", input = "bare", output = "bin" }
        script.steps = [
          { do = "craft", bench = "jammed", recipe = "bar", count = 3, wait_for_room = true },
          { do = "keep", bench = "starved", recipe = "bar", count = 3 },
          { do = "wait", seconds = 4 },
          { do = "expect", container = "tiny", holds = "3 bar" },
        ]`,
    });
    await seek(page, 5);
    await page.getByRole("button", { name: /stuck\.toml:10 Step 4 failed/ }).waitFor();
    await thing(page, "jammed blocked").click();
    assert.match(await page.locator(".why").innerText(), /^Blocked.*tiny/s);
    await page.getByRole("button", { name: "← Everything" }).click();
    await thing(page, "starved idle").click();
    assert.match(await page.locator(".why").innerText(), /^Idle.*ore/s);
  }));

test("the charts name the bottleneck, and follow the timeline back", () =>
  visit(async (page) => {
    await view(page, "Charts");
    await page.getByRole("button", { name: "Run to the end" }).click();
    await page.getByRole("timer").getByText("2:00.00").waitFor();
    await page.getByText("Bottleneck: robots").waitFor();
    const stock = page.getByRole("region", { name: "Stock" });
    await stock.getByRole("button", { name: /^Sword \d\d$/ }).waitFor();
    await page.getByRole("img", { name: /^anvil: busy 40%, idle 60%/ }).waitFor();
    await seek(page, 9);
    await stock.getByRole("button", { name: "Sword 2", exact: true }).waitFor();
  }));

test("the keyboard alone leaves the editor, drops an item, steps time and plans", () =>
  visit(async (page) => {
    await open(page, {
      "yard.toml": `${YARD}\nitems.plank = {}\nrecipes.saw = { inputs = "log", outputs = "4 plank" }`,
    });
    await tabTo(page, page.getByRole("button", { name: "Drop" }));
    await page.keyboard.press("Enter");
    await tabTo(page, page.getByRole("application"));
    for (const key of ["ArrowRight", "Enter", ..."......"]) await page.keyboard.press(key);
    await tabTo(page, thing(page, "shed 1 item"));
    await page.keyboard.press("Enter");
    await sidebar(page).getByText("1 of 20 slots").waitFor();
    await tabTo(page, page.getByRole("tab", { name: "World" }));
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowLeft");
    await tabTo(page, page.getByLabel("Search for an item"));
    await page.keyboard.type("lo");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "1 log goal" }).waitFor();
  }));

test("dropped files are opened together, and one that is missing can follow", () =>
  visit(async (page) => {
    /** @param {string} name @param {string} text */
    const drop = (name, text) =>
      page.locator(".cm-content").evaluate(
        (target, file) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([file.text], file.name));
          target.dispatchEvent(
            new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
          );
        },
        { name, text },
      );
    await drop("photo.png", "\0\0");
    await page.getByText("photo.png is not a text file").waitFor();
    await drop("game.toml", 'include = "../data/items.csv"\r\ncontainers.chest.holds = "3 ore"');
    await page.getByRole("button", { name: /game\.toml:1 .*items\.csv/ }).waitFor();
    await drop("items.csv", "item,stack\nore,5");
    await thing(page, "chest 3 items").waitFor();
  }));

test("spreadsheets alone get a world, and a sheet that is saved again replaces the old one", () =>
  visit(async (page) => {
    const recipes =
      "Result,Station,Time,Ingredients\nIngot,Furnace,8,2x Ore\nSword,Anvil,9,3x Ingot";
    await open(page, { "recipes.csv": recipes });
    await page.getByRole("button", { name: /recipes\.csv:2 .*"ore"/ }).waitFor();
    await open(page, { "items.csv": "Item Name\nOre\nIngot\nSword" });
    await thing(page, "furnace").waitFor();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(done)));
    await clickCell(page, -1.5, -1.5);
    await sidebar(page).getByRole("heading", { name: "stockpile" }).waitFor({ timeout: 10_000 });
    await seek(page, 200);
    await view(page, "Charts");
    await page.getByText("furnace is busy making ingot").waitFor();

    await openAs(page, { "recipes.csv": recipes.replace("Anvil,9", "Anvil,0:30") }, "Update");
    await page.getByRole("button", { name: /recipes\.csv:3 .*ambiguous/ }).waitFor();
    await page.getByRole("tab", { name: "items.csv" }).waitFor();
  }));

test("a workbook opens as it is, with its notes, and is still there after a reload", () =>
  visit(async (page) => {
    const workbook = readFileSync(new URL("../../examples/smithy.xlsx", import.meta.url));
    await open(page, { "smithy.xlsx": workbook });
    await page.getByRole("button", { name: /smithy\.xlsx:Recipes!L1 .*"XP"/ }).waitFor();
    await thing(page, "furnace").waitFor();
    await page.reload();
    await thing(page, "furnace").waitFor();
    await page.getByRole("tab", { name: "smithy.xlsx" }).click();
    await page.getByText("read just as it was saved").waitFor();
  }));

test("a sheet is read in the encoding that its include states, and else with a warning", () =>
  visit(async (page) => {
    const sheet = Buffer.from("container,slots\n\xf1\xeb\xe5\xe4,1", "latin1");
    await open(page, { "a.toml": 'include = "a.csv"', "a.csv": sheet });
    await page.getByRole("button", { name: /a\.csv:2 .*Windows-1252/ }).waitFor();
    const stated = 'include = { file = "b.csv", encoding = "windows-1251" }';
    await open(page, { "b.toml": stated, "b.csv": sheet });
    await thing(page, "след").waitFor();
  }));

test("a file is read in whichever encoding Windows saved it", () =>
  visit(async (page) => {
    const text = "containers.'forêt'.slots = 1\r\n";
    const saved = {
      "marked.toml": Buffer.from(`\ufeff${text}`),
      "wide.toml": Buffer.from(`\ufeff${text}`, "utf16le"),
      "western.toml": Buffer.from(text, "latin1"),
    };
    for (const [name, bytes] of Object.entries(saved)) {
      await open(page, { [name]: bytes });
      await thing(page, "forêt").waitFor();
    }
  }));

test("names stay text in every view", () =>
  visit(async (page) => {
    const name = `=<script>alert("x")<\\script><img src=x onerror='alert(1)'>`;
    const game = {
      items: { [name]: {}, constructor: {} },
      recipes: { [name]: { station: name, seconds: 1, inputs: "constructor", outputs: name } },
      containers: { [name]: { holds: "9 constructor" } },
      benches: { [`${name}!`]: { at: [2, 0], station: name, input: name, output: name } },
      routes: { station: name, container: `${name}?` },
      script: { steps: { do: "keep", bench: `${name}!`, recipe: name, count: 9 } },
    };
    await open(page, { "names.json": JSON.stringify(game) });
    await seek(page, 5);
    await sidebar(page).getByRole("button").first().click();
    for (const tab of VIEWS) {
      await view(page, tab);
      await page.getByRole("tabpanel").getByText(name).first().waitFor();
      assert.equal(await page.locator("#app script, #app img[onerror]").count(), 0);
    }
    assert.match(await page.locator(".problems").innerText(), /<script>alert/);
  }));

test("every control is in sight on a small laptop", () =>
  visit(
    async (page) => {
      for (const tab of VIEWS) {
        await view(page, tab);
        if (tab === "World") await page.getByRole("button", { name: "Request" }).click();
        const strays = await page
          .locator(":is(header, .toolbar, .corner, .transport) :is(button, select, input):visible")
          .evaluateAll((controls) =>
            controls
              .filter((control) => {
                const { x, y, width, height } = control.getBoundingClientRect();
                return (
                  width < 24 ||
                  !control.contains(document.elementFromPoint(x + width - 4, y + height / 2))
                );
              })
              .map((control) => control.outerHTML),
          );
        assert.deepEqual(strays, [], tab);
      }
    },
    { width: 1024, height: 600 },
  ));

const noData = !existsSync(join(shared, "data/minecraft")) && "there is no ../shared";
test(
  "the planner searches all of Minecraft's recipes, and takes stock and choices",
  { skip: noData },
  () =>
    visit(async (page) => {
      const folder = mkdtempSync(join(tmpdir(), "haulcraft-"));
      const text = readFileSync(importMinecraft(folder), "utf8");
      rmSync(folder, { recursive: true });
      await open(page, { "minecraft.toml": text });
      await view(page, "Planner");
      await page.getByLabel("Search for an item").fill("piston stick");
      await page.getByRole("option", { name: /sticky.piston/i }).click();
      const gather = page.getByRole("region", { name: "Gather" });
      await gather.getByText(/slime.ball/i).waitFor();
      await page.getByLabel("What is in stock").fill("slime_ball");
      await page.keyboard.press("Enter");
      await page.getByRole("button", { name: /1 slime.ball in stock/i }).waitFor();
      await page.getByRole("button", { name: /^1 piston/i }).click();
      await page.getByLabel("Gather it").check();
      await page.getByRole("button", { name: "← Shopping list" }).click();
      assert.match(await gather.innerText(), /^Gather\s+piston\s+1$/i);
    }),
);
