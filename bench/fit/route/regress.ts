import { probability } from "../../../packages/router/src/classifier/model.js";
import type { Case } from "./cases.js";

const SWEEPS = 25;

/** One weight to fit. */
export interface Term {
  of: "features" | "stems";
  name: string;
  prior: number;
  pull: number;
  /** The weight may shrink to nothing, but never oppose its prior. */
  keepsSign?: boolean;
}

/** Logistic regression by Newton steps on one weight at a time. Gives a weight for each term. */
export function regress(cases: Case[], terms: Term[], isPositive: (item: Case) => boolean): number[] {
  const columns = terms.map((term) => ({ term, weight: 0, cells: [] as Array<{ row: Row; value: number }> }));
  const byName = new Map(columns.map((column) => [`${column.term.of} ${column.term.name}`, column]));
  for (const item of cases) {
    const row: Row = { target: Number(isPositive(item)), sum: 0 };
    for (const of of ["features", "stems"] as const) {
      for (const [name, value] of Object.entries(item[of])) {
        if (value !== 0) byName.get(`${of} ${name}`)?.cells.push({ row, value });
      }
    }
  }
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of columns) {
      const { term, weight, cells } = column;
      let slope = term.pull * (weight - term.prior);
      let curve = term.pull;
      for (const { row, value } of cells) {
        const predicted = probability(row.sum);
        slope += (predicted - row.target) * value;
        curve += predicted * (1 - predicted) * value * value;
      }
      const moved = weight - Math.max(-1, Math.min(1, slope / curve));
      column.weight = term.keepsSign && moved * term.prior < 0 ? 0 : moved;
      for (const { row, value } of cells) row.sum += (column.weight - weight) * value;
    }
  }
  return columns.map(({ weight }) => weight);
}

interface Row {
  target: number;
  sum: number;
}
