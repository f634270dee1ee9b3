import { type Account, demand, type Pull, Refusal, type Ruleset } from "./model.js";
import type { Site } from "./site.js";

/** GitHub's own reading: a skipped or neutral check satisfies a rule. */
const SATISFYING = ["success", "skipped", "neutral"];
const CLOSES = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi;

export function rulesetsOn(site: Site, branch: string): Ruleset[] {
  const names = [`refs/heads/${branch}`, ...(branch === site.options.branch ? ["~DEFAULT_BRANCH"] : [])];
  return site.rulesets.filter(
    ({ enforcement, conditions }) =>
      enforcement === "active" && conditions.ref_name.include.some((name) => names.includes(name)),
  );
}

/** The refs that the account may not push to. */
export function closedRefs(site: Site, { app }: Account): string[] {
  return [site.options.branch, "lanes-state"]
    .filter((branch) =>
      rulesetsOn(site, branch).some(
        ({ rules, bypass_actors }) =>
          rules.some(({ type }) => type === "pull_request" || type === "update") &&
          !bypass_actors.some(({ actor_id }) => app && actor_id === app.id),
      ),
    )
    .map((branch) => `refs/heads/${branch}`);
}

export function hasQueue(site: Site): boolean {
  return mainRules(site).some(({ type }) => type === "merge_queue");
}

export function updateBranch(site: Site, actor: Account, { pull }: Pull, expected?: string): void {
  demand(actor, "contents");
  if (expected && expected !== pull.head) throw new Refusal(422, "expected head sha didn't match current head ref.");
  const merged = site.repository.merge(
    pull.head,
    site.main,
    [pull.head, site.main],
    `Merge branch '${pull.base}' into ${pull.branch}`,
  );
  if (!merged) throw new Refusal(422, "merge conflict between base and head");
  site.repository.move(pull.branch, merged);
  site.followBranches();
}

export function merge(site: Site, actor: Account, issue: Pull, expected?: string): string {
  const { head } = issue.pull;
  demand(actor, "contents");
  if (expected && expected !== head)
    throw new Refusal(409, "Head branch was modified. Review and try the merge again.");
  if (hasQueue(site))
    throw new Refusal(405, "Repository rule violations found: Changes must be made through the merge queue");
  const isStrict = mainRules(site).some(({ parameters }) => parameters?.strict_required_status_checks_policy);
  if (requiredState(site, head) !== "success" || (isStrict && !site.repository.contains(head, site.main))) {
    throw new Refusal(405, "Repository rule violations found: Required status checks are expected.");
  }
  const commit = issue.isOpen ? squash(site, issue, site.main, head) : undefined;
  if (!commit) throw new Refusal(405, "Pull Request is not mergeable");
  land(site, issue, commit);
  return commit;
}

export function enqueue(site: Site, actor: Account, issue: Pull, expected?: string): void {
  const { head } = issue.pull;
  demand(actor, "contents");
  if (!hasQueue(site)) throw new Refusal(422, "Merge queues are not enabled");
  if (expected && expected !== head) throw new Refusal(422, "The expected head does not match the pull request's head");
  if (site.queue.some(({ pull }) => pull === issue)) throw new Refusal(422, "Pull request is already in the queue");
  if (!issue.isOpen || requiredState(site, head) !== "success")
    throw new Refusal(422, "Required status checks have not succeeded");
  site.queue.push({ pull: issue, head });
}

/** Builds each entry on the one ahead, throws out what fails, and lands the front while it is green. */
export function advanceQueue(site: Site): void {
  let parent = site.main;
  for (const entry of site.queue) {
    if (entry.parent !== parent) {
      Object.assign(entry, { parent, commit: squash(site, entry.pull, parent, entry.head) });
      if (entry.commit) site.runCi(entry.commit, true);
    }
    const state = entry.commit && entry.pull.isOpen ? requiredState(site, entry.commit) : "failure";
    const lands = state === "success" && parent === site.main;
    if (state === "failure" || lands) site.queue = site.queue.filter((other) => other !== entry);
    if (lands && entry.commit) land(site, entry.pull, entry.commit);
    if (state !== "failure") parent = entry.commit ?? parent;
  }
}

function mainRules(site: Site): Ruleset["rules"] {
  return rulesetsOn(site, site.options.branch).flatMap(({ rules }) => rules);
}

/** A rule that names an App counts only that App's reports. */
function requiredState(site: Site, commit: string): "success" | "pending" | "failure" {
  const reports = [
    ...site.statuses
      .filter((status) => status.commit === commit)
      .map(({ context, state, creator }) => ({ name: context, state, appId: creator.app?.id })),
    ...site.checkRunsOf(commit).map(({ name, conclusion, appId }) => ({ name, state: conclusion ?? "pending", appId })),
  ];
  const states = mainRules(site)
    .flatMap(({ parameters }) => parameters?.required_status_checks ?? [])
    .map(
      ({ context, integration_id }) =>
        reports.findLast(({ name, appId }) => name.toLowerCase() === context && (integration_id ?? appId) === appId)
          ?.state ?? "pending",
    );
  if (states.every((state) => SATISFYING.includes(state))) return "success";
  return states.every((state) => state === "pending" || SATISFYING.includes(state)) ? "pending" : "failure";
}

function squash(site: Site, { title, number }: Pull, parent: string, head: string): string | undefined {
  return site.repository.merge(parent, head, [parent], `${title} (#${number})`);
}

function land(site: Site, issue: Pull, commit: string): void {
  site.repository.move(site.options.branch, commit);
  issue.isOpen = false;
  Object.assign(issue.pull, { isMerged: true, mergedAt: new Date().toISOString() });
  for (const [, number] of issue.body.matchAll(CLOSES)) site.issue(Number(number)).isOpen = false;
}
