import { basename } from "node:path";
import { InputError, RefusalError } from "@lane-stack/host";
import { STATE_BRANCH } from "@lane-stack/host/layout";
import { unless } from "../api/client.js";
import { appClient, userClient } from "../api/identity.js";
import { KEY_VARIABLES } from "../api/keys.js";
import { readOverview } from "../api/read-overview.js";
import { type GateOptions, openCheckout, type Remote } from "../api/remote.js";
import { PROJECT_CHECK } from "../../policy/github-settings.js";
import { GATE_STATUS } from "../contract/names.js";
import { accountSettings, readApp } from "./apps.js";
import { otherRules } from "./can-merge.js";
import { deleteLabel, readLabels } from "./labels.js";
import { planFileRemoval } from "./plan-files.js";
import { filesAtCommit, isWorkflow } from "./project-files.js";
import { findProposal, PROPOSALS, type Proposal, propose } from "./propose.js";
import { nameRuleSource, requiredChecks } from "./read-rules.js";
import { listRulesets, RULESETS_ROUTE } from "./rulesets.js";
import { deleteSecret, ENVIRONMENT_ROUTE, listSecrets, readEnvironment } from "./secrets.js";
import { known, type Survey, surveyRepository } from "./survey.js";
import { FILES, GATE_ENVIRONMENT, WORK_ENVIRONMENT } from "./workflows.js";

interface RemovalStep {
  /** As in: delete the ruleset "lanes gate". */
  what: string;
  run(this: void): Promise<unknown>;
}

export interface Removal {
  remote: Remote;
  /** In the order in which they must run. */
  steps: RemovalStep[];
  /** What stays, and why. */
  stays: string[];
  /** Once the steps have run: the pull request that deletes the files. */
  proposal(this: void): Proposal | undefined;
}

const OUR_SECRETS: readonly string[] = Object.values(KEY_VARIABLES);

/** Finds what `init` has added. It changes nothing. What is gone already is left out, so a removal can be run again. */
export async function planRemoval(place: GateOptions): Promise<Removal> {
  const checkout = await openCheckout(place);
  const client = await userClient(checkout);
  if (!client) throw new InputError("This needs an administrator's token. Run `gh auth login`, or set GH_TOKEN.");
  const remote = { ...checkout, client };
  const [survey, overview] = await Promise.all([surveyRepository(remote), readOverview(client)]);
  if (!survey.isAdmin) throw new RefusalError(`Only an administrator of ${remote.name} can take the gate off.`);
  const step = (what: string, route: string, parameters: object): RemovalStep => ({
    what,
    run: () => client.send(route, parameters).catch(unless(404)),
  });

  const rulesets = survey.isFreePrivate ? [] : await listRulesets(client);
  const unmerged = await findProposal(remote, overview, PROPOSALS.setUp);
  const open = await findProposal(remote, overview, PROPOSALS.removal);
  const files = planFileRemoval(await filesAtCommit(remote.repository.root, survey.base));
  const running = files
    .map(({ path }) => path)
    .filter((path) => isWorkflow(path) && path !== FILES.checks && !known(survey.disabledWorkflows).includes(path));
  const { ours } = await readLabels(client);
  const secrets = await planSecrets(remote, survey);
  const branches = [survey.stateCommit && STATE_BRANCH].filter((name) => typeof name === "string");

  let proposal = open;
  const listed = files.map(
    ({ path, action }) => `\n  ${action === "delete" ? "delete" : "take our lines out of"} ${path}`,
  );
  const steps: Array<RemovalStep | false | undefined> = [
    // Workflows first: with no ruleset to stop it, a gate that still ran could merge what is behind.
    ...running.map((path) =>
      step(`disable ${path}`, "PUT /repos/{owner}/{repo}/actions/workflows/{workflow_id}/disable", {
        workflow_id: basename(path),
      }),
    ),
    ...rulesets.map(({ id, name }) =>
      step(`delete the ruleset "${name}"`, `DELETE ${RULESETS_ROUTE}/{ruleset_id}`, { ruleset_id: id }),
    ),
    ...secrets.steps,
    ours.length > 0 && {
      what: `delete the labels ${ours.join(", ")}, also from the issues that have them`,
      async run() {
        for (const name of ours) await deleteLabel(client, name);
      },
    },
    ...branches.map((name) =>
      step(`delete the branch ${name}`, "DELETE /repos/{owner}/{repo}/git/refs/{ref}", { ref: `heads/${name}` }),
    ),
    unmerged &&
      step(`close the set-up's pull request #${unmerged.number}`, "PATCH /repos/{owner}/{repo}/issues/{issue_number}", {
        issue_number: unmerged.number,
        state: "closed",
      }),
    files.length > 0 &&
      !open && {
        what: `open a pull request to${listed.join("")}`,
        async run() {
          proposal = await propose(remote, PROPOSALS.removal, {
            ...survey,
            open,
            files,
            pusher: await choosePusher(remote),
          });
        },
      },
  ];
  return {
    remote,
    steps: steps.filter((one) => typeof one === "object"),
    stays: [
      ...findRequirements(survey),
      ...secrets.stays,
      "Issues, comments, pull requests and the Lanes' branches.",
      `The Apps and their keys, which a later \`lane gate init\` uses again. Only you can delete an App: ${accountSettings(remote, survey.isOrganisation)}/apps`,
    ],
    proposal: () => proposal,
  };
}

/** An environment goes only if it holds nothing of the user's. */
async function planSecrets({ client }: Remote, survey: Survey): Promise<{ steps: RemovalStep[]; stays: string[] }> {
  const steps: RemovalStep[] = [];
  const stays: string[] = [];
  for (const store of survey.isFreePrivate ? [undefined] : [undefined, GATE_ENVIRONMENT, WORK_ENVIRONMENT]) {
    const environment = store && (await readEnvironment(client, store));
    const names = await listSecrets(client, store);
    for (const name of names.filter((one) => OUR_SECRETS.includes(one)))
      steps.push({ what: `delete the secret ${name}`, run: () => deleteSecret(client, store, name) });
    if (!environment) continue;
    const run = (): Promise<void> => client.send(`DELETE ${ENVIRONMENT_ROUTE}`, { environment_name: store });
    if (environment.isCustomised || names.some((name) => !OUR_SECRETS.includes(name)))
      stays.push(`The environment ${store}, which holds secrets or rules of yours.`);
    else steps.push({ what: `delete the environment ${store}`, run });
  }
  return { steps, stays };
}

function findRequirements(survey: Survey): string[] {
  return otherRules(survey).flatMap((rule) =>
    requiredChecks([rule])
      .filter(({ context }) => context === GATE_STATUS || context === PROJECT_CHECK)
      .map(({ context }) => `${context} in ${nameRuleSource(rule)}. Take it out, or nothing will merge.`),
  );
}

async function choosePusher(remote: Remote): Promise<Remote> {
  const named = remote.apps.gate_app;
  const app = named && (await readApp(remote, "gate", named.id).catch(unless(401)));
  return app?.state === "installed" ? { ...remote, client: appClient("gate", { id: app.id }, remote) } : remote;
}
