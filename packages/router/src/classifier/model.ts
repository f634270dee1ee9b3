import type { Features } from "./features.js";

/** Two logistic regressions, and the probabilities from which each is acted on. */
export interface Model {
  mechanical: Features;
  hard: Features;
  mechanicalFrom: number;
  hardFrom: number;
}

export function probability(weights: Features, features: Features): number {
  let sum = 0;
  for (const name in weights) sum += (weights[name] ?? 0) * (features[name] ?? 0);
  return 1 / (1 + Math.exp(-sum));
}
