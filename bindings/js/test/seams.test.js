// What the workshop scenario leaves out of the seams, and of a server's calls.

import assert from "node:assert/strict";
import { test } from "node:test";

import { describeExport, Replica, Scenario } from "haulcraft";

const GAME = `
  items = { ore = {}, ingot = {} }
  recipes.ingot = { seconds = 1, inputs = "ore", outputs = "ingot" }
  effects.mend = { kind = "heal", amount = 1, decorators = { kind = "own" } }
  actors.player = { health = 5, max_health = 9, containers.backpack.holds = "9 ore" }
  containers.chest = { at = [9, 0], role = "storage" }
  robot_kinds.hauler = {}
  robots.bot = { kind = "hauler", at = [1, 2] }
`;
const CRAFT = /** @type {const} */ ({ do: "craft", actor: "player", recipe: "ingot" });
const MEND = /** @type {const} */ ({ do: "apply", effect: "mend", target: "player" });

/** @param {import("haulcraft").DecoratorKind} own */
const game = (own = { before() {} }) => Scenario.fromToml(GAME, { decorators: { own } }).economy();

test("a seam that throws, waits or calls back in is a refusal, and the economy lives on", () => {
  const economy = game();
  /** @type {(() => any)[]} */
  const faults = [
    () => JSON.parse("{"),
    async () => true,
    () => economy.hash(),
    () => economy.free(),
    () => ({ at_most: NaN, reason: "odd" }),
    () => 7n,
    () => "yes",
  ];
  for (const fault of faults) {
    const token = economy.installValidator("faulty", fault);
    const before = economy.hash();
    assert.throws(() => economy.execute(CRAFT), { code: "seam_failed" });
    assert.equal(economy.hash(), before);
    economy.uninstall(token);
  }
  economy.execute(CRAFT);
});

test("a refused action undoes the whole effect, even if its error is caught", () => {
  const economy = game({
    after(effect) {
      effect.give("ingot");
      assert.throws(() => effect.take("99 ore"), { code: "missing_items" });
    },
  });
  const before = economy.hash();
  assert.throws(() => economy.execute(MEND), { code: "missing_items" });
  assert.equal(economy.hash(), before);
});

test("a decorator that skips still runs its after, whose argument then stops working", () => {
  /** @type {import("haulcraft").EffectContext[]} */
  const kept = [];
  const economy = game({
    before: () => false,
    after(effect) {
      effect.setVar("ore", effect.container(effect.actor().main ?? 0).holds.ore ?? 0);
      kept.push(effect);
    },
  });
  economy.execute(MEND);
  assert.equal(economy.query({ get: "actor", actor: "player" }).health, 5);
  assert.deepEqual(economy.query({ get: "vars" }), { ore: 9 });
  assert.throws(() => kept[0]?.heal(1), /only while it runs/);
});

test("an effect may run another that is also written in JavaScript", () => {
  const economy = Scenario.fromToml(
    `effects = { outer = { kind = "own", next = "inner" }, inner = { kind = "own" } }
     actors.player = { health = 1, max_health = 9 }`,
    {
      effects: {
        own: {
          fields: ["next"],
          apply(effect) {
            if (effect.fields.next) effect.run(String(effect.fields.next));
            effect.heal(2);
          },
        },
      },
    },
  ).economy();
  economy.execute({ do: "apply", effect: "outer", target: "player" });
  assert.equal(economy.query({ get: "actor", actor: "player" }).health, 5);
});

test("an authority may ask queries, and a missing sender is not the host", () => {
  const economy = game();
  const { id } = economy.query({ get: "actor", actor: "player" });
  assert.throws(() => economy.executeAs(id, CRAFT), { code: "not_allowed" });
  economy.installAuthority("rested", (sent) => sent.query({ get: "jobs" }).length === 0);
  economy.executeAs(id, CRAFT);
  assert.throws(() => economy.executeAs(id, CRAFT), { code: "not_allowed" });
  assert.throws(() => economy.executeAs(JSON.parse("{}").id, CRAFT), { code: "invalid" });
});

test("a replica follows a walk, refuses a gap, and takes no event from the host", () => {
  const [economy, replica] = [game(), new Replica()];
  const feed = economy.openFeed();
  const sight = {
    around: economy.query({ get: "actor", actor: "player" }).id,
    radius: 20,
    reach: 1,
  };
  assert.equal(replica.apply(feed.update(sight)).snapshot, true);
  economy.execute({ do: "spawn", at: [9, 2], items: "ore" });
  economy.advance(1);
  const told = replica.apply(feed.update(sight)).events;
  for (const events of [told, economy.drainEvents()]) {
    assert.ok(events.some(({ event }) => event === "walk_started"));
  }
  economy.advance(30);
  const bot = economy.query({ get: "robot", robot: "bot" });
  assert.deepEqual(replica.object(bot.id, 30)?.at, bot.at);
  feed.update(sight);
  assert.throws(() => replica.apply(feed.update(sight)), { code: "out_of_order" });
  assert.throws(() => replica.apply("{"), { code: "bad_update" });
});

test("an export waits for a recording's end, and an import keeps to its bound", () => {
  const economy = game();
  const { id } = economy.query({ get: "actor", actor: "player" });
  economy.startRecording();
  assert.throws(() => economy.export([id]), /finish the recording/);
  economy.finishRecording();
  const exported = economy.exportJson([id]);
  assert.ok(describeExport(exported).objects.includes(id));
  assert.throws(() => economy.import(exported, { memory: 10 }), { code: "bad_save" });
  assert.ok(economy.import(exported).handles.some(({ was }) => was === id));
  assert.throws(() => economy.replay("junk"), { code: "bad_recording" });
});
