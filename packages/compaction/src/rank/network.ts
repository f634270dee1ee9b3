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

/** Gives a rater for the items of one piece. The piece's own features are summed once, not for every item. */
export function raterFor({ hidden, output }: Network, shared: readonly number[]): (features: number[]) => number {
  const sums = hidden.map((weights) => dot(weights, 1, shared) + weights[0]!);
  return (features) => {
    let logit = output[0]!;
    for (let unit = 0; unit < sums.length; unit++) {
      logit += output[unit + 1]! * Math.max(0, sums[unit]! + dot(hidden[unit]!, 1 + shared.length, features));
    }
    return 1 / (1 + Math.exp(-logit));
  };
}

function dot(weights: readonly number[], offset: number, features: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < features.length; index++) total += weights[offset + index]! * features[index]!;
  return total;
}
