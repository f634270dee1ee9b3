import { CONVENTIONAL, type Convention, PREFIXES } from "./convention.js";

const USUAL_LENGTH = 72;
/** Where no rule says otherwise, a long subject is better than half of one. */
const LONGEST = 100;
const SHORTEST_CLAUSE = 20;
const CLAUSE_START =
  /[,;:] | [-–—] | \(| (?=(?:so|because|since|which|that|when|while|where|without|instead|rather than|in order|by|and)\b)/g;
/** A reason or a condition that no punctuation has closed. Cut there, it would say something else, or nothing. */
const OPEN_CLAUSE = / (?:so|because|since|when|while|if|unless|until|in order)\b[^,;:]*$/;
const DANGLING =
  /(?: (?:a|an|the|and|or|of|to|in|on|at|for|from|with|by|as|is|are|that|its|into|when|if|so|such|but)|[,;:(-])+$/i;

const TYPES_BY_PATH = Object.entries({
  ci: /^\.(?:github\/(?:workflows|actions)|circleci|gitlab-ci)/,
  docs: /^docs?(?:\/|$)|\.(?:mdx?|rst|adoc)$/i,
  test: /(?:^|\/)(?:tests?|__tests__|spec)(?:\/|$)|[._](?:test|spec)\.\w+$/,
  chore: /^\.|(?:^|\/)package\.json$|[.-]lock(?:\.\w+)?$/,
});
const TYPES_BY_WORDS = Object.entries({
  fix: /^(?:fix|mend|repair|correct|prevent|stop|avoid|handle|resolve|guard)/i,
  docs: /^document/i,
  refactor: /^(?:refactor|rename|move|extract|simplify|split|inline|restructure|clean|tidy)/i,
  perf: /^(?:speed|optimi[sz]e)/i,
  chore: /^(?:bump|upgrade|update|remove|delete|drop|set up|merge)/i,
});
const GENERAL_FOLDER = /^(?:src|lib|packages|apps|crates|internal|pkg|cmd|source)$/;

/** One line in the convention. `isTitle`: a person gave it as the title, so it is kept whole wherever it may be. */
export function formatSubject(
  convention: Convention,
  { line, paths, isTitle }: { line: string; paths: readonly string[]; isTitle: boolean },
): string {
  const { form, firstLetter, endsWithPeriod, maxLength = LONGEST } = convention;
  const given = form === "plain" ? undefined : (PREFIXES[form].exec(line) ?? undefined);
  const text = (given?.groups?.text ?? line).replace(/(?<!\.)[.:。]$/, "");
  const prefix = given ? line.slice(0, -(given.groups?.text ?? "").length) : choosePrefix(convention, text, paths);
  const period = endsWithPeriod ? "." : "";
  const room = maxLength - prefix.length - period.length;
  const aim = isTitle ? room : Math.min(room, USUAL_LENGTH - prefix.length);
  return `${prefix}${fit(CONVENTIONAL.test(text) ? text : setFirstLetter(text, firstLetter), aim, room)}${period}`;
}

function choosePrefix({ form, areas, needsArea, types }: Convention, text: string, paths: readonly string[]): string {
  if (form === "plain") return "";
  const names = paths
    .flatMap((path) => path.split("/").map((part) => part.replace(/^\.|\.\w+$/g, "")))
    .filter((name) => /^[\w.-]+$/.test(name));
  const known = areas.find(
    (area) => names.includes(area.toLowerCase()) || paths.some((path) => `${path}/`.startsWith(`${area}/`)),
  );
  // Some repositories put the kind of change there, as in "[Fix]".
  const kind =
    form === "conventional" ? undefined : areas.find((area) => text.toLowerCase().startsWith(`${area.toLowerCase()} `));
  const area = known ?? kind ?? names.find((name) => !GENERAL_FOLDER.test(name)) ?? "all";
  if (form !== "conventional") return form === "area" ? `${area}: ` : `[${area}] `;
  const guesses = [
    ...TYPES_BY_PATH.filter(([, pattern]) => paths.length > 0 && paths.every((path) => pattern.test(path))),
    ...TYPES_BY_WORDS.filter(([, pattern]) => pattern.test(text)),
  ].map(([type]) => type);
  const type = [...guesses, "feat", "chore"].find((guess) => types?.includes(guess) ?? true) ?? types?.[0];
  return needsArea || (known && known !== type) ? `${type}(${area}): ` : `${type}: `;
}

/** A name such as `README` or `parseArgs` keeps its spelling. */
function setFirstLetter(text: string, letter: Convention["firstLetter"]): string {
  if (!letter || !/^\p{L}\p{Ll}*(?:-\p{Ll}+)?(?: |$)/u.test(text)) return text;
  return text.replace(/^./u, (first) => (letter === "upper" ? first.toUpperCase() : first.toLowerCase()));
}

/** Ends the text with a clause within `aim`. Failing that it stays whole, or within `room` ends with a word. */
function fit(text: string, aim: number, room: number): string {
  if (text.length <= aim) return text;
  const clauses = [...text.matchAll(CLAUSE_START)]
    .map(({ index, 0: start }) => ({ clause: text.slice(0, index).replace(DANGLING, ""), isMarked: start !== " " }))
    .flatMap(({ clause, isMarked }) => (isMarked || !OPEN_CLAUSE.test(clause) ? clause : []))
    .filter(
      (clause) => clause.length >= SHORTEST_CLAUSE && !/[`"(]/.test(clause.replace(/`[^`]*`|"[^"]*"|\([^)]*\)/g, "")),
    );
  const within = (length: number): string | undefined => clauses.findLast((clause) => clause.length <= length);
  return within(aim) ?? (text.length <= room ? text : (within(room) ?? cutAtWord(text, room)));
}

function cutAtWord(text: string, room: number): string {
  const space = text.lastIndexOf(" ", room);
  if (space > 0) return text.slice(0, space).replace(DANGLING, "");
  // Chinese and Japanese have no spaces.
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)];
  return text.slice(0, words.findLast(({ index }) => index <= room)?.index || undefined);
}
