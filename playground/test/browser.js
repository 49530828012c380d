// Serves the built page, and opens it in Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import { preview } from "vite";

/** A browser's program. @param {string} variable @param {string[]} names */
export function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const path = process.env[variable] ?? found;
  if (!path) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return path;
}

export async function serve() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({
    root,
    logLevel: "error",
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { server, address: server.resolvedUrls?.local[0] ?? "" };
}

export async function launch() {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const { server, address } = await serve();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });

  /**
   * Visits the page with empty storage. It fails if the page throws, logs an error, or asks for
   * anything from another host.
   * @param {(page: import("playwright-core").Page) => Promise<void>} use
   */
  async function visit(use, viewport = { width: 1280, height: 720 }) {
    const context = await browser.newContext({ viewport });
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(address) || faults.push(request.url()),
    );
    try {
      await page.goto(address);
      await page.getByRole("application").waitFor();
      await use(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  }

  return { visit, close: async () => void (await Promise.all([browser.close(), server.close()])) };
}
