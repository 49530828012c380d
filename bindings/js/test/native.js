// The native program, which the WebAssembly build is compared with.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const shared = join(root, "../shared");

const program = process.env.HAULCRAFT ?? join(root, "target/debug/haulcraft");

/** Gives what it printed. A script whose step fails still prints. @param {string[]} words */
export function haulcraft(...words) {
  if (!process.env.HAULCRAFT && !existsSync(program)) {
    throw new Error("run `cargo build -p haulcraft-cli`, or set HAULCRAFT to the program's path");
  }
  const result = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.status !== 0 && result.status !== 1) throw result.error ?? new Error(result.stderr);
  return result.stdout;
}

/** Imports Minecraft's recipes into a folder, and gives the file's path. @param {string} folder */
export function importMinecraft(folder) {
  const [pack, file] = [join(shared, "data/minecraft"), join(folder, "minecraft.toml")];
  haulcraft("import", "minecraft", pack, "--items", join(pack, "items.json"), "-o", file);
  return file;
}
