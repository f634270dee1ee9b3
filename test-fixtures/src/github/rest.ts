import { canBypass, merge, rulesetsOn, updateBranch } from "./merging.js";
import {
  type Account,
  type CheckRun,
  demand,
  ISSUE_ID_OFFSET,
  type Issue,
  mayWrite,
  Refusal,
  type Ruleset,
} from "./model.js";
import { SETTINGS_HANDLERS } from "./rest-settings.js";
import { demandPaidPlan } from "./settings.js";
import { GATE_HANDLERS } from "./rest-gate.js";
import { LIST_HANDLERS } from "./rest-lists.js";
import type { Site } from "./site.js";

export interface Call {
  site: Site;
  caller: Account;
  named: Record<string, string | undefined>;
  query: URLSearchParams;
  /** The description has vouched for its shape. */
  body: Record<string, never>;
  mintToken(this: void): string;
}

/** A list is paged by the server. `within` names the field that holds it, beside `total_count`. */
export type Answer =
  { status: number; body?: unknown; headers?: Record<string, string> } | { items: unknown[]; within?: string };

const ok = (body: unknown): Answer => ({ status: 200, body });
const created = (body: unknown): Answer => ({ status: 201, body });
const user = ({ login, app }: Account): object => ({ login, type: app ? "Bot" : "User" });
const issueJson = ({ number, title, body, author }: Issue): object => ({
  id: number + ISSUE_ID_OFFSET,
  number,
  title,
  body,
  user: user(author),
});
const commentJson = ({ id, body, author }: Issue["comments"][number]): object => ({ id, body, user: user(author) });
const labelsJson = ({ labels }: Issue): Answer => ok(labels.map((name) => ({ name })));
const named = (names: readonly string[]): object[] => names.map((name) => ({ name }));

const checkRunJson = ({ id, commit, name, conclusion, output, appId, suite }: CheckRun): object => ({
  id,
  name,
  conclusion,
  head_sha: commit,
  status: conclusion ? "completed" : "in_progress",
  output: { ...output },
  app: { id: appId },
  check_suite: { id: suite },
});

export const HANDLERS: Record<string, (call: Call) => Answer> = {
  ...LIST_HANDLERS,
  ...SETTINGS_HANDLERS,
  ...GATE_HANDLERS,
  "users/get-authenticated": ({ caller }) => ok({ ...user(caller), user_view_type: "public" }),
  "apps/get-repo-installation"({ caller: { app } }) {
    if (!app || app.isUninstalled) throw new Refusal(404, "Not Found");
    return ok({ id: app.id + 1000, app_id: app.id, permissions: app.permissions });
  },
  "apps/create-installation-access-token"({ caller, named: { installation_id }, mintToken }) {
    if (Number(installation_id) !== (caller.app?.id ?? 0) + 1000 || caller.app?.isUninstalled)
      throw new Refusal(404, "Not Found");
    return created({ token: mintToken(), expires_at: new Date(Date.now() + 3_600_000).toISOString() });
  },
  "repos/get"({ site: { options, owner, isOrganisation, isPrivate, settings }, caller }) {
    const canPush = mayWrite(caller, "contents");
    return ok({
      default_branch: options.branch,
      private: isPrivate,
      owner: { login: owner, type: isOrganisation ? "Organization" : "User" },
      has_issues: settings.hasIssues,
      permissions: { admin: caller.permission === "admin", push: canPush, pull: true },
      // GitHub shows the merge settings only to those who can push.
      ...(canPush && {
        allow_squash_merge: settings.mergeMethods.squash,
        allow_merge_commit: settings.mergeMethods.merge,
        allow_rebase_merge: settings.mergeMethods.rebase,
      }),
    });
  },
  "repos/get-collaborator-permission-level": ({ site, named: { username = "" } }) =>
    ok({ permission: site.accounts.get(username)?.permission ?? "none" }),

  "issues/create"({ site, caller, body }) {
    const issue = site.openIssue(caller, body.title ?? "", body.body ?? "");
    // GitHub silently drops the labels of someone who may not set them.
    if (mayWrite(caller, "issues")) for (const label of body.labels ?? []) site.label(caller, issue, label);
    return created(issueJson(issue));
  },
  "issues/update"(call) {
    const issue = writable(call);
    call.site.edit(call.caller, issue, call.body);
    if (call.body.state) issue.isOpen = call.body.state === "open";
    if (call.body.state === "closed") issue.closedAt = call.site.now();
    return ok(issueJson(issue));
  },
  "issues/add-labels"(call) {
    const issue = writable(call);
    for (const label of call.body.labels ?? []) call.site.label(call.caller, issue, label);
    return labelsJson(issue);
  },
  "issues/remove-label"(call) {
    const [issue, { name = "" }] = [writable(call), call.named];
    if (!issue.labels.includes(name)) throw new Refusal(404, "Label does not exist");
    call.site.label(call.caller, issue, name, false);
    return labelsJson(issue);
  },
  "issues/create-label"({ site, body: { name = "", description = "" } }) {
    if ([...site.labels].some((label) => label.toLowerCase() === name.toLowerCase()))
      throw new Refusal(422, "Validation Failed");
    site.settings.labelDescriptions.set(name, description);
    site.labels.add(name);
    return created({ name });
  },
  "issues/add-blocked-by-dependency"(call) {
    const [issue, id] = [writable(call), Number(call.body.issue_id)];
    if (issue.blockedBy.includes(id)) throw new Refusal(422, "Validation Failed");
    issue.blockedBy.push(id);
    return created(issueJson(call.site.issue(id - ISSUE_ID_OFFSET)));
  },
  "issues/list-comments": ({ site, named: { issue_number } }) => ({
    items: site.issue(Number(issue_number)).comments.map(commentJson),
  }),
  "issues/create-comment"(call) {
    const comment = {
      id: call.site.tick(),
      author: call.caller,
      body: call.body.body ?? "",
      createdAt: call.site.now(),
    };
    writable(call).comments.push(comment);
    return created(commentJson(comment));
  },
  "issues/update-comment": (call) => ok(commentJson(Object.assign(commentOf(call).comment, call.body))),
  "issues/delete-comment"(call) {
    const { issue, comment } = commentOf(call);
    issue.comments = issue.comments.filter((other) => other !== comment);
    return { status: 204 };
  },

  "pulls/create"({ site, caller, body: { title = "", body = "", head = "", base } }) {
    demand(caller, "pull_requests");
    return created(issueJson(site.openPull(caller, title, body, { branch: head, base })));
  },
  "pulls/update"({ site, caller, named: { pull_number }, body }) {
    demand(caller, "pull_requests");
    site.edit(caller, site.pull(Number(pull_number)), body);
    return ok(issueJson(site.pull(Number(pull_number))));
  },
  "pulls/update-branch"({ site, caller, named: { pull_number }, body }) {
    updateBranch(site, caller, site.pull(Number(pull_number)), body.expected_head_sha);
    return { status: 202, body: { message: "Updating pull request branch." } };
  },
  "pulls/merge": ({ site, caller, named: { pull_number }, body }) =>
    ok({ merged: true, sha: merge(site, caller, site.pull(Number(pull_number)), body.sha, body.merge_method) }),

  "repos/create-commit-status"({
    site,
    caller,
    named: { sha = "" },
    body: { context = "default", state = "", description, target_url },
  }) {
    site.postStatus({ commit: sha, context, state, description, targetUrl: target_url, creator: caller });
    return created({ context, state });
  },
  "checks/create"({ site, caller, body: { head_sha = "", name = "", conclusion = null, output } }) {
    demand(caller, "checks");
    return created(
      checkRunJson(site.postCheckRun({ commit: head_sha, name, conclusion, output, appId: caller.app?.id ?? 0 })),
    );
  },
  "checks/list-for-ref": ({ site, named: { ref = "" }, query }) => ({
    items: (query.get("filter") === "all"
      ? site.checkRuns.filter(({ commit }) => commit === ref)
      : site.checkRunsOf(ref)
    ).map(checkRunJson),
    within: "check_runs",
  }),
  "actions/download-job-logs-for-workflow-run": ({ named: { job_id } }) => ({
    status: 302,
    headers: { location: `/logs/${job_id}` },
  }),
  "actions/create-workflow-dispatch"({ site, caller, named: { workflow_id = "" }, body: { inputs = {} } }) {
    demand(caller, "actions");
    if ((site.settings.workflowStates.get(workflow_id) ?? "active") !== "active")
      throw new Refusal(422, "Cannot trigger a 'workflow_dispatch' on a disabled workflow");
    site.dispatches.push({ workflow: workflow_id, inputs });
    return { status: 204 };
  },

  "repos/get-repo-rulesets": (call) => ({ items: rulesets(call).map(({ id, name }) => ({ id, name })) }),
  "repos/get-repo-ruleset": (call) =>
    ok({
      ...rulesetOf(call),
      current_user_can_bypass: canBypass(rulesetOf(call), call.caller) ? "always" : "never",
      ...(!mayWrite(call.caller, "administration") && { bypass_actors: undefined }),
    }),
  "repos/update-repo-ruleset": (call) => ok(Object.assign(rulesetOf(call), allowedRuleset(call))),
  "repos/create-repo-ruleset"(call) {
    const ruleset = { ...allowedRuleset(call), id: call.site.tick() };
    rulesets(call).push(ruleset);
    return created(ruleset);
  },
  "repos/get-branch-rules"(call) {
    rulesets(call);
    return {
      items: rulesetsOn(call.site, call.named.branch ?? "").flatMap(({ id, rules }) =>
        rules.map((rule) => ({ ...rule, ruleset_id: id })),
      ),
    };
  },
  "repos/get-environment": (call) =>
    ok({
      deployment_branch_policy: environmentOf(call).branches
        ? { protected_branches: false, custom_branch_policies: true }
        : null,
    }),
  "repos/create-or-update-environment"({ site, caller, named: { environment_name = "" }, body }) {
    demand(caller, "administration");
    if (body.deployment_branch_policy) demandPaidPlan(site);
    site.environments.set(environment_name, {
      secrets: {},
      ...site.environments.get(environment_name),
      branches: body.deployment_branch_policy && [],
    });
    return ok({ name: environment_name });
  },
  "repos/create-deployment-branch-policy"(call) {
    demand(call.caller, "administration");
    environmentOf(call).branches?.push(call.body.name ?? "");
    return ok(call.body);
  },
  "repos/list-deployment-branch-policies": (call) => ({
    items: named(environmentOf(call).branches ?? []),
    within: "branch_policies",
  }),
  "actions/list-environment-secrets": (call) => secrets(call, environmentOf(call).secrets),
  "actions/list-repo-secrets": (call) => secrets(call, call.site.secrets),
};

function writable({ site, caller, named: { issue_number } }: Call): Issue {
  const issue = site.issue(Number(issue_number));
  demand(caller, issue.pull ? "pull_requests" : "issues");
  return issue;
}

function commentOf({ site, caller, named: { comment_id } }: Call): {
  issue: Issue;
  comment: Issue["comments"][number];
} {
  demand(caller, "issues");
  const [found] = site.issues.flatMap((issue) =>
    issue.comments.filter(({ id }) => id === Number(comment_id)).map((comment) => ({ issue, comment })),
  );
  return orNotFound(found);
}

function rulesets({ site }: Call): Ruleset[] {
  demandPaidPlan(site);
  return site.rulesets;
}

function rulesetOf(call: Call): Ruleset {
  return orNotFound(rulesets(call).find(({ id }) => id === Number(call.named.ruleset_id)));
}

function allowedRuleset({ site, caller, body }: Call): Ruleset {
  demand(caller, "administration");
  const ruleset = body as unknown as Ruleset;
  if (site.options.plan !== "organisation" && ruleset.rules.some(({ type }) => type === "merge_queue"))
    throw new Refusal(422, "Invalid rule 'merge_queue'");
  return ruleset;
}

function environmentOf({ site, named: { environment_name = "" } }: Call): { branches?: string[]; secrets: object } {
  return orNotFound(site.environments.get(environment_name));
}

function secrets({ caller }: Call, values: object): Answer {
  demand(caller, "administration");
  return { items: named(Object.keys(values)), within: "secrets" };
}

function orNotFound<T>(found: T | undefined): T {
  if (found === undefined) throw new Refusal(404, "Not Found");
  return found;
}
