// Measures the frames of the 10,000-robot example, beside those of the smallest example.

import { launch } from "./browser.js";
import { seek } from "./gestures.js";

const { visit, close } = await launch();

/** Plays for ten seconds. @param {import("playwright-core").Page} page @param {string} scene */
async function measure(page, scene) {
  await seek(page, 10);
  // Processor time, unlike the frame rate, says much the same on a busy machine.
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const gaps = await page.evaluate(async () => {
    const seen = [];
    const start = await new Promise(requestAnimationFrame);
    for (let last = start; last - start < 10_000;) {
      const now = await new Promise(requestAnimationFrame);
      seen.push(now - last);
      last = now;
    }
    return seen.toSorted((a, b) => a - b);
  });
  await page.getByRole("button", { name: "Pause" }).click();
  const { metrics } = await tools.send("Performance.getMetrics");
  await tools.detach();
  const busy = 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  const played = Number(await page.getByRole("slider").inputValue()) / 60 - 10;
  /** @param {number} share */
  const gap = (share) => gaps[Math.floor((gaps.length - 1) * share)]?.toFixed(1);
  console.log(
    `${scene}: ${gaps.length / 10} frames a second; median ${gap(0.5)} ms, ` +
      `95th percentile ${gap(0.95)} ms; ${played.toFixed(1)} s of game time; ` +
      `${(busy / gaps.length).toFixed(1)} ms of processor time a frame`,
  );
}

try {
  await visit(async (page) => {
    await measure(page, "3 robots");
    await page.getByLabel("Example or file").selectOption({ label: "10,000 robots" });
    await measure(page, "10,000 robots");
    for (let click = 0; click < 8; click++) await page.getByLabel("Zoom in").click();
    await measure(page, "10,000 robots, zoomed in");
  });
} finally {
  await close();
}
