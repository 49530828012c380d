import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { after, test } from "node:test";

import { Scenario } from "haulcraft";

import { haulcraft, importMinecraft, root, shared } from "./native.js";

const scratch = mkdtempSync(join(tmpdir(), "haulcraft-"));
after(() => rmSync(scratch, { recursive: true }));

/** Every file under some folders, by its full path. @param {string[]} folders */
function filesUnder(...folders) {
  const paths = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  );
  const data = paths.filter((path) => /\.(toml|json|csv|map)$/.test(path));
  return Object.fromEntries(data.map((path) => [path, readFileSync(path)]));
}

/** @param {Record<string, Uint8Array>} files @param {string} entry @param {string[]} content */
function compare(files, entry, content = []) {
  const extra = content.flatMap((path) => ["--content", path]);
  const native = JSON.parse(haulcraft("run", entry, "--json", ...extra));
  const summary = Scenario.load({ files, entry, content }).run().finish();
  assert.match(summary.hash, /^[0-9a-f]{16}$/);
  // The command line gathers this from the events.
  delete native.first_made;
  assert.deepEqual(summary, native);
}

/** @param {Record<string, Buffer>} files */
const scripted = (files) => Object.keys(files).filter((path) => files[path]?.includes("[script]"));

const examples = filesUnder(join(root, "examples"), join(root, "playground/examples"));
assert.ok(scripted(examples).length > 1);
for (const entry of scripted(examples)) {
  test(`${relative(root, entry)} ends as it does natively`, () => compare(examples, entry));
}

const noCases = !existsSync(join(shared, "cases")) && "there is no ../shared";
test("the shared cases end as they do natively", { skip: noCases }, async (t) => {
  const minecraft = importMinecraft(scratch);
  const cases = filesUnder(join(shared, "cases"));
  const withMinecraft = { ...cases, [minecraft]: readFileSync(minecraft) };
  assert.ok(scripted(cases).length > 0);
  for (const entry of scripted(cases)) {
    const name = relative(join(shared, "cases"), entry);
    await t.test(name, () =>
      name.startsWith("minecraft")
        ? compare(withMinecraft, entry, [minecraft])
        : compare(cases, entry),
    );
  }
});

const workshop = join(root, "playground/examples/workshop.toml");

test("a save crosses between the two builds, in either direction", () => {
  const save = join(scratch, "game.save");
  const { hash } = JSON.parse(haulcraft("run", workshop, "--json", "--save", save));
  const economy = Scenario.load({ files: examples, entry: workshop }).economy();
  assert.deepEqual(economy.load(readFileSync(save)), []);
  assert.equal(economy.hash(), hash);

  economy.advance(1000);
  writeFileSync(save, economy.save());
  const content = join(scratch, "content.toml");
  writeFileSync(content, String(examples[workshop]).split("[script]")[0] ?? "");
  assert.equal(
    JSON.parse(haulcraft("run", content, "--json", "--load", save)).hash,
    economy.hash(),
  );
});

test("a plan is the one that is made natively", () => {
  const native = JSON.parse(haulcraft("plan", workshop, "3 sword", "--have", "ingot", "--json"));
  const scenario = Scenario.load({ files: examples, entry: workshop });
  assert.deepEqual(scenario.plan({ goals: "3 sword", have: "ingot" }), native);
});
