import { classify } from "../../../packages/router/src/classifier/classify.js";
import type { Features } from "../../../packages/router/src/classifier/features.js";
import type { Model } from "../../../packages/router/src/classifier/model.js";
import { riskOf } from "../../../packages/router/src/classifier/risk.js";
import type { Task } from "../../../packages/router/src/task.js";
import type { Case } from "./cases.js";
import { PRIORS } from "./priors.js";
import { regress, type Term } from "./regress.js";

/** How hard a weight is held to its prior. A thousand prompts from a dozen people say little about the next person. */
const PULL = { features: 15, stems: 2, writtenStems: 0.2 };
/** Written cases are more clear-cut than real ones, and the concepts already say part of what their words do. */
const TRUST_IN_WRITTEN = 0.6;
const FOLDS = 3;
const BIAS: Term = { of: "features", name: "bias", prior: 0, pull: 0 };
/** The most that each mistake may occur on sources left out. They lie below the targets, to leave a margin. */
const ALLOWED = { easyHigh: 0.19, standardLow: 0.045, hardLow: 0.009 };

type Target = keyof typeof PRIORS;
const IS_POSITIVE: Record<Target, (item: Case) => boolean> = {
  mechanical: ({ label }) => label === "mechanical",
  hard: ({ label }) => label === "hard" || label === "risky",
};

export interface Outcome {
  label: Case["label"];
  task: Task;
}

/**
 * Fits the weights to both sets of cases, and the thresholds to the real prompts alone. Weights flatter the prompts that
 * they were fitted to, so for the thresholds each prompt is scored by weights that never saw its source.
 */
export function fitModel(real: Case[], written: Case[], stemPriors: Features): Model {
  const sources = [...new Set(real.map(({ source }) => source))];
  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    const isHeld = ({ source }: Case): boolean => sources.indexOf(source) % FOLDS === fold;
    const rest = real.filter((item) => !isHeld(item));
    return { held: real.filter(isHeld), weights: fitBoth([...rest, ...written], stemPriors) };
  });
  const model: Model = { ...fitBoth([...real, ...written], stemPriors), mechanicalFrom: 1, hardFrom: 1 };
  const figuresWith = (change: Partial<Model>): Figures =>
    figuresOf(folds.flatMap(({ held, weights }) => outcomesOf(held, { ...model, ...weights, ...change })));
  model.hardFrom = lowest((hardFrom) => figuresWith({ hardFrom }).easyHigh <= ALLOWED.easyHigh);
  model.mechanicalFrom = lowest((mechanicalFrom) => {
    const { standardLow, hardLow } = figuresWith({ mechanicalFrom });
    return standardLow <= ALLOWED.standardLow && hardLow <= ALLOWED.hardLow;
  });
  return model;
}

export function outcomesOf(cases: Case[], model: Model): Outcome[] {
  return cases.map(({ label, reading, features, stems }) => ({
    label,
    task: classify(reading, model, features, stems).task,
  }));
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

/** What the written cases alone say of each stem. The real prompts then move these weights a little. */
export function fitStemPriors(written: Case[]): Features {
  const stems = new Set(written.flatMap((item) => Object.keys(item.stems)));
  const terms = [BIAS, ...[...stems].map((stem) => stemTerm(stem, 0, PULL.writtenStems))];
  const weights = regress(written, terms, IS_POSITIVE.mechanical).slice(1);
  return Object.fromEntries([...stems].map((stem, index) => [stem, (weights[index] ?? 0) * TRUST_IN_WRITTEN]));
}

function fitBoth(all: Case[], stemPriors: Features): Pick<Model, Target | "stems"> {
  const cases = all.filter(({ reading }) => !riskOf(reading));
  const mechanical = fitWeights(cases, "mechanical", stemPriors);
  const hard = fitWeights(cases, "hard", {});
  return { mechanical: mechanical.features, hard: hard.features, stems: mechanical.stems };
}

function fitWeights(cases: Case[], target: Target, stemPriors: Features): { features: Features; stems: Features } {
  const featureTerms = Object.entries(PRIORS[target]).map(([name, prior]): Term => {
    if (cases[0]?.features[name] === undefined) throw new Error(`The prior "${name}" names no feature.`);
    return { of: "features", name, prior, pull: PULL.features, keepsSign: true };
  });
  const stemTerms = Object.entries(stemPriors).map(([stem, prior]) => stemTerm(stem, prior, PULL.stems));
  const terms = [BIAS, ...featureTerms, ...stemTerms];
  const weights = regress(cases, terms, IS_POSITIVE[target]);
  const rounded = (of: Term["of"], places: number): Features =>
    Object.fromEntries(
      terms.flatMap((term, index) => {
        const weight = Number(weights[index]?.toFixed(places));
        return term.of === of && weight !== 0 ? [[term.name, weight]] : [];
      }),
    );
  return { features: rounded("features", 2), stems: rounded("stems", 1) };
}

function stemTerm(name: string, prior: number, pull: number): Term {
  return { of: "stems", name, prior, pull };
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
