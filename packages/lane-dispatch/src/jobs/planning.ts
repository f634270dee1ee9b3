import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { estimateTokens, InputError, paragraphs, unlessMissing } from "@lane-stack/host";
import { type CapacityPlan, passesWithTime, type RuledOut, soonestRefill } from "../capacity/capacity.js";
import { describePlan } from "../capacity/describe-plan.js";
import { planJob } from "../capacity/plan-job.js";
import type { UserContext } from "../config/user-context.js";
import { type AnswerCheck, answerInstructions, compileAnswerCheck } from "./answer.js";
import type { JobExhausted, JobRefused, JobSpec } from "./types.js";

export interface PlannedJob {
  plan: CapacityPlan;
  /** The plan as it stands now, under the same spend rule. */
  replan(this: void): Promise<CapacityPlan>;
  inputTokens: number;
  checkAnswer: AnswerCheck | undefined;
}

/** Text beyond this size fits no window, and is counted by its length without being read. */
const MAX_READ_BYTES = 16 * 2 ** 20;
const BYTES_PER_TOKEN = 3;

/** Ranks the capacity for a job whose files lie under `root`. Nothing is launched, reserved or recorded. */
export async function planSpec(spec: JobSpec, owner: UserContext, root: string): Promise<PlannedJob> {
  if (!spec.brief.trim()) throw new InputError("The brief is empty. Say what the Lane should do.");
  const { role, model, avoidModels, files = [] } = spec;
  const { config, env } = owner;
  if (!owner.isFromFile && !Object.hasOwn(config.roles, role)) {
    throw new InputError(`config.roles has no role "${role}". Add it, with the capacity that it may use.`);
  }
  const inputTokens = files.reduce(
    (total, file) => total + tokensInFile(resolve(root, file)),
    estimateTokens(wholeBrief(spec)),
  );
  const maySpend = spec.maySpend?.includes("metered") ? "metered" : undefined;
  const replan = (): Promise<CapacityPlan> => planJob(config, { role, model, avoidModels, maySpend, inputTokens }, env);
  const plan = await replan();
  const checkAnswer = spec.answerSchema && mayRun(plan) ? await compileAnswerCheck(spec.answerSchema) : undefined;
  return { plan, replan, inputTokens, checkAnswer };
}

/** Whether a job has capacity, or will as soon as a source answers again. */
export function mayRun({ choices, ruledOut }: CapacityPlan): boolean {
  return choices.length > 0 || ruledOut.some(({ kind }) => kind === "outage");
}

/** What a Lane with no earlier session is told. */
export function wholeBrief({ brief, resume, answerSchema }: JobSpec): string {
  const followUp = !resume?.briefSuffices && resume?.followUp;
  return paragraphs([brief, followUp, answerSchema && answerInstructions(answerSchema)]);
}

/** How a job ends when it can use none of the plan. `failed` is the capacity that failed it on the way. */
export function noCapacity(plan: CapacityPlan, failed: readonly RuledOut[] = []): JobExhausted | JobRefused {
  const coolingDown = plan.choices.flatMap(({ capacity: { name }, rest }) => (rest ? { name, ...rest } : []));
  // The job's own account comes first, but the plan knows when a cooldown ends.
  const byName = new Map<string, RuledOut>();
  for (const each of [...plan.ruledOut, ...coolingDown, ...failed]) {
    byName.set(each.name, { retryAt: byName.get(each.name)?.retryAt, ...each });
  }
  const ruledOut = [...byName.values()];
  const refillsAt = soonestRefill(ruledOut);
  const message = describePlan({ ...plan, choices: [], ruledOut, refillsAt });
  const reasons = ruledOut.map(({ name, kind, reason }) => ({ capacity: name, kind, reason }));
  const passing = ruledOut.filter(passesWithTime);
  if (passing.length === 0) return { status: "refused", message, reasons };
  const [retryAt] = passing.flatMap((each) => each.retryAt ?? each.refillsAt ?? []).sort();
  return { status: "exhausted", message, reasons, refillsAt, retryAt };
}

function tokensInFile(path: string): number {
  const stats = unlessMissing(() => statSync(path));
  if (!stats?.isFile()) return 0;
  return stats.size > MAX_READ_BYTES
    ? Math.ceil(stats.size / BYTES_PER_TOKEN)
    : estimateTokens(readFileSync(path, "utf8"));
}
