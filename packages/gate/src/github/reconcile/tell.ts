import { unless } from "../api/client.js";
import { listOwners, mention } from "../api/mention.js";
import { readOwnComments } from "../api/read-issues.js";
import { addComment, addLabels } from "../api/write.js";
import { looksLikeTask } from "../contract/issue.js";
import { escapeMarkdown } from "../contract/markdown.js";
import { ACTIONS_APP_ID, LABELS } from "../contract/names.js";
import { type Notice, short } from "../decision/finding.js";
import type { PullSnapshot } from "../decision/gather.js";
import { fingerprint } from "./fingerprint.js";
import type { Pass } from "./pass.js";

/** GitHub's limit for one pull request. */
const MAX_REVIEWERS = 15;

/** Mentions whoever must act for a lane's pull request, on its task issue, unless an earlier pass has. */
export async function tellOnce(pass: Pass, { pull, issues }: PullSnapshot, notice: Notice): Promise<void> {
  const { remote } = pass;
  const tasks = issues.filter(({ body }) => looksLikeTask(body)).map(({ number }) => number);
  const [issue] = tasks;
  if (issue === undefined) return;
  const marker = `<!-- lanes:notice ${fingerprint([pull.number, notice.key])} -->`;
  if ((await readOwnComments(remote.client, pass.self, issue, marker)).length > 0) return;
  const people = notice.reviewers?.length ? notice.reviewers : listOwners(remote);
  if (notice.reviewers) await requestReview(pass, pull, people);
  if (notice.holdsIssues) for (const task of tasks) await addLabels(remote, task, [LABELS.needsOwner]);
  await addComment(remote, issue, `${marker}\n${mention(people)} ${notice.text}`);
}

/** Says on a lane's pull request which required jobs passed only when they were run again. It holds nothing up. */
export async function tellOfFlakes({ remote, self }: Pass, { pull, checks }: PullSnapshot): Promise<void> {
  const flaky = checks.filter(
    ({ appId, state, hasFailedBefore }) => appId === ACTIONS_APP_ID && state === "success" && hasFailedBefore,
  );
  for (const { name } of flaky) {
    const marker = `<!-- lanes:flake ${fingerprint([pull.head, name])} -->`;
    if ((await readOwnComments(remote.client, self, pull.number, marker)).length > 0) continue;
    const text = `The job ${escapeMarkdown(name)} failed on ${short(pull.head)}, and passed when it was run again. The pass counts, but the job may be flaky, or this change may have added a race.`;
    await addComment(remote, pull.number, `${marker}\n${text}`);
  }
}

/** GitHub refuses a request that names someone it cannot ask, so people and teams are asked apart. */
export async function requestReview(
  { remote }: Pass,
  pull: PullSnapshot["pull"],
  names: readonly string[],
): Promise<void> {
  const others = [...new Set(names)].filter((name) => name.toLowerCase() !== pull.author?.login.toLowerCase());
  const lists = {
    reviewers: others.filter((name) => !name.includes("/")),
    team_reviewers: others.flatMap((name) => name.split("/")[1] ?? []),
  };
  const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers";
  for (const [field, list] of Object.entries(lists).filter(([, asked]) => asked.length > 0))
    await remote.client
      .send(route, { pull_number: pull.number, [field]: list.slice(0, MAX_REVIEWERS) })
      .catch(unless(403, 422));
}
