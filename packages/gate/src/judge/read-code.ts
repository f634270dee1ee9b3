// Whatever is opened and never closed runs to the end of its line or file, so that no text is searched twice.
import { isCode, isShell } from "./exit-calls.js";

const END = "$(?![^])";
const quoted = (quote: string, stops = ""): string =>
  String.raw`${quote}[^${quote}\\${stops}]*(?:\\[^][^${quote}\\${stops}]*){0,10000}${quote}?`;
const STRINGS = [`"""[^]*?(?:"""|${END})`, `'''[^]*?(?:'''|${END})`, quoted('"', "\n"), quoted("'", "\n")];
/** JavaScript's, which may hold a quote. A slash starts one only where no value comes before it. */
const REGEX_LITERAL = String.raw`/(?<=[(,=:[!&|?]\s{0,80}/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,100}\]|[^/\\\n[]){1,400}/`;
const SWITCHED_OFF = String.raw`^[ \t]*#[ \t]*if 0\b[^]*?(?:^[ \t]*#[ \t]*(?:endif|else)|${END})`;

const WITH_SLASHES = describeSyntax(
  ["//.*", String.raw`/\*[^]*?(?:\*/|${END})`, SWITCHED_OFF],
  [...STRINGS, quoted("`"), REGEX_LITERAL],
);
const WITH_HASHES = describeSyntax([String.raw`(?<![$\\{])#.*`, `^=begin[^]*?(?:^=end|${END})`], STRINGS);
const WITH_DASHES = describeSyntax([String.raw`--\[\[[^]*?(?:\]\]|${END})`, "--.*"], STRINGS);

/** The text with no comments and with empty strings. It is empty if the file is prose or data. */
export function readCode(path: string, text: string): string {
  const syntax = chooseSyntax(path, text);
  return syntax ? text.replace(syntax, (_, comment?: string) => (comment === undefined ? '""' : " ")) : "";
}

/** Two copies of the text that keep its offsets: one without comments, and one whose strings are blank as well. */
export function blankCode(path: string, text: string): { withStrings: string; code: string } {
  const syntax = chooseSyntax(path, text);
  if (!syntax) return { withStrings: "", code: "" };
  const blank = (toString: (found: string) => string): string =>
    text.replace(syntax, (found, comment?: string) =>
      comment === undefined ? toString(found) : " ".repeat(found.length),
    );
  return {
    withStrings: blank((found) => found),
    code: blank((found) => `"${" ".repeat(found.length)}`.slice(0, found.length - 1) + '"'),
  };
}

function chooseSyntax(path: string, text: string): RegExp | undefined {
  // A file with no ending is as often data as a script.
  if (isShell(path)) return /\.\w+$/.test(path) || text.startsWith("#!") ? WITH_HASHES : undefined;
  if (/\.(?:py|rb|p[lm]|t|bats|exs?|jl|[rR])$/.test(path)) return WITH_HASHES;
  if (path.endsWith(".lua")) return WITH_DASHES;
  return isCode(path) || /\.(?:zig|mm?)$/.test(path) ? WITH_SLASHES : undefined;
}

/** Matches a comment, as its first group, or a string. */
function describeSyntax(comments: readonly string[], strings: readonly string[]): RegExp {
  return new RegExp([`(${comments.join("|")})`, ...strings].join("|"), "gm");
}
