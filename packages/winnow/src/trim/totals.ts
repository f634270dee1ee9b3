/** `totals[n]` is the sum of the first `n` values. */
export function runningTotals(values: readonly number[]): Float64Array {
  const totals = new Float64Array(values.length + 1);
  values.forEach((value, index) => {
    totals[index + 1] = totals[index]! + value;
  });
  return totals;
}
