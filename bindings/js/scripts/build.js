// Builds the library for WebAssembly, and writes it with its JavaScript glue to glue/.

import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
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

run("cargo", "build", "--package", "haulcraft-wasm", "--profile", "web", "--target", TARGET);

const metadata = JSON.parse(ask("cargo", "metadata", "--no-deps", "--format-version=1") ?? "{}");
const built = join(metadata.target_directory, TARGET, "web/haulcraft_wasm.wasm");
const bound = join(home, "glue/haulcraft_bg.wasm");
if (!existsSync(bound) || statSync(bound).mtimeMs < statSync(built).mtimeMs) {
  const output = ["--out-dir", join(home, "glue"), "--out-name", "haulcraft"];
  run("wasm-bindgen", "--target", "web", "--remove-name-section", ...output, built);
}

for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join(root, name), join(home, name));
}
