import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { haulcraft, root } from "./native.js";

const home = join(root, "bindings/js");
const project = mkdtempSync(join(tmpdir(), "haulcraft-"));
after(() => rmSync(project, { recursive: true }));

/** @param {string} program @param {string[]} words */
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });

/** Type-checks and runs a program in the project. @param {string} source */
function compileAndRun(source) {
  writeFileSync(join(project, "main.ts"), source);
  run(join(home, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "main.ts");
  return run(process.execPath, "main.js");
}

before(() => {
  // The other tests are reading the build, so it is packed as it is.
  run("npm", "pack", home, "--ignore-scripts", "--silent");
  const [archive] = readdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${archive}`);
});

test("the manual's examples compile and run in an empty project", () => {
  const manual = readFileSync(join(root, "docs/javascript.md"), "utf8");
  const blocks = Array.from(manual.matchAll(/^```ts\n(.*?)^```/gms), (match) => match[1]);
  const expected = Array.from(blocks.join("").matchAll(/\/\/ prints: (.*)/g), (match) => match[1]);
  assert.ok(expected.length > 3);
  assert.deepEqual(compileAndRun(blocks.join("\n")).trimEnd().split("\n"), expected);
});

test("the types refuse a wrong command and know each answer", () => {
  const source = `
    import { Scenario } from "haulcraft";
    const economy = Scenario.fromToml("containers.chest.slots = 7").economy();
    const slots: number = economy.query({ get: "container", container: "chest" }).slots;
    console.log(slots);
    export function wrong() {
      for (const event of economy.drainEvents()) {
        if (event.event === "crafted") event.count satisfies number;
      }
      // @ts-expect-error
      economy.execute({ do: "create", robot: "bot", speed: "fast" });
      // @ts-expect-error
      economy.execute({ do: "add", into: "chest", items: "ore" });
      // @ts-expect-error
      economy.execute({ do: "ad" });
      // @ts-expect-error
      economy.query({ get: "container" });
      // @ts-expect-error
      economy.layer("ground").column("fuelFraction");
    }`;
  assert.equal(compileAndRun(source), "7\n");
});

test("each verb's type has just the keys that the library takes", () => {
  const checks = [];
  for (const rule of JSON.parse(haulcraft("schema")).definitions.Step.allOf) {
    const verb = rule.if.properties.do.const;
    if (["expect", "reload", "create", "configure", "destroy"].includes(verb)) continue;
    const keys = Object.keys(rule.then.properties).filter((key) => key !== "do" && key !== "error");
    const all = JSON.stringify(Object.fromEntries(keys.map((key) => [key, 0])));
    checks.push(`(${all}) satisfies Record<keyof Verbs["${verb}"], 0>;`);
  }
  assert.ok(checks.length > 50);
  compileAndRun(`import type { Verbs } from "haulcraft";\n${checks.join("\n")}`);
});

test("the browsers' entry asks for init, and takes the module's bytes", () => {
  const source = `
    import { readFileSync } from "node:fs";
    import { init, Scenario } from "./node_modules/haulcraft/dist/index.js";
    try { Scenario.fromToml(""); } catch (error) { console.log(error.message); }
    await init(readFileSync(new URL(import.meta.resolve("haulcraft/haulcraft.wasm"))));
    console.log(Scenario.fromToml("ticks_per_second = 20").economy().ticksPerSecond);`;
  const printed = run(process.execPath, "--input-type=module", "--eval", source);
  assert.equal(printed, "haulcraft is not loaded yet: await init() first\n20\n");
});
