// Builds the library for WebAssembly, and writes it with its JavaScript glue to glue/.
// With --playground it builds the playground's larger and faster module, and writes it to tools/.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
/** The most that the package's module may weigh. `docs/performance.md` states the same number. */
const MOST_BYTES = 3_900_000;
const home = fileURLToPath(new URL("..", import.meta.url));
const root = join(home, "../..");

/** @param {string} message @returns {never} */
function stop(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/** What a program prints, or nothing if it fails. @param {string} program @param {string[]} words */
function ask(program, ...words) {
  const result = spawnSync(program, words, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** @param {string} program @param {string[]} words */
function run(program, ...words) {
  const result = spawnSync(program, words, { cwd: root, stdio: ["ignore", 2, 2] });
  if (result.status !== 0) stop(`${program} failed`);
}

const libraries = ask("rustc", "--print", "target-libdir", "--target", TARGET);
if (!libraries) stop("Rust is not on PATH; get it from https://rustup.rs");
if (!existsSync(libraries)) stop(`Rust lacks WebAssembly; run: rustup target add ${TARGET}`);

const manifest = readFileSync(join(home, "wasm/Cargo.toml"), "utf8");
const version = /^wasm-bindgen = "=(.+)"/m.exec(manifest)?.[1];
if (ask("wasm-bindgen", "--version")?.split(" ")[1] !== version) {
  stop(`wasm-bindgen ${version} is needed; run: cargo install wasm-bindgen-cli@${version}`);
}

const isForPlayground = process.argv.includes("--playground");
const [profile, folder] = isForPlayground ? ["playground", "tools"] : ["web", "glue"];
const options = ["--profile", profile, "--target", TARGET];
if (isForPlayground) options.push("--features", "tools");
run("cargo", "build", "--package", "haulcraft-wasm", ...options);

const metadata = JSON.parse(ask("cargo", "metadata", "--no-deps", "--format-version=1") ?? "{}");
const built = join(metadata.target_directory, TARGET, profile, "haulcraft_wasm.wasm");
const bound = join(home, folder, "haulcraft_bg.wasm");
const shrinks = !isForPlayground && ask("wasm-opt", "--version") !== undefined;
const isTooLarge = () => shrinks && statSync(bound).size > MOST_BYTES;
if (!existsSync(bound) || statSync(bound).mtimeMs < statSync(built).mtimeMs || isTooLarge()) {
  const output = ["--out-dir", join(home, folder), "--out-name", "haulcraft"];
  run("wasm-bindgen", "--target", "web", "--remove-name-section", ...output, built);
  // Rust's stack comes first in memory and grows downwards, so only an overflow reaches its start.
  const passes = ["-Oz", "--low-memory-unused", "--strip-producers"];
  if (shrinks) run("wasm-opt", ...passes, bound, "-o", bound);
}
if (isTooLarge()) stop(`the module has ${statSync(bound).size} bytes, and may have ${MOST_BYTES}`);
if (!isForPlayground && !shrinks) {
  console.error("warning: the module would be smaller with Binaryen's wasm-opt on PATH");
}

for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join(root, name), join(home, name));
}
