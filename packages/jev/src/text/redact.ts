import { clip, headOf, tailOf } from "./cut.js";
import { isSecretName, MIN_LITERAL_CHARS } from "./secret-names.js";
import { secretPatterns } from "./secret-patterns.js";

const MARK = "[redacted]";
/** Longer than any secret, so that one which straddles a cut is still seen whole. */
const CUT_MARGIN_CHARS = 4096;

/**
 * Replaces secrets with `[redacted]`: values of a known or random shape, values of fields with a secret's name, and the literal
 * `secrets`. It takes linear time, keeps the number of lines, and leaves JSON valid.
 */
export function redact(text: string, secrets: readonly string[] = []): string {
  const { shapes, privateKey, fields, longRuns } = secretPatterns();
  let result = text;
  for (const literal of spellings(secrets)) result = result.replaceAll(literal, literal.replace(/[^\r\n]+/g, MARK));
  result = result.replace(privateKey, (_, begin: string, body: string) => begin + redactKeyBody(body));
  for (const shape of shapes) result = result.replace(shape, `$1${MARK}`);
  for (const field of fields) result = result.replace(field, redactField);
  return result.replace(longRuns, (run) => (looksRandom(run) ? MARK : run));
}

/** A copy of JSON data with every string redacted, and every string under a secret's name replaced. */
export function redactJson(value: unknown, secrets: readonly string[] = []): unknown {
  const copy = (item: unknown, isSecret: boolean): unknown => {
    if (typeof item === "string") return isSecret && item !== "" ? MARK : redact(item, secrets);
    if (Array.isArray(item)) return item.map((element) => copy(element, isSecret));
    if (typeof item !== "object" || item === null) return item;
    return Object.fromEntries(
      Object.entries(item).map(([name, field]) => [redact(name, secrets), copy(field, isSecret || isSecretName(name))]),
    );
  };
  // The round trip applies `toJSON`, and drops what JSON cannot hold.
  return copy(JSON.parse(JSON.stringify(value) ?? "null"), false);
}

/** `clip` after `redact`, since a secret that was cut loses its shape. Of a long text it reads only the ends. */
export function clipRedacted(text: string, maxChars: number): string {
  const reach = maxChars + CUT_MARGIN_CHARS;
  if (text.length <= 2 * reach) return clip(redact(text), maxChars);
  return clip(`${redact(headOf(text, reach))} … ${redact(tailOf(text, reach))}`, maxChars);
}

/** Each secret as it is, and as JSON and URLs write it. The longest come first, as one may hold another. */
function spellings(secrets: readonly string[]): string[] {
  const all = secrets
    .filter((secret) => secret.length >= MIN_LITERAL_CHARS)
    .flatMap((secret) => {
      const inForm = new URLSearchParams({ s: secret }).toString().slice(2);
      return [secret, JSON.stringify(secret).slice(1, -1), inForm, inForm.replaceAll("+", "%20")];
    });
  return [...new Set(all)].sort((a, b) => b.length - a.length);
}

/** A generated key mixes its cases all the way through. Names are mostly small letters, and hashes have one case. */
function looksRandom(run: string): boolean {
  const small = run.match(/[a-z]+/g) ?? [];
  return small.length >= 4 && small.join("").length <= run.length * (2 / 3) && /[A-Z].*[A-Z]/.test(run);
}

function redactKeyBody(body: string): string {
  return body.replace(/\\u....|\\.|[A-Za-z\d+/=]{16,}|[A-Za-z\d+/]{1,15}=+/g, (run) =>
    run.startsWith("\\") ? run : MARK,
  );
}

function redactField(match: string, name: string, quote?: string, quoted?: string, bare = ""): string {
  if (quoted !== undefined)
    return isPlaceholder(quoted) || endsString(name, quote, quoted) ? match : name + quote + MARK;
  // After a name in quotes comes JSON or code, where a bare value is a number, a keyword or an expression.
  const isCode = /["']/.test(name) || isExpression(name, bare);
  return isCode || isPlaceholder(bare) ? match : name + MARK;
}

/** In `{"prompt":"Password:","next":1}` the quote after the sign closes a string, and opens none. */
function endsString(name: string, quote: string | undefined, quoted: string): boolean {
  return (
    quote === '"' && !/[^\\]"/.test(name) && /^\s*(?:[,:]\s*$|[}\]]|[,:]\s*(?:[[{\d-]|true|false|null))/.test(quoted)
  );
}

function isPlaceholder(value: string): boolean {
  return /^(?:\[redacted\]|(?:Bearer|Basic|Token)(?: \[redacted\])?$|\$\{|\$\(|\$[A-Z_]+$|\{\{|<[\w -]+>$)/i.test(
    value,
  );
}

/** A type, a keyword, a call or a property, as source code puts after such a name. */
function isExpression(name: string, value: string): boolean {
  if (/^(?:string|str|number|boolean|bool|true|false|null|none|nil|undefined|await|new)[,;)]*$/i.test(value))
    return true;
  return (
    /\s$/.test(name) &&
    /^(?:[[{(]|[A-Za-z]{1,40}[,;]$|[A-Za-z_.]{1,80}[([<]|[A-Za-z_]{1,40}\.[A-Za-z_.?]{1,80}[!,;)]*$)/.test(value)
  );
}
