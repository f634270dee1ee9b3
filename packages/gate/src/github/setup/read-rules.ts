import * as z from "zod";
import { type Client, GitHubError } from "../api/client.js";

/** One rule on a branch, from a ruleset or from classic protection. */
export interface BranchRule {
  type: string;
  parameters: z.output<typeof parametersSchema>;
  /** The ruleset's name. Undefined for classic protection. */
  ruleset: string | undefined;
  /** Undefined where GitHub does not show them to the caller. */
  bypassers: Bypasser[] | undefined;
}

const bypasser = z.object({ actor_type: z.string(), actor_id: z.number().nullish() });
type Bypasser = z.output<typeof bypasser>;

const parametersSchema = z.object({
  strict_required_status_checks_policy: z.boolean().optional(),
  grouping_strategy: z.string().optional(),
  required_status_checks: z.array(z.object({ context: z.string(), integration_id: z.number().nullish() })).optional(),
  required_approving_review_count: z.number().optional(),
  require_last_push_approval: z.boolean().optional(),
  require_code_owner_review: z.boolean().optional(),
  allowed_merge_methods: z.array(z.string()).optional(),
});
const ruleSchema = z.object({ type: z.string(), ruleset_id: z.number(), parameters: parametersSchema.default({}) });
const rulesetSchema = z.object({ name: z.string(), bypass_actors: z.array(bypasser).optional() });

const apps = z.object({ apps: z.array(z.object({ id: z.number() })).default([]) });
const setting = z.object({ enabled: z.boolean() }).optional();
const protectionSchema = z.object({
  required_status_checks: z
    .object({
      strict: z.boolean().optional(),
      checks: z.array(z.object({ context: z.string(), app_id: z.number().nullable() })),
    })
    .optional(),
  required_pull_request_reviews: z
    .object({
      required_approving_review_count: z.number().optional(),
      require_last_push_approval: z.boolean().optional(),
      require_code_owner_reviews: z.boolean().optional(),
      bypass_pull_request_allowances: apps.optional(),
    })
    .optional(),
  restrictions: apps.optional(),
  required_signatures: setting,
  lock_branch: setting,
});

/** Gives the rules in force on a branch, the organisation's included. Each ruleset is read once. */
export function rulesetReader(client: Client): (branch: string) => Promise<BranchRule[]> {
  const rulesets = new Map<number, Promise<z.output<typeof rulesetSchema>>>();
  return async (branch) => {
    const rules = await client.list("GET /repos/{owner}/{repo}/rules/branches/{branch}", { branch }, ruleSchema);
    return Promise.all(
      rules.map(async ({ ruleset_id, ...rule }) => {
        const asked =
          rulesets.get(ruleset_id) ??
          client.read("GET /repos/{owner}/{repo}/rulesets/{ruleset_id}", { ruleset_id }, rulesetSchema);
        rulesets.set(ruleset_id, asked);
        const { name, bypass_actors } = await asked;
        return { ...rule, ruleset: name, bypassers: bypass_actors };
      }),
    );
  };
}

/** Classic protection, in the words of a ruleset. GitHub answers 404 both where there is none and to all but administrators. */
export async function readClassicRules(client: Client, branch: string): Promise<BranchRule[]> {
  const protection = await client
    .read("GET /repos/{owner}/{repo}/branches/{branch}/protection", { branch }, protectionSchema)
    .catch((error: unknown) => {
      if (!(error instanceof GitHubError) || ![403, 404].includes(error.status ?? 0)) throw error;
      if (/not protected|has been disabled/i.test(error.message)) return undefined;
      throw new GitHubError("GitHub shows branch protection only to an administrator. Run this as one.");
    });
  if (!protection) return [];
  const { required_status_checks: checks, required_pull_request_reviews: reviews, restrictions } = protection;
  const rule = (type: string, parameters = {}, exempt?: z.output<typeof apps>): BranchRule => ({
    type,
    parameters,
    ruleset: undefined,
    bypassers: exempt?.apps.map(({ id }) => ({ actor_type: "Integration", actor_id: id })) ?? [],
  });
  return [
    checks &&
      rule("required_status_checks", {
        strict_required_status_checks_policy: checks.strict,
        // -1 stands for any source.
        required_status_checks: checks.checks.map(({ context, app_id }) => ({
          context,
          integration_id: app_id === -1 ? null : app_id,
        })),
      }),
    reviews &&
      rule(
        "pull_request",
        { ...reviews, require_code_owner_review: reviews.require_code_owner_reviews },
        reviews.bypass_pull_request_allowances,
      ),
    restrictions && rule("update", {}, restrictions),
    protection.lock_branch?.enabled && rule("lock"),
    protection.required_signatures?.enabled && rule("required_signatures"),
  ].filter((one) => typeof one === "object");
}

export function requiredChecks(
  rules: readonly BranchRule[],
): Array<{ context: string; integration_id?: number | null }> {
  return rules.flatMap(({ parameters }) => parameters.required_status_checks ?? []);
}

export function letsPass({ bypassers }: BranchRule, appId: number | undefined): boolean {
  return bypassers?.some(({ actor_type, actor_id }) => actor_type === "Integration" && actor_id === appId) ?? false;
}

/** As in: Change it in the ruleset "main". */
export function nameRuleSource({ ruleset }: BranchRule): string {
  return ruleset === undefined ? "the branch protection rule" : `the ruleset "${ruleset}"`;
}
