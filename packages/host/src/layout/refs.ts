export const BRANCHES = "refs/heads/";
/** The commits of cards' attempts. */
export const RUN_REFS = "refs/lanes/runs";
/** The commits of issues' attempts. */
export const ISSUE_REFS = "refs/lanes/issues";
/** What we fetch from GitHub, apart from the user's branches and remote-tracking refs. */
export const FETCHED_REFS = "refs/lanes/github";
/** Those that hold pull requests' heads. They may be deleted at any time, since a missing commit is fetched again. */
export const FETCHED_PULL_REFS = [`${FETCHED_REFS}/pull`, `${FETCHED_REFS}/runs`];
/** Names the work in the bundle that one GitHub Actions job hands to the next. */
export const BUNDLE_REF = "refs/lanes/handed-in";
export const RESCUED_REFS = "refs/lane/rescued";
/** In the message of such a commit, starts the line that says what it lacks. */
export const NOT_WHOLE = "Not whole: ";
/** Its log keeps uncommitted work as it was before each command of the project manager. */
export const BEFORE_PM_REF = "refs/lanes/before-pm";
export const JOB_BRANCH_PREFIX = "lane-job/";
/** The branch on GitHub through which machines share their claims. */
export const STATE_BRANCH = "lanes-state";

/** The branch that keeps the work of a `lane dispatch` job. */
export function jobBranch(job: string): string {
  return JOB_BRANCH_PREFIX + job;
}

/** The ref that keeps what a job had written when its `lane` process died. */
export function rescueRef(job: string): string {
  return `${RESCUED_REFS}/${job}`;
}

/** What the refs of a run, or of one of its cards, start with. Whatever git might refuse is written as its code. */
export function runRefPrefix(run: string, ...card: [] | [string]): string {
  return `${RUN_REFS}/${[run, ...card].map(escapeName).join("/")}/`;
}

/** The branch on which a run's cards land when it ends in a pull request. */
export function runBranch(run: string): string {
  return `lane-run/${escapeName(run)}`;
}

function escapeName(name: string): string {
  return name.replace(/[^\p{L}\p{N}_-]/gu, (sign) => `%${sign.codePointAt(0)}%`);
}

/** The user's branch for a card that they have taken over after this attempt. */
export function takenBranch(run: string, card: string, attempt: number): string {
  return `lane-take/${runRefPrefix(run, card).slice(RUN_REFS.length + 1)}${attempt}`;
}

/** Lock files in the git directory. They guard `FETCHED_REFS` and this checkout's pushes to `STATE_BRANCH`. */
export const GITHUB_LOCKS = { fetch: "lanes-github-fetch.lock", state: "lanes-github-state.lock" } as const;

/** The branch that origin calls its default. */
export const ORIGIN_BRANCHES = "refs/remotes/origin/";
export const ORIGIN_HEAD = "refs/remotes/origin/HEAD";

/** Names the card, as `<run>/<id>`, in the commit that holds its work. */
export const CARD_TRAILER = "Lane-Card";

/** On GitHub, the ref that keeps what an Actions job wrote and could not deliver. */
export function keptWorkRef(commit: string): string {
  return `refs/lanes/kept/${commit}`;
}
