/** A network with one hidden layer, which predicts how much of what is needed next an item holds. */
export interface Network {
  /** For each hidden unit: its bias, then a weight for each feature. */
  hidden: number[][];
  /** The bias, then a weight for each hidden unit. */
  output: number[];
}

export interface Weights {
  line: Network;
  name: Network;
}

/** Each hidden unit's sum over the features that all items of one piece share, so that they are added once. */
export function sharedSums({ hidden }: Network, shared: readonly number[]): number[] {
  return hidden.map((weights) => weights[0]! + dot(weights, 1, shared));
}

export function rate({ hidden, output }: Network, sums: readonly number[], features: readonly number[]): number {
  let logit = output[0]!;
  for (let unit = 0; unit < hidden.length; unit++) {
    const weights = hidden[unit]!;
    const sum = sums[unit]! + dot(weights, weights.length - features.length, features);
    if (sum > 0) logit += output[unit + 1]! * sum;
  }
  return 1 / (1 + Math.exp(-logit));
}

function dot(weights: readonly number[], offset: number, features: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < features.length; index++) total += weights[offset + index]! * features[index]!;
  return total;
}
