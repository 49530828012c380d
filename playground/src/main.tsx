import { init } from "haulcraft";
import { render } from "preact";

import { App } from "./app";
import { startPlayer } from "./play/player";
import { startChecking } from "./project/checking";
import { startSaving } from "./project/workspace";

const root = document.querySelector("#app")!;
const loading = document.querySelector("#loading")!;
try {
  await init();
  startSaving();
  startChecking();
  startPlayer();
  loading.remove();
  render(<App />, root);
} catch (error) {
  loading.textContent = `The playground could not start: ${String(error)}`;
}
