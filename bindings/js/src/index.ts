export { Clock } from "./clock.js";
export { Economy } from "./economy.js";
export { FileError, HaulcraftError } from "./errors.js";
export { BENCH_STATES, COLUMNS, ROBOT_STATUSES, Rows } from "./layers.js";
export { about, init } from "./module.js";
export { Run } from "./run.js";
export { Scenario } from "./scenario.js";
export { Series } from "./series.js";

export type * from "./messages.js";
export type * from "./plan.js";
export type * from "./protocol.js";
export type * from "./values.js";
export type { Diagnostic, Location, Refusal } from "./errors.js";
export type { Column, Layer } from "./layers.js";
export type { RunOptions, StepResult, Summary } from "./run.js";
export type { Project, Step } from "./scenario.js";
export type { Activity, Bottleneck, Samples, Stock, Usage } from "./series.js";
