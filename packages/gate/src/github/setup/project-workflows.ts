// The two workflows that run the project's code. Users may edit them, and from then on they are left alone.
import { sha256 } from "@lane-stack/host";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { KEY_VARIABLES } from "../api/keys.js";
import { PROJECT_CHECK } from "../../policy/github-settings.js";
import { SETUP_NODE, type Step } from "./toolchain.js";
import {
  CAPACITY_SECRET,
  CHECKOUT,
  environment,
  FILES,
  GATE_ENVIRONMENT,
  literal,
  runsOn,
  secret,
  WORK_ENVIRONMENT,
  type WorkflowOptions,
} from "./workflows.js";

/** It also runs on a commit that changes it or the policy, so that a missing tool shows before a lane meets it. */
export function checksWorkflow(options: WorkflowOptions, toolchain: readonly Step[]): string {
  return stamp(`# Runs setup and checks from ${POLICY_PATH}. Add the tools that they need.
name: lanes-checks
on:
  pull_request:
  merge_group:
  push:
    branches: ${JSON.stringify([literal(options.branch)])}
    paths: ${JSON.stringify([POLICY_PATH, FILES.checks])}
permissions: {}
jobs:
  checks:
    name: ${PROJECT_CHECK}
    ${runsOn(options)}
    timeout-minutes: 240 # Each check has its own limit, and after a failure they run several times.
    permissions:
      contents: read
    steps:
${CHECKOUT}
${runWith(toolchain, `${options.program.gate} run-checks`)}
`);
}

/** The job that runs an agent and a pull request's code holds no App's key. The one that holds them runs neither. */
export function workWorkflow(options: WorkflowOptions, toolchain: readonly Step[]): string {
  const { program } = options;
  return stamp(`# Runs one Lane for the gate. Add the agents and tools that it needs.
name: lanes-work
on:
  workflow_dispatch:
    inputs:
      order:
        description: The id of an order that the gate has claimed.
        required: true
        type: string
permissions: {}
concurrency: lanes-work-\${{ inputs.order }}
env:
  LANES_ORDER: \${{ inputs.order }}
jobs:
  work:
    name: work
    ${runsOn(options)}
    timeout-minutes: 120${environment(WORK_ENVIRONMENT, options)}
    permissions: # To read the issues, the pull request, its checks and their logs.
      actions: read
      checks: read
      contents: read
      issues: read
      pull-requests: read
      statuses: read
    steps:
${CHECKOUT}
      - name: Install the sandbox and the agent
        run: |
          sudo apt-get update && sudo apt-get install --yes bubblewrap
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
          npm install --global @anthropic-ai/claude-code@2.1.358
${runWith(toolchain, `${program.github} work "$RUNNER_TEMP/lane"`)}
        env:
          GITHUB_TOKEN: \${{ github.token }}
          ${secret(CAPACITY_SECRET, options)}
          ${secret("LANES_KEYS", options)}
      - uses: actions/upload-artifact@ea165f8d65b6e75b540449e92b4886f43607fa02 # v4.6.2
        if: always()
        with:
          name: lane
          path: \${{ runner.temp }}/lane
          retention-days: 30
  deliver:
    name: deliver
    needs: work
    if: always()
    ${runsOn(options)}
    timeout-minutes: 15${environment(GATE_ENVIRONMENT, options)}
    permissions:
      contents: read
    steps:
${CHECKOUT}
      - uses: actions/download-artifact@634f93cb2916e3fdff6788551b99b062d0335ce0 # v5.0.0
        continue-on-error: true
        with:
          name: lane
          path: \${{ runner.temp }}/lane
      - run: ${program.github} deliver "$RUNNER_TEMP/lane"
        env:
          ${secret(KEY_VARIABLES.gate, options)}
          ${secret(KEY_VARIABLES.lanes, options)}
`);
}

export function isUnedited(text: string): boolean {
  return text === stamp(text.slice(text.indexOf("\n") + 1));
}

function stamp(body: string): string {
  return `# \`lane gate init\` rewrites this file until you edit it. ${sha256(body).slice(0, 12)}\n${body}`;
}

/** The project's Node may be too old for our program, which therefore keeps the runner's. */
function runWith(toolchain: readonly Step[], command: string): string {
  const keptNode = '"$RUNNER_TEMP/node"';
  const steps = toolchain.some((step) => "uses" in step && step.uses === SETUP_NODE)
    ? [
        { run: `ln -sf "$(command -v node)" ${keptNode}` },
        ...toolchain,
        { run: command.replace("node", `exec ${keptNode}`) },
      ]
    : [...toolchain, { run: command }];
  return steps.map(writeStep).join("\n");
}

function writeStep(step: Step): string {
  if ("run" in step) return `      - run: ${step.run}`;
  const inputs = Object.entries(step.with).map(([name, value]) => `          ${name}: ${JSON.stringify(value)}`);
  return [`      - uses: ${step.uses}`, "        with:", ...inputs].join("\n");
}
