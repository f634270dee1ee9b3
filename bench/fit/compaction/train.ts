import type { Network } from "../../../packages/compaction/src/rank/network.js";

/** The features of an item, and the weight of its needed and unneeded terms. */
export interface Example {
  features: Float32Array;
  yes: number;
  no: number;
}

const HIDDEN_UNITS = 12;
const STEPS = 3000;
const BATCH = 512;
const LEARNING_RATE = 0.02;
const WEIGHT_DECAY = 0.1;

/** Minimises the weighted log loss with AdamW. Seeded, so the same examples give the same network. */
export function train(examples: readonly Example[]): Network {
  let seed = 1;
  const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const width = (examples[0]?.features.length ?? 0) + 1;
  const output = HIDDEN_UNITS * width;
  const weights = Float64Array.from({ length: output + HIDDEN_UNITS + 1 }, () => (random() - 0.5) * 0.4);
  weights[output] = -6;
  const [gradient, mean, square] = [0, 0, 0].map(() => new Float64Array(weights.length)) as [Floats, Floats, Floats];
  const active = new Float64Array(HIDDEN_UNITS);

  for (let step = 1; step <= STEPS; step++) {
    gradient.fill(0);
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const { features, yes, no } = examples[Math.floor(random() * examples.length)]!;
      let logit = weights[output]!;
      for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
        let sum = weights[unit * width]!;
        for (let index = 1; index < width; index++) sum += weights[unit * width + index]! * features[index - 1]!;
        logit += weights[output + 1 + unit]! * (active[unit] = Math.max(0, sum));
      }
      const error = (yes + no) / (1 + Math.exp(-logit)) - yes;
      gradient[output]! += error;
      for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
        if (active[unit] === 0) continue;
        gradient[output + 1 + unit]! += error * active[unit]!;
        const back = error * weights[output + 1 + unit]!;
        gradient[unit * width]! += back;
        for (let index = 1; index < width; index++) gradient[unit * width + index]! += back * features[index - 1]!;
      }
    }
    const rate = LEARNING_RATE * (1 - step / STEPS);
    for (let index = 0; index < weights.length; index++) {
      mean[index] = 0.9 * mean[index]! + 0.1 * gradient[index]!;
      square[index] = 0.99 * square[index]! + 0.01 * gradient[index]! ** 2;
      const decay = index === output ? 0 : WEIGHT_DECAY * weights[index]!;
      weights[index]! -= rate * (mean[index]! / (Math.sqrt(square[index]!) + 1e-8) + decay);
    }
  }
  const rounded = [...weights].map((weight) => Number(weight.toFixed(2)));
  const hidden = Array.from({ length: HIDDEN_UNITS }, (_, unit) => rounded.slice(unit * width, (unit + 1) * width));
  return { hidden, output: rounded.slice(output) };
}

type Floats = Float64Array;
