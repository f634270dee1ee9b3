import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, RefusalError } from "@lane-stack/host";
import { appClient } from "../api/identity.js";
import { readKey } from "../api/keys.js";
import { GATE_STATUS } from "../contract/names.js";
import { provideApp, ROLES } from "./apps.js";
import type { Guide } from "./guide.js";
import { createLabels } from "./labels.js";
import type { Online, SetUpPlan } from "./plan.js";
import { findBlockers, type Preview, planSecrets } from "./preview.js";
import { PROPOSALS, type Proposal, propose } from "./propose.js";
import { requiredChecks } from "./read-rules.js";
import { applyRulesets } from "./rulesets.js";
import { limitEnvironment, listSecrets, setSecret } from "./secrets.js";
import { GATE_ENVIRONMENT, WORK_ENVIRONMENT } from "./workflows.js";

export interface Applied {
  plan: SetUpPlan;
  /** Whether all is done. Until the files are on the default branch, the rulesets would keep them out. */
  isFinished: boolean;
  /** The pull request that waits to be merged. */
  proposal: Proposal | undefined;
}

export function writeToCheckout({ root, files }: SetUpPlan): void {
  for (const { path, content } of files.filter(({ action }) => action !== "keep")) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    if (content) writeFileSync(join(root, path), content);
    else rmSync(join(root, path));
  }
}

/** Goes as far as it can. Each step first looks at what is there, so after any interruption it can be run again. */
export async function applySetUp(
  first: SetUpPlan,
  preview: Preview,
  replan: () => Promise<SetUpPlan>,
  guide: Guide,
): Promise<Applied> {
  const { remote, survey } = demandReady(first);
  const missing = ROLES.filter((role) => (first.apps[role]?.state ?? "not-installed") === "not-installed");
  for (const role of missing) await provideApp(remote, role, first.apps[role], survey.isOrganisation, guide);
  const plan = missing.length > 0 ? await replan() : first;
  const online = demandReady(plan);
  const { client } = remote;
  const { byPull, files, apps, settings } = plan;
  const isOnBase = online.gateOnBase === settings.gate_app?.id;

  if (!byPull) writeToCheckout(plan);
  await createLabels(client, preview.labels);
  // Before the files, whose arrival starts the gate's first run.
  await provideSecrets(plan, online, isOnBase);
  for (const path of preview.enables)
    await client.send("PUT /repos/{owner}/{repo}/actions/workflows/{workflow_id}/enable", {
      workflow_id: basename(path),
    });
  if (byPull && (byPull.open || files.some(({ action }) => action !== "keep"))) {
    const asGate = apps.gate?.state === "installed" && appClient("gate", settings.gate_app, remote);
    const request = { ...online.survey, open: byPull.open, files, pusher: { ...remote, client: asGate || client } };
    return { plan, isFinished: false, proposal: await propose(remote, PROPOSALS.setUp, request) };
  }
  if (isOnBase && plan.rulesets.length > 0) await applyRulesets(client, plan.rulesets);
  return { plan, isFinished: isOnBase, proposal: undefined };
}

function demandReady(plan: SetUpPlan): Online {
  const { online } = plan;
  if (!online) throw new InputError("The set-up needs an administrator's token. Run `gh auth login`, or set GH_TOKEN.");
  if (!online.survey.isAdmin)
    throw new RefusalError(`Only an administrator of ${online.remote.name} can set up the gate. Ask one to run this.`);
  const blockers = findBlockers(plan);
  if (blockers.length > 0)
    throw new RefusalError(
      [
        `The set-up stopped, because nothing could merge into ${online.survey.branch} under its rulesets.`,
        ...blockers,
      ].join("\n"),
    );
  return online;
}

/** A secret that is there stays, unless it is from before the default branch named this gate App. */
async function provideSecrets(plan: SetUpPlan, { remote, survey }: Online, isOnBase: boolean): Promise<void> {
  const { client, env } = remote;
  const isLimited = survey.isFreePrivate || (await limitEnvironment(client, GATE_ENVIRONMENT, survey.branch));
  if (!survey.isFreePrivate) await limitEnvironment(client, WORK_ENVIRONMENT, survey.branch);
  const pinned = requiredChecks(survey.rules).find(({ context }) => context === GATE_STATUS)?.integration_id;
  const isNewApp = isOnBase && !survey.isFreePrivate && pinned !== plan.settings.gate_app?.id;
  for (const { role, id, name, store } of planSecrets(plan)) {
    if (!id || (!isNewApp && (await listSecrets(client, store)).includes(name))) continue;
    if (!isLimited)
      throw new RefusalError(
        `${name} was not set, because other branches than ${survey.branch} can use the environment ${store}. Limit it under Settings > Environments, then run this again.`,
      );
    await setSecret(client, store, name, readKey(role, id, env).export({ type: "pkcs1", format: "pem" }).toString());
  }
}
