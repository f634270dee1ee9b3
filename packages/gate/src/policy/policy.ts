import { readRuleFiles, sha256 } from "@lane-stack/host";
import { MISNAMED_POLICY_PATH, POLICY_PATH, REVIEWERS_FOLDER } from "@lane-stack/host/layout";
import { assertValid, parseUserText, type Problem } from "@lane-stack/host/user-files";
import type * as z from "zod";
import { toCheck } from "../input/lenient.js";
import { REVIEWERS, type ReviewerName } from "./reviewers.js";
import type { Check } from "../task/task.js";
import { findOwnerTargets } from "./path-classes.js";
import { policySchema } from "./policy-schema.js";

/** The files that a policy is read from. */
export const POLICY_FILES: readonly string[] = [POLICY_PATH, ...REVIEWERS.map(reviewerNotesPath)];

/** Where the policy sets no limit. */
const DEFAULT_ATTEMPTS = { card: 2, issue: 3 };

/** A project's `.agents/lanes.yaml`, parsed: what work must meet before it merges. */
export interface Policy extends Omit<z.output<typeof policySchema>, "checks" | "attempts"> {
  /** Covers the file and the notes to reviewers. Verdicts are bound to it. */
  hash: string;
  checks: readonly Check[];
  /** How often a writer may try a card. */
  attempts: number;
  /** How often a writer may try an issue: `github.rounds`, or else `attempts`. */
  issueAttempts: number;
  /** The project's own words to its reviewers. */
  reviewerNotes: Partial<Record<ReviewerName, string>>;
  /** The files, folders and further links that the owner's files lead to. They are the owner's too. */
  ownerTargets?: readonly string[];
}

/** The policy as `commit` has it, never as a Lane or the working tree does. Throws `InputError` if it is faulty. */
export async function readPolicy(repoRoot: string, commit: string): Promise<Policy> {
  return (await readPolicyWith(repoRoot, commit, [])).policy;
}

/** The policy, and those of some other files of rules that the commit has. */
export async function readPolicyWith(
  repoRoot: string,
  commit: string,
  others: readonly string[],
): Promise<{ policy: Policy; files: Map<string, Buffer> }> {
  const { files, links } = await readRuleFiles(repoRoot, commit, [...POLICY_FILES, MISNAMED_POLICY_PATH, ...others]);
  const { policy, problems } = policyFrom(Object.fromEntries(files));
  assertValid(problems);
  return { policy: { ...policy, ownerTargets: findOwnerTargets(policy, links) }, files };
}

/** The policy that this text of `.agents/lanes.yaml` makes. Throws `InputError` if it is faulty. */
export function parsePolicy(text: string): Policy {
  const { policy, problems } = policyFrom({ [POLICY_PATH]: text });
  assertValid(problems);
  return policy;
}

/** The policy that these contents of `POLICY_FILES` make. It must not be used while there are problems. */
export function policyFrom(files: Partial<Record<string, string | Uint8Array>>): {
  policy: Policy;
  problems: Problem[];
  lineOf(this: void, path: readonly PropertyKey[]): number;
} {
  const readBytes = (path: string): Buffer => Buffer.from(files[path] ?? "");
  const parsed = parseUserText(readBytes(POLICY_PATH).toString(), POLICY_PATH, policySchema, {
    textKeys: ["checks", "setup"],
  });
  const settings = parsed.ok ? parsed.value : policySchema.parse({});
  const notes = REVIEWERS.map(
    (name) => [name, new TextDecoder().decode(readBytes(reviewerNotesPath(name))).trim()] as const,
  );
  const policy: Policy = {
    ...settings,
    hash: sha256(POLICY_FILES.map((path) => sha256(readBytes(path))).join("\n")),
    checks: settings.checks.map(({ paths = [], ...fields }) => ({
      ...toCheck(fields),
      ...(paths.length > 0 && { paths }),
    })),
    attempts: settings.attempts ?? DEFAULT_ATTEMPTS.card,
    issueAttempts: settings.github?.rounds ?? settings.attempts ?? DEFAULT_ATTEMPTS.issue,
    reviewerNotes: Object.fromEntries(notes.filter(([, text]) => text !== "")),
  };
  const problems = parsed.ok ? [] : [...parsed.problems];
  if (files[MISNAMED_POLICY_PATH] !== undefined) {
    problems.push({
      severity: "error",
      file: MISNAMED_POLICY_PATH,
      line: 1,
      message: "This file is not read.",
      remedy: `Rename it to ${POLICY_PATH}.`,
    });
  }
  return { policy, problems, lineOf: parsed.lineOf };
}

function reviewerNotesPath(reviewer: ReviewerName): string {
  return `${REVIEWERS_FOLDER}/${reviewer}.md`;
}
