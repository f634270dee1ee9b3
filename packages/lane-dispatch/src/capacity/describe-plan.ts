import { type Choice, isMetered, type CapacityPlan, passesWithTime, type RuledOut, soonestRefill } from "./capacity.js";
import { dollars, isPriced } from "./cost.js";

/** A plan as people read it: for a dry run, for `lane capacity` and for a refusal. */
export function describePlan({ role, choices, ruledOut, budget }: CapacityPlan): string {
  const spent = ruledOut.filter(({ kind }) => kind === "exhausted" || kind === "budget");
  const down = ruledOut.filter(({ kind }) => kind === "outage");
  const others = ruledOut.filter((each) => !passesWithTime(each));
  const soonest = soonestRefill(spent);
  const refill = soonest ? `The soonest refill is ${when(soonest)}.` : "When an allowance refills is unknown.";
  return [
    choices.length > 0
      ? `The ${role} role uses, in this order:`
      : `Nothing that the ${role} role may use can take the job.`,
    ...choices.flatMap(choiceLines),
    ...section("Ran out:", spent),
    ...section("Not answering:", down),
    ...section("Ruled out:", others),
    ...(budget ? [`Metered today: ${dollars(budget.usedUsd)} of ${dollars(budget.maxUsd)}.`] : []),
    ...(choices.length === 0 && spent.length > 0 ? [refill] : []),
  ].join("\n");
}

function choiceLines({ capacity, notes, rest }: Choice, index: number): string[] {
  const { name, agent, model, cost, context, price } = capacity;
  const details = [
    agent === "command" ? agent : `${agent} on ${model}`,
    cost === "unknown" ? "cost unknown" : cost,
    isMetered(capacity) && isPriced(price) && `$${price.in} in and $${price.out} out per million`,
    context && `${context} tokens`,
  ];
  const remarks = rest ? [`Cooling down, so it comes last: ${rest.reason.replace(/\s+/g, " ")}`, ...notes] : notes;
  return [`  ${index + 1}. ${name}: ${details.filter(Boolean).join(", ")}`, ...remarks.map((note) => `     ${note}`)];
}

function section(title: string, ruledOut: readonly RuledOut[]): string[] {
  const lines = ruledOut.map(
    ({ name, reason, refillsAt }) =>
      `  ${name}: ${reason.replace(/\s+/g, " ")}${refillsAt ? ` (refills ${when(refillsAt)})` : ""}`,
  );
  return lines.length > 0 ? [title, ...lines] : [];
}

function when(time: string): string {
  const minutes = Math.max(1, Math.round((Date.parse(time) - Date.now()) / 60_000));
  const wait = minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `in ${wait}, at ${time.replace(/\.\d+Z$/, "Z")}`;
}
