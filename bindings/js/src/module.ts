import load, { about as describe, initSync } from "../glue/haulcraft.js";

import { revive } from "./errors.js";

let ready = false;
let loading: Promise<unknown> | undefined;

/**
 * Fetches and compiles the WebAssembly module. A browser must await this before anything else.
 * @param source Its URL or bytes, if it is not served from its place in the package.
 */
export async function init(source?: string | URL | Response | BufferSource): Promise<void> {
  if (ready) return;
  try {
    await (loading ??= load(source === undefined ? undefined : { module_or_path: source }));
    ready = true;
  } catch (cause) {
    if (source !== undefined) throw cause;
    const message =
      "haulcraft's WebAssembly module cannot be loaded from its place in the package. Give `init` " +
      'its URL: with Vite, `import url from "haulcraft/haulcraft.wasm?url"`.';
    throw new Error(`${message} (${cause})`, { cause });
  } finally {
    loading = undefined;
  }
}

/** @internal */
export function initFromBytes(module: BufferSource): void {
  initSync({ module });
  ready = true;
}

/** Calls into the module, and turns what it throws into errors. @internal */
export function call<T>(body: () => T): T {
  if (!ready) throw new Error("haulcraft is not loaded yet: await init() first");
  try {
    return body();
  } catch (thrown) {
    throw typeof thrown === "string" ? revive(thrown) : thrown;
  }
}

/** As `call`, for a function that answers in JSON. @internal */
export function callJson<T>(body: () => string): T {
  return JSON.parse(call(body));
}

/** @internal */
export function bytesOf(text: Uint8Array | string): Uint8Array {
  return typeof text === "string" ? new TextEncoder().encode(text) : text;
}

/** Plain JSON would turn NaN into null, which means "not given". @internal */
export function encode(value: unknown): string {
  return JSON.stringify(value ?? null, (key, field) => {
    if (typeof field !== "number" || Number.isFinite(field)) return field;
    throw revive(JSON.stringify({ code: "invalid", message: `\`${key}\` is ${field}` }));
  });
}

/** The library's version, and every word that a command's `do` and a query's `get` may be. */
export function about(): { version: string; commands: string[]; queries: string[] } {
  return callJson(describe);
}
