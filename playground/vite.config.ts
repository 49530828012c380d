import { fileURLToPath } from "node:url";

import { defineConfig } from "vite";

const tools = fileURLToPath(new URL("../bindings/js/tools/haulcraft.js", import.meta.url));

export default defineConfig({
  // Relative addresses, so that the built page can be served from any folder.
  base: "./",
  build: { chunkSizeWarningLimit: 1000 },
  worker: { format: "es" },
  // The package's TypeScript runs here on the module that also has the designer's tools.
  resolve: { alias: { "../glue/haulcraft.js": tools } },
  server: { fs: { allow: [".", "../examples", "../bindings/js"] } },
});
