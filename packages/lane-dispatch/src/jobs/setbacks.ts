// What a job does after its capacity has failed. Nothing here reads a clock, a file or a process.
import { type Failure, isPassing, LONGEST_THROTTLE_MS } from "../agents/failure.js";
import { type CapacityPlan, type Choice, isMetered, type RuledOut } from "../capacity/capacity.js";

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 30_000;
/** A reply that is not known to pass gets this many launches, over about a minute. */
const DOUBTFUL_TRIES = 7;

/** One capacity's failures in one job, since its last reply. */
export interface Setback {
  ruledOut: RuledOut;
  count: number;
  /** How many of them were not known to pass. */
  doubtful: number;
  since: number;
  /** Infinity once the job has given this capacity up. */
  retryAt: number;
}

export interface FailedLaunch {
  ruledOut: RuledOut;
  /** Missing if the launch was refused before it began. */
  failure?: Failure;
  /** When the trouble began, which is before the launch ended if the agent was held through it. */
  since: number;
  /** Whether this capacity has ever answered this job, which shows that its key and model are right. */
  hasServed: boolean;
  /** It cost money that no `max_usd` bounds, and brought no whole reply. */
  isCostly: boolean;
}

export function addSetback(earlier: Setback | undefined, launch: FailedLaunch, now: number): Setback {
  const { ruledOut, failure } = launch;
  const count = (earlier?.count ?? 0) + 1;
  const mayPass = failure?.kind === "unexplained" || (launch.hasServed && ruledOut.kind === "unavailable");
  const isDoubtful = mayPass || launch.isCostly;
  const doubtful = (earlier?.doubtful ?? 0) + Number(isDoubtful);
  const isWorthRetrying = isDoubtful
    ? doubtful < DOUBTFUL_TRIES
    : ruledOut.kind === "exhausted" || (failure !== undefined && isPassing(failure));
  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (count - 1), LONGEST_BACKOFF_MS);
  // A spent allowance is held back by its cooldown, which the user can end early.
  const stated = failure && isPassing(failure) ? Date.parse(failure.refillsAt ?? "") || 0 : 0;
  const nextDay = ruledOut.kind === "budget" && Date.parse(ruledOut.refillsAt ?? "");
  const retryAt = isWorthRetrying ? Math.max(now + backoffMs, stated) : nextDay || Infinity;
  return { ruledOut, count, doubtful, since: earlier?.since ?? launch.since, retryAt };
}

export interface JobSituation {
  plan: CapacityPlan;
  setbacks: ReadonlyMap<string, Setback>;
  /** The capacity that holds the job's conversation. */
  home: string | undefined;
  /** Whether a model has answered in this job. */
  isUnderWay: boolean;
  /** The latest time that the job would wait for a spent allowance, or for anything else. */
  waitsUntil: { refill: number; trouble: number };
}

export type NextStep =
  /** On the first of these that has a free Lane. */
  { type: "launch"; choices: Choice[] } | { type: "wait"; until: number; cause: RuledOut } | { type: "give-up" };

export function decideNextStep(situation: JobSituation, now: number): NextStep {
  const { plan, setbacks, home, isUnderWay, waitsUntil } = situation;
  const options = plan.choices.map((choice) => {
    const { name } = choice.capacity;
    const setback = setbacks.get(name);
    // Another job's failure only ranks capacity last, but a wait that the provider asked for binds every job.
    const at = Math.max(setback?.retryAt ?? 0, Date.parse(choice.rest?.refillsAt ?? "") || 0);
    return { choice, setback, at, cause: setback?.ruledOut ?? (choice.rest && { name, ...choice.rest }) };
  });
  const own = options.find(({ choice }) => choice.capacity.name === home);
  const isStaying = own && own.cause?.kind !== "budget" && own.at - (own.setback?.since ?? now) <= LONGEST_THROTTLE_MS;
  const due = options.filter((option) => option.at <= now && (!isStaying || option === own));
  // Among capacity that is cooling down, the conversation's own is tried first.
  const ready = due.filter(({ choice }) => !choice.rest);
  const [first, ...others] = (ready.length > 0 ? ready : due)
    .toSorted((a, b) => Number(b === own) - Number(a === own))
    .map(({ choice }) => choice);
  if (first) {
    const standIns = first === own?.choice ? [] : others.filter((other) => canStandIn(other, first));
    return { type: "launch", choices: [first, ...standIns] };
  }

  const retries = (isStaying ? [own] : options).flatMap(({ at, cause }) =>
    cause && cause.kind !== "budget" && at <= waitsUntil.trouble ? { until: at, cause } : [],
  );
  const returns = plan.ruledOut.flatMap((cause) => {
    const until = Date.parse(cause.retryAt ?? cause.refillsAt ?? "");
    const isAwaited =
      cause.kind === "outage"
        ? until <= waitsUntil.trouble
        : cause.kind === "exhausted" && isUnderWay && until <= waitsUntil.refill;
    return isAwaited ? { until, cause } : [];
  });
  const [soonest] = [...retries, ...returns].filter(({ until }) => until < Infinity).sort((a, b) => a.until - b.until);
  return soonest ? { type: "wait", ...soonest } : { type: "give-up" };
}

/** That capacity is busy is no reason to pay for another, or to use a model that the job should avoid. */
function canStandIn(other: Choice, busy: Choice): boolean {
  return (!isMetered(other.capacity) || isMetered(busy.capacity)) && (!other.isAvoided || busy.isAvoided === true);
}
