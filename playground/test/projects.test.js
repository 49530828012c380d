// No work is lost: between tabs, in a download, or when files are opened again.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { unzipSync, zipSync } from "fflate";

import { haulcraft } from "../../bindings/js/test/native.js";
import { launch } from "./browser.js";
import {
  line,
  open,
  openAs,
  pick,
  problems,
  replaceOnLine,
  seek,
  sidebar,
  thing,
  view,
} from "./gestures.js";

/** @typedef {import("playwright-core").Page} Page */

const { visit, close } = await launch();
after(close);

const ITEMS = "Item Name\nOre\nIngot\nSword";
const RECIPES = "Result,Station,Time,Ingredients\nIngot,Furnace,1,2x Ore\nSword,Anvil,2,3x Ingot";
const SHEETS = { "items.csv": ITEMS, "recipes.csv": RECIPES };
const WITH_SHIELD = {
  "items.csv": `${ITEMS}\nShield\nOak`,
  "recipes.csv": `${RECIPES}\nShield,Lathe,1,2x Oak`,
};

/** @param {Page} page */
const ownProjects = (page) =>
  page.locator('optgroup[label="Your projects"] option').allTextContents();

/** @param {Page} page */
async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole("application").waitFor();
  return other;
}

/** @param {Page} page */
async function download(page) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const file = await started;
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** What the command line makes of an archive, whose first file is the entry. @param {Buffer} bytes */
function runUnpacked(bytes) {
  const [folder, files] = [
    mkdtempSync(join(tmpdir(), "haulcraft-")),
    Object.entries(unzipSync(bytes)),
  ];
  try {
    for (const [path, contents] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), contents);
    }
    return JSON.parse(haulcraft("run", join(folder, files[0]?.[0] ?? ""), "--json"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("each tab keeps its own project over a reload, though their files have the same names", () =>
  visit(async (page) => {
    const other = await secondTab(page);
    await open(page, SHEETS);
    await thing(page, "anvil").waitFor();
    await open(other, WITH_SHIELD);
    await thing(other, "lathe").waitFor();
    await page.reload();
    await thing(page, "anvil").waitFor();
    assert.equal(await thing(page, "lathe").count(), 0);
    assert.deepEqual(await ownProjects(page), ["items + recipes", "items + recipes (2)"]);
  }));

test("a tab follows another's edits, and two at once are both kept", () =>
  visit(async (page) => {
    const other = await secondTab(page);
    await replaceOnLine(other, "# A workshop", "# Theirs.");
    await line(page, "# Theirs.").waitFor();
    // A tab that sleeps hears of no change.
    await page.addInitScript(() =>
      addEventListener("storage", (event) => event.stopImmediatePropagation()),
    );
    await page.reload();
    await replaceOnLine(other, "# Theirs.", "# Newer.");
    await other.reload();
    await replaceOnLine(page, "# Change a number", "# Mine.");
    await page.getByText("Your version is kept as Workshop, copy").waitFor();
    await Promise.all([page.reload(), other.reload()]);
    await Promise.all([line(page, "# Mine.").waitFor(), line(other, "# Newer.").waitFor()]);
  }));

test("a download has the edits to every file, runs on the command line and opens again", () =>
  visit(async (page) => {
    await open(page, SHEETS);
    await thing(page, "anvil").waitFor();
    await view(page, "recipes.csv");
    await replaceOnLine(page, "Sword,Anvil", "Sword,Grindstone,2,3x Ingot");
    await thing(page, "grindstone").waitFor();
    page.once("dialog", (dialog) => dialog.accept("Smithy"));
    await page.getByRole("button", { name: "Rename" }).click();
    const { name, bytes } = await download(page);
    assert.equal(name, "Smithy.zip");
    assert.ok(runUnpacked(bytes).containers.stockpile.sword > 10);

    await page.getByLabel("Example or file").selectOption({ index: 0 });
    await pick(page, { [name]: bytes });
    await thing(page, "grindstone").waitFor();
    assert.deepEqual(await ownProjects(page), ["Smithy", "Smithy (2)"]);
    await openAs(page, WITH_SHIELD, "Update");
    await thing(page, "lathe").waitFor();
  }));

test("the download of an example that includes a file runs", () =>
  visit(async (page) => {
    await page.getByLabel("Example or file").selectOption({ label: "Base" });
    assert.equal(runUnpacked((await download(page)).bytes).ok, true);
  }));

test("files of one name in two folders, and above the entry, survive a download", () =>
  visit(async (page) => {
    const texts = {
      "mod/game.toml":
        'include = ["items.toml", "../base/items.toml"]\ncontainers.chest.holds = ["ore", "gem"]',
      "mod/items.toml": "items.gem = {}",
      "base/items.toml": "items.ore = {}",
    };
    const files = Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]);
    await pick(page, { "mod.zip": Buffer.from(zipSync(Object.fromEntries(files))) });
    await thing(page, "chest 2 items").waitFor();
    assert.deepEqual(runUnpacked((await download(page)).bytes).containers.chest, {
      gem: 1,
      ore: 1,
    });
    await pick(page, { "torn.zip": "PK" });
    await page.getByText("torn.zip is damaged").waitFor();
  }));

test("a changed include updates the open project, or on request does not", () =>
  visit(async (page) => {
    const game = 'include = "rules.toml"\ncontainers.chest.holds = "9 ore"';
    await open(page, { "game.toml": game, "rules.toml": "items.ore.stack = 9" });
    await thing(page, "chest").click();
    await openAs(page, { "rules.toml": "items.ore.stack = 1" }, "Cancel");
    await openAs(page, { "rules.toml": "items.ore.stack = 3" }, "Update");
    await sidebar(page).getByText("3 of 20 slots").waitFor();
    await openAs(page, { "rules.toml": "items.ore.stack = 1" }, "New project");
    await page.getByText("Nothing stands in this world").waitFor();
    assert.deepEqual(await ownProjects(page), ["game.toml", "rules.toml"]);
  }));

test("a third sheet and a second download join the project, whose untouched world follows", () =>
  visit(async (page) => {
    await open(page, SHEETS);
    await thing(page, "anvil").waitFor();
    await openAs(page, { "more items.csv": "Item Name\nShield\nOak" }, "Update");
    await openAs(page, { "recipes (1).csv": WITH_SHIELD["recipes.csv"] }, "Update");
    await thing(page, "lathe").waitFor();
    await seek(page, 30);
    await thing(page, "stockpile").click();
    await sidebar(page).getByText("Shield").waitFor();
    await problems(page).getByText("No problems").waitFor();
    assert.deepEqual(await ownProjects(page), ["items + recipes"]);
  }));

test("an untouched world follows sheets that it no longer loads with", () =>
  visit(async (page) => {
    await open(page, WITH_SHIELD);
    await thing(page, "lathe").waitFor();
    await openAs(page, SHEETS, "Update");
    await thing(page, "lathe").waitFor({ state: "detached" });
    await problems(page).getByText("No problems").waitFor();
  }));

test("an edited world stays as it is, and says what it lacks", () =>
  visit(async (page) => {
    await open(page, SHEETS);
    await thing(page, "anvil").waitFor();
    await replaceOnLine(page, "speed = 1", "speed = 3");
    await openAs(page, WITH_SHIELD, "Update");
    for (const lack of ['order for the recipe "shield"', 'supply of "oak"', 'station "lathe"']) {
      await problems(page).getByText(lack).waitFor();
    }
    await problems(page).getByText("3 warnings").waitFor();
    await line(page, "speed = 3").waitFor();
  }));
