import { patternProblem } from "../../scope/patterns.js";

const TOKEN = /`[^`\n]{1,1024}`|[^\s`]+/g;
const PLAIN_NAMES = /^(?:Makefile|Dockerfile|LICENSE|Gemfile|Rakefile|Procfile|CODEOWNERS)$/;
const FOLDER_NAMES = /^(?:src|lib|tests?|docs?|app|bin|scripts|packages|spec)$/;
const NOT_PATHS =
  /^(?:and\/or|n\/a|w\/o?|read\/write|input\/output|client\/server|in\/out|on\/off|yes\/no|front-?end\/back-?end|e\.g|i\.e|(?:node|next|nuxt|vue|three|express|react)\.js)$/i;

/** Every path that a text names. */
export function pathsIn(text: string): string[] {
  return tokenize(text)
    .flatMap((token) => asPath(token) ?? [])
    .filter((path) => !patternProblem(path));
}

/** Words, and whatever stands between backticks. */
export function tokenize(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** The path that a token names, if it looks like one. */
export function asPath(token: string): string | undefined {
  const isCode = token.startsWith("`");
  const text = isCode ? token.slice(1, -1).trim() : unpunctuated(token);
  if (text.includes("://") || !/[\p{L}*]/u.test(text) || /^\*+$/.test(text) !== (isCode && text === "**"))
    return undefined;
  if (isCode ? /\(\)|^-/.test(text) : NOT_PATHS.test(text) || /^[A-Z]+\/[A-Z]+$/.test(text)) return undefined;
  const isPath =
    /[/\\]|\.[a-z][a-z\d]{0,15}$/i.test(text) ||
    PLAIN_NAMES.test(text) ||
    (isCode && (text === "**" || FOLDER_NAMES.test(text)));
  // CODEOWNERS and .gitignore anchor a path at the root with a slash.
  return isPath ? text.replace(/^\/(?=[^/])/, "") : undefined;
}

/** The clause in lower case, each path as one word. */
export function wording(tokens: readonly string[]): string {
  return tokens
    .map((token) => (asPath(token) ? "path" : token.toLowerCase().replace(/[^\p{L}\d'’-]/gu, "")))
    .filter(Boolean)
    .join(" ");
}

function unpunctuated(token: string): string {
  return token
    .slice(0, 2048)
    .replace(/[.,;:!?。、，]{1,4}$/, "")
    .replace(/^\*\*([^/*].*[^/*])\*\*$/, "$1")
    .replace(/^(?:["'“‘]|\((?![\w.-]+\)\/))+/, "")
    .replace(/["'”’),]{1,4}$/, "")
    .replace(/:\d{1,6}(?:-\d{1,6})?$/, "")
    .replace(/\\([*_])/g, "$1");
}
