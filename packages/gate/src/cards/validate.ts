import { existsSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import {
  CONVENTION_FILES,
  InputError,
  isFolder,
  listFiles,
  readRuleFiles,
  RefusalError,
  userHome,
} from "@lane-stack/host";
import { MISNAMED_POLICY_PATH, POLICY_PATH, PROJECT_FOLDER } from "@lane-stack/host/layout";
import type { Problem } from "@lane-stack/host/user-files";
import { listSkills } from "../context/skills.js";
import { type Policy, POLICY_FILES, policyFrom } from "../policy/policy.js";
import { matchesAny } from "../scope/patterns.js";
import { auditCard, type AuditSetting } from "./audit-card.js";
import { listOutsidePaths } from "./audit-checks.js";
import { auditProjectChecks } from "./cannot-fail.js";
import type { CardReading } from "./read-card.js";
import { openRunFolder, type RunFolder } from "./run-folder.js";

export interface Validation {
  runs: RunFolder[];
  /** The policy's, then each run's. */
  problems: Problem[];
}

type OwnFiles = ReturnType<typeof policyFrom> & { edited?: string; folders: Array<ReturnType<typeof openRunFolder>> };

/** Every problem in these run folders and in the policy as the user is editing it, for work that starts from `base`. */
export async function validateRuns(
  repoRoot: string,
  base: string,
  dirs: readonly string[],
  env: NodeJS.ProcessEnv = process.env,
): Promise<Validation> {
  const read = (path: string): string | undefined =>
    existsSync(join(repoRoot, path)) && statSync(join(repoRoot, path)).isFile()
      ? readFileSync(join(repoRoot, path), "utf8")
      : undefined;
  const readOwnFiles = async (): Promise<OwnFiles> => {
    const edited = read(POLICY_PATH);
    return {
      edited,
      ...policyFrom({ [POLICY_PATH]: edited, [MISNAMED_POLICY_PATH]: read(MISNAMED_POLICY_PATH) }),
      folders: dirs.map((dir) => openRunFolder(dir, repoRoot)),
    };
  };
  // Git starts first, and answers while the cards are parsed.
  const [committed, listing, { edited, policy, problems, lineOf, folders }] = await Promise.all([
    readRuleFiles(repoRoot, base, POLICY_FILES, PROJECT_FOLDER).catch((error: unknown) => {
      if (error instanceof InputError) return error;
      throw error;
    }),
    listFiles(repoRoot, base, { folders: true }),
    readOwnFiles(),
  ]);
  const sameLineEnds = (text?: string): string | undefined => text?.replaceAll("\r\n", "\n");
  if (committed instanceof InputError) {
    problems.push({
      severity: "error",
      file: POLICY_PATH,
      line: 1,
      message: committed.message,
      remedy: "No run starts until then.",
    });
  } else if (sameLineEnds(edited) !== sameLineEnds(committed.files.get(POLICY_PATH)?.toString())) {
    const message = "Runs read the policy from the base branch, where it differs from this file.";
    problems.push({ severity: "warning", file: POLICY_PATH, line: 1, message, remedy: "Commit it there." });
  }
  for (const { index, ...words } of auditProjectChecks(policy)) {
    problems.push({ severity: "warning", file: POLICY_PATH, line: lineOf(["checks", index]), ...words });
  }
  const inBase = new Set(listing);
  let skills: Map<string, string> | undefined;
  const setting: AuditSetting = {
    root: repoRoot,
    policy,
    committed: inBase,
    isOnlyHere: (path) =>
      path !== "." && !inBase.has(path) && existsSync(join(repoRoot, path)) && !isProvided(path, policy, inBase),
    isFolder: (path) => isFolder(join(repoRoot, path)),
    listSkills: () => (skills ??= listSkills({ root: repoRoot, env })),
  };
  for (const file of dirs.length > 0 ? CONVENTION_FILES.filter(setting.isOnlyHere) : []) {
    const message = "These conventions are not committed on the base branch, so no writer or reviewer gets them.";
    problems.push({
      severity: "warning",
      file,
      line: 1,
      message,
      remedy: `Commit the file, or list it under copy in ${POLICY_PATH}.`,
    });
  }
  const cards = folders.flatMap(({ cards }) => cards);
  for (const { task, report } of cards) if (task) auditCard(task, setting, report);
  await auditOutsidePaths(cards, repoRoot, env);
  const runs = folders.map((folder) => folder.close());
  return { runs, problems: [...problems, ...runs.flatMap((run) => run.problems)] };
}

/** By `copy`, or from inside a submodule or a linked folder, whose contents git does not list. */
function isProvided(path: string, { copy }: Policy, inBase: ReadonlySet<string>): boolean {
  let folder = posix.dirname(path);
  while (folder !== "." && folder !== "/" && !inBase.has(folder)) folder = posix.dirname(folder);
  const isOpaque = inBase.has(folder) && ![...inBase].some((listed) => listed.startsWith(`${folder}/`));
  return isOpaque || matchesAny(copy, path);
}

/** Few checks name a path outside the checkout, so the sandbox's rules are worked out only for those. */
async function auditOutsidePaths(cards: readonly CardReading[], root: string, env: NodeJS.ProcessEnv): Promise<void> {
  const named = cards.flatMap(({ task, report }) =>
    (task?.checks ?? []).flatMap((check, index) =>
      [...listOutsidePaths(check, root, userHome(env))].map(([word, path]) => ({ word, path, index, report })),
    ),
  );
  if (named.length === 0) return;
  const hidden = await findHidden([...new Set(named.map(({ path }) => path))], root, env);
  for (const { word, path, index, report } of named) {
    if (hidden.includes(path)) report("warning", ["verification", index], ...describeHidden(word));
  }
}

function describeHidden(word: string): [message: string, remedy: string] {
  const remedy = "Commit the file, or list it under expose in your own lanes.yaml and name it by its full path.";
  return [`This check needs ${word}, which the sandbox hides.`, remedy];
}

async function findHidden(paths: string[], root: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const { listHiddenPaths } = await import("@lane-stack/lane-dispatch");
  return listHiddenPaths(paths, root, env).catch((error: unknown) => {
    // `lane doctor` reports what is wrong with the user's own settings.
    if (error instanceof InputError || error instanceof RefusalError) return [];
    throw error;
  });
}
