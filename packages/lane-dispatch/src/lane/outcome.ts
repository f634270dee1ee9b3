import { redact } from "@lane-stack/host";
import { LATEST_SESSION } from "../agents/adapter.js";
import type { Failure, FailureKind } from "../agents/failure.js";
import { ADAPTERS } from "../agents/adapters/registry.js";
import type { Transcript } from "../agents/transcript.js";
import { combineUsage, type MeteredUsage } from "../agents/usage.js";
import { type Capacity, isMetered, type RuledOut } from "../capacity/capacity.js";
import { computeCost, isPriced } from "../capacity/cost.js";
import type { LaneEnding, LaneJob, LaneOutcome } from "./lane.js";
import type { Patience } from "../relay/patience.js";
import type { Meter } from "../relay/meter.js";

/** Failures of the capacity. After the others, another model would get the same brief to the same end. */
const RULES_OUT: Partial<Record<FailureKind, RuledOut["kind"]>> = {
  exhausted: "exhausted",
  "rate-limited": "exhausted",
  outage: "outage",
  rejected: "unavailable",
  unexplained: "unavailable",
  budget: "budget",
  "spend-rule": "not-allowed",
};

interface EndedLane {
  capacity: Capacity;
  job: LaneJob;
  transcript: Transcript;
  patience: Patience;
  meter: Meter | undefined;
  /** Why we stopped the agent, if we did. */
  stopped: Failure | undefined;
  end: LaneEnding;
  secrets: readonly string[];
}

interface LaneConclusion {
  outcome: LaneOutcome;
  /** What puts the capacity on a cooldown, hard or soft. */
  capacityFailure: Failure | undefined;
}

/** Weighs what the relay saw, what the agent said and how it ended. */
export function concludeRun(run: EndedLane): LaneConclusion {
  const { capacity, transcript, meter, secrets } = run;
  const denial = findDenial(run);
  const cause = run.stopped ?? findCause(run) ?? denial;
  const { hasReply } = run.patience;
  const found = cause && { ...cause, message: redact(cause.message, secrets) };
  // The last reply can be the one that uses an allowance up. The work is then done, and only the next job is affected.
  const wasLastCallLost = meter !== undefined && run.patience.trouble?.kind === "outage";
  const isDone = transcript.hasSucceeded && !denial && !wasLastCallLost && found?.kind !== "spend-rule";
  const failure = isDone ? undefined : found;
  // Before the model's first reply nothing can be the work's fault. Of a `command` we do not know when that is.
  const neverStarted = failure?.kind === "crash" && !hasReply && capacity.agent !== "command" && !run.end.stopped;
  const kind = neverStarted ? "unavailable" : failure && RULES_OUT[failure.kind];

  const usage = meter?.usage ?? reportedUsage(run);
  const costUsd = usage && isPriced(capacity.price) ? computeCost(usage, capacity.price) : undefined;
  const sessionId = transcript.session ?? run.job.resume?.id ?? nameUnnamedSession(run);
  const isRemembered = found?.kind === "exhausted" || (kind !== undefined && kind !== "budget");
  return {
    outcome: {
      text: transcript.answer,
      session: sessionId ? { id: sessionId, usage: transcript.usage ?? run.job.resume?.usage } : undefined,
      servedModels: [...(meter ?? transcript).models],
      usage,
      costUsd: isMetered(capacity) ? (meter?.isEstimate ? undefined : costUsd) : 0,
      hasReply,
      failure,
      ruledOut: kind && failure && { name: capacity.name, kind, reason: failure.message, refillsAt: failure.refillsAt },
    },
    capacityFailure: isRemembered ? found : undefined,
  };
}

/** Why an agent that we did not stop has failed, if it has. What happened to its calls outweighs how it put that. */
function findCause({ capacity, transcript, patience, meter, end }: EndedLane): Failure | undefined {
  const said = transcript.failure(end);
  const { trouble, isCalling } = patience;
  if (end.stopped === "cancelled") return said && { kind: "crash", message: said.message };
  // An agent may take a reply that was cut short for a whole one, and end as if all were well.
  if (meter && trouble && (said || (trouble.kind === "outage" && capacity.agent !== "command"))) return trouble;
  if (!said) return undefined;
  if (end.hasSlept && said.kind === "crash" && end.stopped !== "timed-out") {
    return { kind: "outage", message: "The machine slept, and the agent did not recover." };
  }
  if (!hasTimedOut(end)) return said;
  const isUnanswered =
    end.stopped === "idle" && (meter ? isCalling : !transcript.hasReply && capacity.agent !== "command");
  // Not known to pass: the model may only need longer than the job allows it to be silent.
  if (isUnanswered) return { kind: "unexplained", message: "The provider did not answer." };
  return trouble ?? { kind: "crash", message: said.message };
}

/** A writer that was kept from a file has not done what it was asked, whatever it says. */
function findDenial({ transcript: { denials }, job }: EndedLane): Failure | undefined {
  if (denials.length === 0 || job.readOnly) return undefined;
  const remedy = job.config.sandbox === "off" ? " Those rules hold because of `sandbox: off`." : "";
  return { kind: "crash", message: `The agent's own permission rules denied: ${denials.join("; ")}.${remedy}` };
}

function hasTimedOut({ stopped }: LaneEnding): boolean {
  return stopped === "idle" || stopped === "timed-out";
}

function nameUnnamedSession({ capacity, patience }: EndedLane): string | undefined {
  if (capacity.agent === "command") return "command";
  return ADAPTERS[capacity.agent].namesSessionLast && patience.hasReply ? LATEST_SESSION : undefined;
}

function reportedUsage({ capacity, transcript: { usage }, job }: EndedLane): MeteredUsage | undefined {
  const before = ADAPTERS[capacity.agent].reportsUsage === "conversation" ? job.resume?.usage : undefined;
  return usage && before ? combineUsage(usage, before, (now, then) => Math.max(0, now - then)) : usage;
}
