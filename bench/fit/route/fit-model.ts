import { classify } from "../../../packages/router/src/classifier/classify.js";
import type { Features } from "../../../packages/router/src/classifier/features.js";
import type { Model } from "../../../packages/router/src/classifier/model.js";
import { riskOf } from "../../../packages/router/src/classifier/risk.js";
import type { Task } from "../../../packages/router/src/task.js";
import type { Case } from "./cases.js";
import { PRIORS } from "./priors.js";

/** Strong, since a thousand prompts from a dozen people say little about the next person. */
const PULL_TO_PRIOR = 15;
const SWEEPS = 30;
/** The most that each mistake may occur in the fitting data. They lie below the targets, to leave a margin. */
const ALLOWED = { easyHigh: 0.185, standardLow: 0.042, hardLow: 0.009 };

export interface Outcome {
  label: Case["label"];
  task: Task;
}

/** Fits the weights to both sets of cases, and the thresholds to the real prompts alone. */
export function fitModel(real: Case[], written: Case[]): Model {
  const cases = [...real, ...written].filter(({ reading }) => !riskOf(reading));
  const model: Model = {
    mechanical: fitWeights(cases, PRIORS.mechanical, ({ label }) => label === "mechanical"),
    hard: fitWeights(cases, PRIORS.hard, ({ label }) => label === "hard" || label === "risky"),
    mechanicalFrom: 1,
    hardFrom: 1,
  };
  const figuresWith = (change: Partial<Model>): Figures => figuresOf(outcomesOf(real, { ...model, ...change }));
  model.hardFrom = lowest((hardFrom) => figuresWith({ hardFrom }).easyHigh <= ALLOWED.easyHigh);
  model.mechanicalFrom = lowest((mechanicalFrom) => {
    const { standardLow, hardLow } = figuresWith({ mechanicalFrom });
    return standardLow <= ALLOWED.standardLow && hardLow <= ALLOWED.hardLow;
  });
  return model;
}

export function outcomesOf(cases: Case[], model: Model): Outcome[] {
  return cases.map(({ label, reading, features }) => ({ label, task: classify(reading, model, features).task }));
}

export type Figures = Record<"hardLow" | "standardLow" | "mechanicalLow" | "hardHigh" | "easyHigh", number>;

/** The replay scorer's five figures. */
export function figuresOf(outcomes: Outcome[]): Figures {
  const hard = ["hard", "risky"];
  const share = (labels: string[], tasks: string[]): number => {
    const group = outcomes.filter(({ label }) => labels.includes(label));
    return group.filter(({ task }) => tasks.includes(task)).length / group.length;
  };
  return {
    hardLow: share(hard, ["mechanical"]),
    standardLow: share(["standard"], ["mechanical"]),
    mechanicalLow: share(["mechanical"], ["mechanical"]),
    hardHigh: share(hard, hard),
    easyHigh: share(["mechanical", "standard"], hard),
  };
}

/** Logistic regression by Newton steps on one weight at a time. */
function fitWeights(cases: Case[], priors: Features, isPositive: (item: Case) => boolean): Features {
  const rows = cases.map((item) => ({ features: item.features, target: Number(isPositive(item)), sum: 0 }));
  const weights: Features = {};
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [name, prior] of Object.entries({ bias: 0, ...priors })) {
      const weight = weights[name] ?? 0;
      const pull = name === "bias" ? 0 : PULL_TO_PRIOR;
      let slope = pull * (weight - prior);
      let curve = pull;
      for (const { features, target, sum } of rows) {
        const value = features[name];
        if (value === undefined) throw new Error(`The prior "${name}" names no feature.`);
        const predicted = 1 / (1 + Math.exp(-sum));
        slope += (predicted - target) * value;
        curve += predicted * (1 - predicted) * value * value;
      }
      const moved = weight - Math.max(-1, Math.min(1, slope / curve));
      const next = moved * prior < 0 ? 0 : moved;
      for (const row of rows) row.sum += (next - weight) * (row.features[name] ?? 0);
      weights[name] = next;
    }
  }
  const rounded = Object.entries(weights).map(([name, weight]) => [name, Number(weight.toFixed(2))] as const);
  return Object.fromEntries(rounded.filter(([, weight]) => weight !== 0));
}

/** The lowest probability, to three places, that passes. Raising a threshold never makes its mistake more common. */
function lowest(passes: (threshold: number) => boolean): number {
  let [low, high] = [0, 1000];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle / 1000)) high = middle;
    else low = middle + 1;
  }
  return low / 1000;
}
