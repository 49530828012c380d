// Answers tasks on a thread of its own, with its own copy of the module.

import init, { Files, type Loaded } from "../../../bindings/js/tools/haulcraft.js";
import { contentsOf } from "../project/bytes";
import type { Reply, Task } from "./answers";

const ready = init();

function load({ entry, files }: Task): Loaded {
  const gathered = new Files();
  try {
    for (const [path, file] of files) {
      const contents = contentsOf(file);
      gathered.add(
        path,
        typeof contents === "string" ? new TextEncoder().encode(contents) : contents,
      );
    }
    return gathered.load(entry, []);
  } finally {
    gathered.free();
  }
}

async function reply(task: Task): Promise<Reply<unknown>> {
  try {
    await ready;
    const loaded = load(task);
    const answer = JSON.parse(loaded[task.get](JSON.stringify(task.question)));
    loaded.free();
    return { answer };
  } catch (thrown) {
    // The module throws a refusal as JSON.
    return { error: typeof thrown === "string" ? JSON.parse(thrown).message : String(thrown) };
  }
}

addEventListener("message", async ({ data }) => postMessage(await reply(data)));
