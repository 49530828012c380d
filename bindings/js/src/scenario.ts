import { Files, type Loaded } from "../glue/haulcraft.js";

import { keep, type Kept } from "./dispatch.js";
import { Economy } from "./economy.js";
import type { Diagnostic } from "./errors.js";
import { bytesOf, call, callJson, encode } from "./module.js";
import type { Plan, PlanRequest } from "./plan.js";
import { Run, type RunOptions } from "./run.js";
import type { Kinds } from "./seams.js";

/** Files in memory. An extension tells each one's format. */
export interface Project extends Kinds {
  /** By path. Includes and maps are looked up among them. */
  files: Readonly<Record<string, string | Uint8Array>>;
  /** The one to load. */
  entry: string;
  /** More to include, as the command line's `--content` does. */
  content?: readonly string[];
}

/** A step of a script. */
export interface Step {
  do: string;
  file: string;
  line: number;
  /** Of a wait. */
  seconds: number | null;
}

function addKinds(gathered: Files, { effects, decorators, conditions }: Kinds): Kept[] {
  const all: Kept[] = [];
  const seams = { effect: effects, decorator: decorators, condition: conditions };
  for (const [seam, kinds] of Object.entries(seams)) {
    for (const [name, kind] of Object.entries(kinds ?? {})) {
      const kept = keep(seam, kind);
      const needsHealth = kind.needsHealth === true;
      call(() => gathered.add_kind(seam, name, [...(kind.fields ?? [])], needsHealth, kept.key));
      all.push(kept);
    }
  }
  return all;
}

/** Content, a starting world and a script, all checked. */
export class Scenario {
  #loaded: Loaded | undefined;
  /** @internal */
  readonly kinds: readonly Kept[];

  private constructor(loaded: Loaded, kinds: readonly Kept[]) {
    this.#loaded = loaded;
    this.kinds = kinds;
  }

  /** @throws {FileError} With every error that was found. */
  static load({ files, entry, content = [], ...own }: Project): Scenario {
    const gathered = call(() => new Files());
    try {
      for (const [path, text] of Object.entries(files)) {
        gathered.add(path, bytesOf(text));
      }
      const kinds = addKinds(gathered, own);
      return new Scenario(
        call(() => gathered.load(entry, [...content])),
        kinds,
      );
    } finally {
      gathered.free();
    }
  }

  /** Reads one text that includes nothing. @throws {FileError} */
  static fromToml(text: string, kinds: Kinds = {}): Scenario {
    return Scenario.load({ ...kinds, files: { "scenario.toml": text }, entry: "scenario.toml" });
  }

  /** Reads an object of the same shape as a file. @throws {FileError} */
  static fromObject(file: object, kinds: Kinds = {}): Scenario {
    const text = JSON.stringify(JSON.parse(encode(file)), null, 2);
    return Scenario.load({ ...kinds, files: { "scenario.json": text }, entry: "scenario.json" });
  }

  /** @internal */
  get inner(): Loaded {
    if (!this.#loaded) throw new Error("this scenario has been freed");
    return this.#loaded;
  }

  /** What is allowed, but may not do what was meant. */
  warnings(): Diagnostic[] {
    return callJson(() => this.inner.warnings());
  }

  /** What `haulcraft check` adds to the warnings, such as a loop of recipes that makes free items. */
  lints(): Diagnostic[] {
    return callJson(() => this.inner.lints());
  }

  /**
   * A world and a script for the content, as TOML to put after an `include`: what
   * `haulcraft new --content` writes. There is none if no recipe makes an end product.
   */
  draft(): string | undefined {
    return this.inner.draft();
  }

  steps(): Step[] {
    return callJson(() => this.inner.steps());
  }

  /** Works out the crafts that yield some goals. @throws {HaulcraftError} For an unknown name. */
  plan(request: PlanRequest): Plan {
    return callJson(() => this.inner.plan(encode(request)));
  }

  /**
   * Builds the starting world, for a game to drive.
   * @param options.empty Leaves the world out, so that seams can be installed before `populate`.
   * @throws {FileError}
   */
  economy(options: { seed?: number; empty?: boolean } = {}): Economy {
    return new Economy(
      call(() => this.inner.economy(encode(options))),
      this.kinds,
    );
  }

  /** Builds the starting world, for the script to drive. @throws {FileError} */
  run(options: RunOptions = {}): Run {
    return new Run(
      new Economy(
        call(() => this.inner.run(encode(options))),
        this.kinds,
      ),
    );
  }

  /** Releases its memory. Its economies and runs live on. */
  free(): void {
    this.#loaded?.free();
    this.#loaded = undefined;
  }
}
