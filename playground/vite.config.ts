import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the built page can be served from any folder.
  base: "./",
  build: { chunkSizeWarningLimit: 1000 },
  server: { fs: { allow: [".", "../examples", "../bindings/js"] } },
});
