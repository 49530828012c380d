// Node can read the module from disk at once, so there `init` has nothing left to do.

import { readFileSync } from "node:fs";

import { initFromBytes } from "./module.js";

initFromBytes(readFileSync(new URL("../glue/haulcraft_bg.wasm", import.meta.url)));

export * from "./index.js";
