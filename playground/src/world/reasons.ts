// Why a thing is doing what it is, in a sentence.

import {
  type Bench,
  type Economy,
  HaulcraftError,
  type Job,
  type ObjectId,
  type Robot,
  type Stack,
} from "haulcraft";

export interface Reason {
  state: string;
  tone: "fine" | "warning" | "error" | "plain";
  why: string;
}

export function whyJob(job: Job): Reason {
  const { state, recipe } = job;
  if (state === "running") return { state, tone: "fine", why: `making ${recipe}` };
  if (state === "blocked")
    return { state, tone: "error", why: job.error?.message ?? job.reason ?? "" };
  const why =
    state === "queued" ? `${recipe} waits for another job to end` : `${recipe} is ${state}`;
  return { state, tone: "warning", why };
}

function whyOrderWaits(
  economy: Economy,
  bench: Bench,
  { recipe, count, resume_at, only }: Bench["orders"][number],
): string {
  if (bench.met.includes(recipe)) {
    const until =
      typeof resume_at === "number" ? `, and rests until the stock is ${resume_at}` : "";
    return `its order to keep ${count} ${recipe} is met${until}`;
  }
  try {
    const { refusal } = economy.query({ get: "preflight", bench: bench.id, recipe });
    if (refusal) return refusal.message;
    const why = only
      ? `has too little of ${only.join(", ")}, which is all it takes`
      : "is about to start";
    return `its order for ${recipe} ${why}`;
  } catch (error) {
    if (error instanceof HaulcraftError) return error.message;
    throw error;
  }
}

export function whyBench(economy: Economy, bench: Bench, jobs: readonly Job[]): Reason {
  const job = jobs.find(({ state }) => state === "running") ?? jobs[0];
  if (job) return whyJob(job);
  if (bench.orders.length === 0)
    return { state: "idle", tone: "plain", why: "it has no job and no stock order" };
  const why = bench.orders.map((order) => whyOrderWaits(economy, bench, order)).join("\n");
  return { state: "idle", tone: "warning", why };
}

function errand(economy: Economy, { source, loads }: Robot, destination: ObjectId): string {
  const amount = ({ count, item }: Stack) => `${count} ${item}`;
  const to = economy.label(destination);
  if (source === null) return `carrying ${loads.map(amount).join(", ")} to ${to}`;
  const isLying = economy.query({ get: "object", of: { id: source } }).kind === "ground";
  const from = isLying ? "the ground" : economy.label(source);
  return `fetching ${loads.slice(-1).map(amount).join()} from ${from} for ${to}`;
}

export const hasArrived = ({ path }: Robot): boolean => (path?.length ?? 0) === 0;

export function whyRobot(economy: Economy, robot: Robot): Reason {
  const { status: state, destination, workplace } = robot;
  if (workplace !== null) {
    const why = `${hasArrived(robot) ? "at" : "on the way to"} ${economy.label(workplace)}`;
    return { state, tone: "fine", why };
  }
  if (state === "working" && destination !== null) {
    const why = errand(economy, robot, destination);
    return { state, tone: "fine", why };
  }
  const { why, message } = economy.query({ get: "why_idle", robot: robot.id });
  const tone = state === "broken" ? "error" : why === "nothing_to_do" ? "plain" : "warning";
  return { state, tone, why: message };
}
