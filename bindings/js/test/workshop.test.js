// The workshop scenario in JavaScript, which reaches the same hash as workshop.rs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Clock, Replica, Scenario } from "haulcraft";

import { root } from "./native.js";

const folder = join(root, "crates/haulcraft-ffi/examples");
const inRust = join(root, "target/debug/examples/workshop");

/** @type {import("haulcraft").Kinds} */
const kinds = {
  effects: {
    blessing: {
      fields: ["amount"],
      apply(effect) {
        effect.heal(Number(effect.fields.amount));
        effect.credit("gold", 1 + effect.roll(6));
        effect.give("log");
      },
    },
  },
  decorators: {
    toll: {
      fields: ["fee"],
      before(effect) {
        effect.damage(Number(effect.fields.fee));
      },
      after: (effect) => effect.debit("gold", Number(effect.fields.fee)),
    },
  },
  conditions: {
    hurt: { holds: (effect) => effect.max_health - effect.health >= Number(effect.fields.hurt) },
  },
};

/** @param {string[]} content */
function load(...content) {
  const names = ["workshop.toml", "workshop_mod.toml"];
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
  return Scenario.load({ ...kinds, files, entry: "workshop.toml", content });
}

/** @param {import("haulcraft").Economy} economy */
function installSeams(economy) {
  economy.installRouter("armoury", ({ item }) => item === "sword" && "rack");
  economy.installValidator("guild", ({ recipe }) =>
    recipe === "sword" ? { at_most: 2, reason: "the guild allows two" } : true,
  );
  economy.installModifier("master", {
    factors: ({ recipe }) => (recipe === "sword" ? { time: 0.5 } : undefined),
    finish: ({ recipe }) => (recipe === "sword" ? { quality: 3 } : undefined),
  });
  economy.installRule("tidy", ({ container }) => 4 - (container.holds.log ?? 0));
  economy.installNavigator("streets", { way: ({ from, to }) => [[from[0], to[1]]] });
  economy.installAuthority(
    "referee",
    (sent) => sent.command.do === "use" || { refuse: "hands off" },
  );
  economy.installWithinReach("reach", 3);
}

/** @param {import("haulcraft").Economy} economy @param {Scenario} scenario */
function work(economy, scenario) {
  /** @param {string} recipe @param {number} count */
  const forge = (recipe, count) =>
    economy.execute({ do: "craft", actor: "player", recipe, station: "forge", count });
  const { missing } = scenario.plan({ goals: "4 ingot" });
  economy.execute({ do: "add", to: "player.backpack", items: `${missing.ore} ore` });
  forge("ingot", 4);
  economy.advance(300);
  assert.throws(() => forge("sword", 3), { code: "rejected" });
  forge("sword", 2);
  economy.execute({ do: "spawn", at: [-3, 4], items: "5 log" });
  const clock = new Clock(economy.ticksPerSecond);
  for (let frame = 0; frame < 100; frame++) {
    economy.execute({ do: "move_actor", actor: "player", to: [frame / 8, -2] });
    economy.advance(clock.ticks(1 / 32));
  }
}

test("the workshop ends on the hash that Rust reaches", () => {
  assert.ok(existsSync(inRust), "run `cargo build -p haulcraft-ffi --example workshop`");
  const scenario = load();
  const economy = scenario.economy({ seed: 7, empty: true });
  installSeams(economy);
  const [again, later] = [economy.clone(), economy.clone()];
  economy.populate(scenario);
  economy.startRecording({ checkEvery: 60 });
  work(economy, scenario);
  again.replay(economy.finishRecording());
  assert.equal(again.hash(), economy.hash());

  assert.throws(() => later.load(economy.save(), { memory: 100 }), { code: "bad_save" });
  later.load(economy.save(), { memory: 10_000_000 });
  const player = later.query({ get: "actor", actor: "player" }).id;
  const craft = () => later.executeAs(player, { do: "craft", actor: player, recipe: "ingot" });
  assert.throws(craft, /hands off/);
  later.executeAs(player, { do: "use", actor: player, item: "charm" });
  later.setContent(load("workshop_mod.toml"));
  later.advance(1200);
  // The player is no longer hurt enough, so this one gives no log.
  later.executeAs(player, { do: "use", actor: player, item: "charm" });

  const chestNow = () => later.query({ get: "container", container: "chest" }).id;
  later.import(later.export([chestNow()]));
  const replica = new Replica();
  replica.apply(later.openFeed().update({ open: [chestNow()] }));
  assert.deepEqual(replica.object(chestNow())?.holds, { log: 4 });
  assert.equal(later.hash(), execFileSync(inRust, { encoding: "utf8" }).trim());
});
