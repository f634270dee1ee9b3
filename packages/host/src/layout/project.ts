// Paths in a project, from the top of its checkout.
export const PROJECT_FOLDER = ".agents";
export const POLICY_PATH = ".agents/lanes.yaml";
/** A common slip, which must not pass for "no policy". */
export const MISNAMED_POLICY_PATH = ".agents/lanes.yml";
export const ROUTING_PROFILE_PATH = ".agents/routing.profile.yaml";
export const IGNORE_PATH = ".agents/.gitignore";
export const BACKLOG_PATH = ".agents/todo.md";
export const REVIEWERS_FOLDER = ".agents/reviewers";
export const RUNS_FOLDER = ".agents/runs";
export const NIGHT_FOLDER = ".agents/night";
export const MEMORY_FOLDER = ".agents/memory";

/** What a run's folder holds. */
export const RUN_ENTRIES = {
  plan: "PLAN.md",
  cards: "tasks",
  artifacts: "artifacts",
  controller: "controller",
} as const;
/** Among a card's artifacts: its receipt, the judgement in each attempt's folder, and the texts that writers were given. */
export const ARTIFACT_ENTRIES = { receipt: "acceptance.json", judgement: "judgement.json", texts: "texts" } as const;
/** The run under which GitHub's issues are recorded. It has no cards of its own. */
export const ISSUES_RUN = "@github";

/** What a run's `controller` folder holds. */
export const CONTROLLER_ENTRIES = {
  journal: "state.jsonl",
  events: "events.jsonl",
  summary: "summary.json",
  activity: "activity.json",
  reported: "reported.json",
  requests: "requests",
  lock: "lock",
  log: "controller.log",
} as const;

/** What the night shift's folder holds, beside a report for each day. */
export const NIGHT_ENTRIES = {
  state: "state.json",
  summary: "summary.json",
  report: "report.md",
  lock: "lock",
} as const;

/** The folder, in git's common directory, for what holds across all runs and checkouts, and what is in it. */
export const SHARED_FOLDER = "conveyor";
export const SHARED_ENTRIES = {
  pause: "pause.json",
  landing: "landing.json",
  landingLock: "landing.lock",
  backlogLock: "backlog.lock",
  cleaned: "cleaned",
  cleanedJobs: "cleaned-jobs",
  droppedChecks: "dropped-checks.json",
  filtered: "filtered",
  undelivered: "undelivered",
  protectedBranches: "protected.json",
} as const;

/** Whether a file in a run's `tasks` folder is a card. Editors leave backups there that start with `.` or `#`. */
export function isCardFile(name: string): boolean {
  return /^[^.#].*\.(?:ya?ml|json)$/i.test(name);
}

/** Whether a file in a memory folder is a fact. `MEMORY.md` only lists the others, and hidden files are editors'. */
export function isFactFile(name: string): boolean {
  return /^[^.].*\.md$/.test(name) && name !== "MEMORY.md";
}
