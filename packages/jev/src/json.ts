// Checks of JSON for code that runs in the mod, where even zod/mini would add 16 KB to what Claude Code loads at each start.

/** A type's name, with `?` if the value may be absent; `[shape]` for a list; or the shapes of an object's fields. */
type Shape = "string" | "string?" | "number" | "number?" | readonly [Shape] | { readonly [field: string]: Shape };

interface NamedTypes {
  string: string;
  "string?": string | undefined;
  number: number;
  "number?": number | undefined;
}

type Shaped<Given> = Given extends keyof NamedTypes
  ? NamedTypes[Given]
  : Given extends readonly [infer Item]
    ? Array<Shaped<Item>>
    : { -readonly [Field in keyof Given]: Shaped<Given[Field]> };

/** Undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** An object may have more fields than its shape names. */
export function hasShape<const Given extends Shape>(value: unknown, shape: Given): value is Shaped<Given> {
  return fits(value, shape);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function fits(value: unknown, shape: Shape): boolean {
  if (typeof shape === "string") return value === undefined ? shape.endsWith("?") : shape.startsWith(typeof value);
  if (Array.isArray(shape)) return Array.isArray(value) && value.every((item) => fits(item, shape[0]));
  return isRecord(value) && Object.entries(shape).every(([field, inner]) => fits(value[field], inner));
}
