import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { auditProjectChecks, parsePolicy } from "@lane-stack/gate";
import { defaultBranch, openRepository, readRuleFiles } from "@lane-stack/host";
import { POLICY_PATH, PROJECT_FOLDER } from "@lane-stack/host/layout";
import { detectChecks } from "@lane-stack/host/manifests";
import { type Finding, ok, warning } from "./finding.js";

/** Whether the project's config is there, is valid, names a check, and is on the branch that runs read it from. */
export async function examineProject(root: string | undefined): Promise<Finding[]> {
  if (!root) return [warning("project", "this is no git repository", "In your project, run: lane doctor --apply .")];
  const repository = await openRepository(root);
  const file = join(root, POLICY_PATH);
  if (!existsSync(file))
    return [
      warning(
        "project",
        `there is no ${POLICY_PATH}, so only the cards' own checks guard main`,
        "Run: lane doctor --apply .",
      ),
    ];

  const text = readFileSync(file, "utf8");
  const policy = parsePolicy(text);
  const checks = policy.checks.map(({ command }) => command).join("; ");
  const findings = [
    checks
      ? ok("project", `checks: ${checks}`)
      : warning(
          "project",
          "it names no checks, so only the cards' own guard main",
          `Add them to ${POLICY_PATH}, as in: checks: [${detectChecks(root).join(", ") || "make test"}]`,
        ),
    ...auditProjectChecks(policy).map(({ message, remedy }) => warning("project", message.replace(/\.$/, ""), remedy)),
  ];

  const branch = await defaultBranch(repository);
  const { files } = await readRuleFiles(root, branch, [POLICY_PATH], PROJECT_FOLDER);
  const committed = files.get(POLICY_PATH)?.toString();
  if (committed?.replaceAll("\r\n", "\n") === text.replaceAll("\r\n", "\n")) return findings;
  const remedy =
    repository.branch === branch
      ? "Commit it: lane doctor --apply --commit"
      : `Commit it, and merge that into ${branch}.`;
  return [
    ...findings,
    warning(
      "project",
      `${POLICY_PATH} is not as it is on ${branch}, where runs read it; they refuse while it is uncommitted`,
      remedy,
    ),
  ];
}
