// The costs of a large game can take minutes, so they and rates are found away from the page.

import { useEffect, useState } from "preact/hooks";

import type { Project } from "../project/project";
import type { Answers, Question, Reply, Task } from "./answers";

let idle: Worker | undefined;

/** A worker cannot be interrupted, so `stop` ends it, and the promise is then never kept. */
function work<T>(task: Task, stop: AbortSignal): Promise<Reply<T>> {
  const worker = idle ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  idle = undefined;
  const listeners = new AbortController();
  const options = { signal: listeners.signal };
  return new Promise((resolve) => {
    function finish(reply: Reply<T>) {
      listeners.abort();
      // After an error the module may have run out of memory, or not have loaded.
      if ("error" in reply || idle) worker.terminate();
      else idle = worker;
      resolve(reply);
    }
    stop.addEventListener("abort", () => worker.terminate(), options);
    worker.addEventListener("message", ({ data }) => finish(data), options);
    worker.addEventListener("error", () => finish({ error: "the solver did not load" }), options);
    worker.postMessage(task, []);
  });
}

/** For each version of a project, the last answer of each sort. */
const remembered = new WeakMap<Project, Map<string, { asked: string; answer: unknown }>>();

export async function solve<Get extends keyof Answers>(
  get: Get,
  version: Project,
  question: Question,
  stop: AbortSignal,
): Promise<Reply<Answers[Get]>> {
  const [asked, known] = [JSON.stringify(question), remembered.get(version) ?? new Map()];
  if (known.get(get)?.asked === asked) return { answer: known.get(get).answer };
  const { entry, files } = version;
  const reply = await work<Answers[Get]>({ get, entry, files, question }, stop);
  if ("answer" in reply) remembered.set(version, known.set(get, { asked, answer: reply.answer }));
  return reply;
}

interface Solved<T> {
  /** While it waits or has an error, the last one that was found. */
  answer?: T;
  error?: string;
  isWaiting: boolean;
}

/** Asks whenever it is given another function, and gives up on the question before. */
export function useSolved<T>(ask: (stop: AbortSignal) => Promise<Reply<T>>): Solved<T> {
  const [last, setLast] = useState<{ ask?: typeof ask; answer?: T; error?: string }>({});
  useEffect(() => {
    const stop = new AbortController();
    void ask(stop.signal).then((reply) => {
      if (!stop.signal.aborted) setLast(({ answer }) => ({ ask, answer, ...reply }));
    });
    return () => stop.abort();
  }, [ask]);
  return { answer: last.answer, error: last.error, isWaiting: last.ask !== ask };
}
