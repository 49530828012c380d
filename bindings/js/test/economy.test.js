import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  about,
  BENCH_STATES,
  Clock,
  COLUMNS,
  FileError,
  ROBOT_STATUSES,
  Scenario,
  Series,
} from "haulcraft";

const scenario = Scenario.fromToml(`
  items = { ore = { stack = 10 }, ingot = {} }
  recipes.ingot = { station = "forge", seconds = 2, inputs = "ore", outputs = "ingot" }
  robot_kinds.hauler = { speed = 1 }
  containers.chest = { at = [0, 3], slots = 2, role = "storage", holds = "5 ore" }
  containers.hoard = { at = [7, 7], space = "cave" }
  benches.forge = { station = "forge", input = "chest", output = "chest" }
  robots.bot = { kind = "hauler" }
  ground = { at = [4, 0], items = "3 ore" }
  script.steps = [
    { do = "wait", seconds = 20 },
    { do = "expect", container = "chest", holds = "9 ore" },
  ]
`);

test("a refusal throws its code, and changes nothing", () => {
  const economy = scenario.economy();
  const before = economy.hash();
  const add = () => economy.execute({ do: "add", to: "chest", items: "99 ore" });
  assert.throws(add, { name: "HaulcraftError", code: "no_space" });
  assert.equal(economy.hash(), before);
});

test("a caller's mistake is an error, and the economy lives on", () => {
  const economy = scenario.economy();
  const before = economy.hash();
  const mistakes = [
    ...[-1, 0.5, NaN, Infinity, 1e300].map((ticks) => () => economy.advance(ticks)),
    () => economy.advance(1, -1),
    () => economy.execute({ do: "wait", seconds: NaN }),
    () => economy.execute(JSON.parse('{ "do": "dance" }')),
    () => economy.execute(JSON.parse("null")),
    () => economy.execute(JSON.parse(`${'{"do":"all","steps":['.repeat(500)}${"]}".repeat(500)}`)),
    () => economy.load("not a save"),
    () => economy.load(economy.save().slice(0, 40)),
    () => scenario.run({ seed: -1 }),
  ];
  for (const mistake of mistakes) assert.throws(mistake, { name: "HaulcraftError" });
  assert.throws(() => economy.load("{}"), { code: "bad_save" });
  assert.throws(() => Scenario.fromToml("itmes = 1"), { code: "bad_content" });
  assert.equal(economy.hash(), before);
});

test("a faulty file gives each error with its line", () => {
  assert.throws(
    () => Scenario.fromToml('items.ore = {}\ncontainers.chest.holds = "oer"'),
    (error) => {
      assert.ok(error instanceof FileError);
      assert.deepEqual(
        error.diagnostics.map(({ file, line }) => [file, line]),
        [["scenario.toml", 2]],
      );
      return /did you mean "ore"/.test(error.message);
    },
  );
});

test("a file that nests without end is refused, and does not overflow the stack", () => {
  for (const entry of ["deep.toml", "deep.json"]) {
    const start = entry.endsWith("toml") ? "items.ore.props.a = " : '{ "items": ';
    const files = { [entry]: start + "[".repeat(100_000) };
    assert.throws(() => Scenario.load({ files, entry }), FileError);
  }
});

test("a clone and a loaded save have the same future as their original", () => {
  const economy = scenario.economy();
  economy.advance(100);
  const copies = [economy.clone(), scenario.economy(), scenario.economy()];
  copies[1]?.load(economy.save());
  copies[2]?.load(economy.saveJson());
  economy.advance(900);
  for (const copy of copies) {
    assert.notEqual(copy.hash(), economy.hash());
    copy.advance(900);
    assert.equal(copy.hash(), economy.hash());
  }
});

test("new content takes effect in a running economy", () => {
  const economy = Scenario.fromObject({ containers: { chest: {} } }).economy();
  economy.setContent(Scenario.fromObject({ items: { gem: {} } }));
  assert.equal(economy.execute({ do: "add", to: "chest", items: "2 gem" }).value, 2);
});

test("layers give what is in one space, and move robots between ticks", () => {
  const economy = scenario.economy();
  economy.execute({ do: "craft", bench: "forge", recipe: "ingot" });
  economy.advance(60);
  const robots = economy.layer("robots", { fraction: 0.5 });
  assert.equal(economy.label(robots.column("id")(0)), "bot");
  assert.ok(Math.abs(robots.column("x")(0) - 60.5 / 60) < 0.002);
  assert.equal(ROBOT_STATUSES[robots.column("status")(0)], "working");
  assert.deepEqual([...economy.layer("legs").numbers].slice(1), [1, 0, 4, 0]);
  const benches = economy.layer("benches");
  assert.equal(BENCH_STATES[benches.column("state")(0)], "running");
  assert.equal(benches.column("progress")(0), 0.5);
  const ore = economy.query({ get: "item", item: "ore" }).index;
  assert.deepEqual([...economy.layer("ground").numbers].slice(1), [4, 0, ore, 3]);
  assert.deepEqual([...economy.layer("containers").numbers].slice(1), [0, 3, ore, 4, 0.5]);
  assert.deepEqual(economy.spaces(), ["cave"]);
  assert.equal(economy.layer("containers", { space: "cave" }).column("x")(0), 7);
});

test("each layer has as many columns as are named", () => {
  const economy = scenario.economy();
  economy.execute({ do: "create", actor: "player" });
  economy.execute({ do: "create", pickup: "prize", at: [9, 9], items: "ingot" });
  for (const layer of /** @type {import("haulcraft").Layer[]} */ (Object.keys(COLUMNS))) {
    assert.equal(economy.layer(layer).length, 1, layer);
  }
});

test("a run stops in mid-wait, keeps the events asked for, and places its failure", () => {
  const run = scenario.run({ topics: ["robots"] });
  assert.equal(run.play(1199), true);
  assert.equal(run.stepsDone, 0);
  const stored = run.economy.drainEvents().filter(({ event }) => event === "stored");
  assert.deepEqual(
    stored.map(({ label, item, count }) => [label, item, count]),
    [["bot", "ore", 3]],
  );
  assert.deepEqual(run.economy.drainEvents(), []);
  assert.equal(run.finish().ok, false);
  assert.deepEqual(
    run.failures().map(({ line }) => line),
    [12],
  );
});

test("a series counts what is made, and names the bench that sets the pace", () => {
  const economy = scenario.economy();
  economy.execute({ do: "craft", bench: "forge", recipe: "ingot", count: 5 });
  const series = Series.of(economy);
  const early = series.clone();
  for (let ticks = 1; economy.now < 600; ticks = series.sample(economy)) economy.advance(ticks);
  const { items, bottleneck } = series.read();
  assert.equal(items.find(({ name }) => name === "ingot")?.made, 5);
  assert.equal(bottleneck?.name, "forge");
  assert.deepEqual(early.read().seconds, [0]);
});

test("a freed economy says so", () => {
  const economy = scenario.economy();
  economy.free();
  economy.free();
  assert.throws(() => economy.advance(1), /has been freed/);
});

test("a clock keeps the part of a tick that is left over", () => {
  const clock = new Clock(4);
  assert.deepEqual(
    [0.375, NaN, -1, 0.375].map((seconds) => clock.ticks(seconds)),
    [1, 0, 0, 2],
  );
});

test("every command and query of the library has a type", () => {
  const { commands, queries, version } = about();
  for (const [name, words] of /** @type {const} */ ([
    ["Verbs", commands],
    ["Questions", queries],
  ])) {
    const source = readFileSync(new URL("../src/protocol.ts", import.meta.url), "utf8");
    const body = source.split(`interface ${name} {`)[1]?.split("\n}")[0] ?? "";
    const typed = Array.from(body.matchAll(/^ {2}(\w+):/gm), (match) => match[1]);
    assert.deepEqual(new Set(typed), new Set(words), name);
  }
  const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  assert.equal(manifest.version, version);
});
