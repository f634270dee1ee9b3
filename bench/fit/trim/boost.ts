// Gradient-boosted trees for a yes/no label, on binned features. Seeded, so a fit can be repeated.
import type { Forest } from "../../../packages/winnow/src/risk/forest.js";

export interface Example {
  features: ArrayLike<number>;
  label: number;
  weight: number;
}

export interface BoostSettings {
  trees: number;
  depth: number;
  rate: number;
  /** The least curvature in a leaf, and its ridge penalty. Both are large, since blocks of one result are alike. */
  minLeaf: number;
  ridge: number;
  featureShare: number;
  rowShare: number;
}

const BINS = 32;

export function boost(examples: readonly Example[], settings: BoostSettings): Forest {
  const width = examples[0]?.features.length ?? 0;
  const columns = Array.from({ length: width }, (_, feature) =>
    binned(examples.map(({ features }) => features[feature]!)),
  );
  const positive = examples.reduce((sum, { label }) => sum + label, 0) / examples.length;
  const bias = Number(Math.log(positive / (1 - positive)).toFixed(3));
  const scores = new Float64Array(examples.length).fill(bias);
  const gradient = new Float64Array(examples.length);
  const curvature = new Float64Array(examples.length);
  let seed = 1;
  const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const trees: number[][] = [];

  for (let round = 0; round < settings.trees; round++) {
    const sampled: number[] = [];
    examples.forEach(({ label, weight }, row) => {
      if (random() > settings.rowShare) return;
      const chance = 1 / (1 + Math.exp(-scores[row]!));
      gradient[row] = (label - chance) * weight;
      curvature[row] = chance * (1 - chance) * weight;
      sampled.push(row);
    });
    const offered = columns.map((_, feature) => feature).filter(() => random() < settings.featureShare);
    const splits: Split[] = [];
    let level = [sampled];
    for (let depth = 0; depth < settings.depth; depth++) {
      level = level.flatMap((rows) => {
        const split = bestSplit(rows, offered);
        splits.push(split);
        const { bins } = columns[split.feature]!;
        return [rows.filter((row) => bins[row]! <= split.bin), rows.filter((row) => bins[row]! > split.bin)];
      });
    }
    const leaves = level.map((rows) =>
      Number(((settings.rate * sumOf(gradient, rows)) / (sumOf(curvature, rows) + settings.ridge)).toFixed(3)),
    );
    for (let row = 0; row < scores.length; row++) {
      let node = 0;
      while (node < splits.length)
        node = 2 * node + (columns[splits[node]!.feature]!.bins[row]! <= splits[node]!.bin ? 1 : 2);
      scores[row]! += leaves[node - splits.length]!;
    }
    trees.push([...splits.flatMap(({ feature, bin }) => [feature, columns[feature]!.edges[bin] ?? 1e9]), ...leaves]);
  }
  return { bias, depth: settings.depth, trees: trees.flat() };

  function bestSplit(rows: readonly number[], offered: readonly number[]): Split {
    const { minLeaf, ridge } = settings;
    const [allG, allH] = [sumOf(gradient, rows), sumOf(curvature, rows)];
    let best = { feature: 0, bin: BINS, gain: allG ** 2 / (allH + ridge) };
    const sums = new Float64Array(2 * BINS);
    for (const feature of offered) {
      const { bins, edges } = columns[feature]!;
      sums.fill(0);
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index]!;
        sums[2 * bins[row]!]! += gradient[row]!;
        sums[2 * bins[row]! + 1]! += curvature[row]!;
      }
      for (let bin = 0, g = 0, h = 0; bin < edges.length; bin++) {
        g += sums[2 * bin]!;
        h += sums[2 * bin + 1]!;
        const gain = g ** 2 / (h + ridge) + (allG - g) ** 2 / (allH - h + ridge);
        if (h >= minLeaf && allH - h >= minLeaf && gain > best.gain) best = { feature, bin, gain };
      }
    }
    return best;
  }
}

interface Split {
  feature: number;
  bin: number;
}

function sumOf(values: Float64Array, rows: readonly number[]): number {
  return rows.reduce((sum, row) => sum + values[row]!, 0);
}

/** Quantile bins. A value is in bin `n` when it is above `n` of the edges. */
function binned(values: readonly number[]): { edges: number[]; bins: Uint8Array } {
  const sorted = Float64Array.from(values).sort();
  const quantiles = Array.from(
    { length: BINS - 1 },
    (_, index) => sorted[Math.floor(((index + 1) * sorted.length) / BINS)]!,
  );
  const edges = [...new Set(quantiles.map((value) => Number(value.toPrecision(3))))];
  const bins = new Uint8Array(values.length);
  values.forEach((value, row) => {
    while (bins[row]! < edges.length && value > edges[bins[row]!]!) bins[row]!++;
  });
  return { edges, bins };
}
