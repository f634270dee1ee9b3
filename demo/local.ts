import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRepository, laneUser, type SampleRepository, startModelServer } from "@lane-stack/test-fixtures";
import { sandboxWorks, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { CARDS, OBJECTIVES, PROJECT, SLUG } from "./sample-project.js";
import { scriptedWriter } from "./scripted-writer.js";

/** Ships three cards to the main branch of a sample project, and leaves that project to be looked at. */
export async function localDemo(): Promise<void> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "lane-demo-")));
  const project = createRepository(join(root, "notes"), PROJECT);
  project.write(CARDS);
  const model = await startModelServer(scriptedWriter());
  const user = laneUser(root, { LANE_HOME: join(root, "home/.agents"), DEMO_KEY: "made-up-key" });
  writeLanesConfig(user.laneHome, {
    capacity: [
      {
        name: "scripted",
        agent: "claude",
        model: "scripted-model",
        base_url: model.url,
        key_env: "DEMO_KEY",
        cost: "free",
        context: 200_000,
      },
    ],
    roles: { implement: { use: ["scripted"] } },
  });

  console.log(`
Lane Stack demo

The model is SCRIPTED: a server on this machine plays back fixed replies, with two mistakes put in on purpose.
All else is real: the conveyor, Claude Code, git and the checks. It needs no account and spends nothing.

Project:    ${project.path}
LANE_HOME:  ${user.laneHome} (the demo's own; yours is not touched)
Sandbox:    ${sandboxWorks ? "on" : "none works on this machine, so the demo set `sandbox: off` in its own lanes.yaml"}

Cards:
${Object.entries(OBJECTIVES)
  .map(([id, objective]) => `  ${id}  ${objective}`)
  .join("\n")}

$ lane run ${SLUG} --merge`);

  const run = user.lane(project.path, "run", SLUG, "--merge");
  for (const stream of [run.stdout, run.stderr]) stream.on("data", (bytes: Buffer) => process.stdout.write(bytes));
  const { exitCode } = await run;
  await model.close();
  if (exitCode !== 0) throw new Error(`The demo's run failed. Its files are in ${root}.`);

  console.log(`
Receipts, in .agents/runs/${SLUG}/artifacts/<id>/acceptance.json:
${Object.keys(OBJECTIVES)
  .map((id) => describeReceipt(project, id))
  .join("\n")}

$ git log --oneline main
${project.git("log", "--oneline", "main")}

$ node src/cli.js milk
${execFileSync(process.execPath, ["src/cli.js", "milk"], { cwd: project.path, encoding: "utf8" })}
To do the same in your own repository, with a real model:
  1. Here:   ./install.sh
  2. There:  lane doctor --apply .     finds your agents and your project's checks
  3. Then:   lane pm                   say what you want; it writes the cards, runs them and merges
     or write cards like the demo's in .agents/runs/<slug>/tasks/, and:  lane run <slug> --merge`);
}

function describeReceipt(project: SampleRepository, id: string): string {
  const file = join(project.path, ".agents/runs", SLUG, "artifacts", id, "acceptance.json");
  const receipt = JSON.parse(readFileSync(file, "utf8")) as {
    attempt: number;
    owns_check: string;
    verification: string;
    tree: string;
  };
  return `  ${id}  attempt ${receipt.attempt}, paths ${receipt.owns_check}, checks ${receipt.verification}, tree ${receipt.tree.slice(0, 12)}`;
}
