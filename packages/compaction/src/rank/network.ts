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
  const used = usedOf(shared);
  return hidden.map((weights) => weights[0]! + dot(weights, 1, shared, used));
}

export function rate({ hidden, output }: Network, sums: readonly number[], features: readonly number[]): number {
  const used = usedOf(features);
  let logit = output[0]!;
  for (let unit = 0; unit < hidden.length; unit++) {
    const weights = hidden[unit]!;
    const sum = sums[unit]! + dot(weights, weights.length - features.length, features, used);
    if (sum > 0) logit += output[unit + 1]! * sum;
  }
  return 1 / (1 + Math.exp(-logit));
}

/** Most features of an item are zero. */
function usedOf(features: readonly number[]): number[] {
  const used: number[] = [];
  for (let index = 0; index < features.length; index++) if (features[index] !== 0) used.push(index);
  return used;
}

function dot(weights: readonly number[], offset: number, features: readonly number[], used: readonly number[]): number {
  let total = 0;
  for (let at = 0, { length } = used; at < length; at++) {
    const index = used[at]!;
    total += weights[offset + index]! * features[index]!;
  }
  return total;
}
