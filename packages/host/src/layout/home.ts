import { InputError } from "../errors.js";

export const DEFAULT_LANE_HOME = "~/.agents";

/** What `LANE_HOME` holds. */
export const HOME_ENTRIES = {
  config: "lanes.yaml",
  ledger: "ledger.jsonl",
  receiptKey: "receipt.key",
  nightKeys: "night.env",
  savingsPage: "savings.html",
  archive: "archive",
  beforePm: "before-pm",
  bin: "bin",
  browser: "browser",
  cache: "cache",
  capacity: "capacity",
  checks: "checks",
  decisions: "decisions",
  github: "github",
  jobs: "jobs",
  leftOut: "left-out",
  lib: "lib",
  locks: "locks",
  night: "night",
  running: "running",
  taken: "taken",
  workspaces: "workspaces",
} as const;

/** The folder that a value of `LANE_HOME` means: `~/.agents` if it is empty. */
export function expandLaneHome(value: string | undefined, userHome: string | undefined): string {
  const path = (value || DEFAULT_LANE_HOME).replace(/^~(?=$|[\\/])/, (tilde) => userHome || tilde);
  // A relative path would follow the current folder, and put private text into a repository.
  if (/^(?:[A-Za-z]:)?[\\/]/.test(path)) return path;
  throw new InputError(`LANE_HOME must be an absolute path, but is "${path}". Start it with / or ~/.`);
}
