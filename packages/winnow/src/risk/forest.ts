/** Gradient-boosted decision trees, all complete and of one depth. */
export interface Forest {
  bias: number;
  depth: number;
  /** For each tree: a feature and a threshold for each inner node, level by level, then the leaves. */
  trees: ArrayLike<number>;
}

export function predict({ bias, depth, trees }: Forest, features: readonly number[]): number {
  const inner = 2 ** depth - 1;
  let score = bias;
  for (let tree = 0, { length } = trees, size = 3 * inner + 1; tree < length; tree += size) {
    let node = 0;
    while (node < inner) {
      const at = tree + node + node;
      node += node + (features[trees[at]!]! <= trees[at + 1]! ? 1 : 2);
    }
    score += trees[tree + inner + node]!;
  }
  return 1 / (1 + Math.exp(-score));
}
