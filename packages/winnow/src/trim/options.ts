export interface TrimOptions {
  /** Shorter results stay whole. Default 1,500. */
  minChars?: number;
  /** Above 1 hides more and loses more; below 1, less of both. From 0.1 to 10, default 1. */
  strength?: number;
  /** Cuts until the text fits, even into a range or failure lines, which go last. At least 5,000; default no limit. */
  maxChars?: number;
}

const DEFAULTS: Required<TrimOptions> = { minChars: 1500, strength: 1, maxChars: Infinity };

const RANGES = { minChars: [0, Infinity], strength: [0.1, 10], maxChars: [5000, Infinity] } as const;

export function checkOptions(given: TrimOptions): Required<TrimOptions> {
  const options = { ...DEFAULTS };
  for (const name of ["minChars", "strength", "maxChars"] as const) {
    const [least, most] = RANGES[name];
    options[name] = given[name] ?? options[name];
    if (typeof options[name] === "number" && options[name] >= least && options[name] <= most) continue;
    const wanted = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new RangeError(`${name} must be a number ${wanted}, but is ${String(options[name])}.`);
  }
  return options;
}
