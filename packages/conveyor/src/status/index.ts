export { readNightHeadline } from "../night/state.js";
export { describeRun } from "./describe-run.js";
export { findRun, type RunPlace } from "./find-run.js";
export { type AttemptDetail, readAttempt } from "./read-attempt.js";
export { listRuns, readRun } from "./read-run.js";
export type { AttemptRecord, CardStatus } from "./run-state.js";
export type { CardView, RunStatus, RunView } from "./run-view.js";
export { type WatchOptions, watchRun } from "./watch-run.js";
