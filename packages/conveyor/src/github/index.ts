export { type GitHubRun, runOnGitHub } from "./run-lanes.js";
export type { GitHubRunOptions } from "./session.js";
