/** "In:" counts only where it opens a sentence, so that "Change nothing in: src/db" is not one. */
export const LABEL =
  /(?<=^|[.;,(*_-] {0,3})(?:in|in[ -]scope|include[sd]?)[*_]{0,2}:|\b(?:out|out[ -]of[ -]scope|not in scope|exclude[sd]?|later|follow-ups?)[*_]{0,2}:/gim;
/** These head a list even with no colon after them. The last heads a table, whose columns we do not tell apart. */
export const IN_HEADING = /^(?:in|in[ -]scope|include[sd]?)$/;
export const OUT_HEADING =
  /^(?:out|out[ -]of[ -]scope|not in scope|exclude[sd]?|exclusions|non-?goals?|forbidden|off[ -]limits|(?:do not|don['’]t|must not|never) (?:touch|change|edit|modify)(?: \w+){0,3}|in(?: scope)? out(?: of scope)?)$/;
/** After a label that puts paths out, only a label that opens like this brings them in again. */
export const PERMISSION =
  /^(?:(?:files|paths|to|you|may|can|only|also) )*(?:in|in-scope|include[sd]?|change|edit|modify|touch|add|allowed)\b/;
/** These put what follows them out of scope. */
export const NEGATION =
  /^(?:not?|never|nothing|none|neither|nor|\w{2,6}n['’]t|cannot|except|excluding|exclude[sd]?|without|outside|avoid|unlike|besides|instead|rather|apart|ignore|skip|leave|leaving|preserve|minus|forbidden|prohibited|non-?goals?)$/;
/** The same in other languages, where the word may also come after its path. */
export const FOREIGN_NEGATION =
  /^(?:nicht|kein\p{L}{0,2}|außer|ausgenommen|pas|sauf|hors|excepto|fuera|não|exceto|fora|non|tranne|niet|behalve|nie|oprócz|не|нельзя|кроме|вне|исключ\p{L}+|крім|поза)$|不|勿|除了|排除/u;
/** Japanese and Korean put it last. */
export const FINAL_NEGATION = /ない|ません|以外|対象外|範囲外|范围外|除外|除く|禁止|제외|않|금지|말 ?것|마세요/;
/** These put the whole clause out of scope. */
export const LEFT_ALONE =
  /\b(?:out[ -]of[ -]scope|not in scope|unchanged|untouched|off[ -]limits|read[ -]only|frozen|alone|as[ -]is|as (?:it is|they are)|(?:stays?|remains?) the same|for reference|^out path|path (?:out|no)$|(?:is|are) (?:out|excluded|forbidden)|(?:is|are|must|should|may|will|wo|does|do|shall)(?: not| never|n['’]t) (?:be )?(?:chang|touch|edit|modif|includ|part)\w* ?$)/;
/** "Nothing outside src/" says that src/ is in. */
export const ONLY_THESE =
  /\b(?:nothing|no \w+|not \w+ anything|n['’]t \w+ anything) (?:outside(?: of)?|but|except|beyond)\b/;
/** Paths that follow these are examples to look at. */
export const REFERENCE = /^(?:see|like|read|cf|mirrors?|mirroring|similar)$/;

/** Words that can stand beside a path without taking it out of scope. Beside any other word, the path is in doubt. */
export const HARMLESS =
  /^(?:|-|\d+|path|in|in-scope|scope|include[sd]?|including|and|or|plus|also|with|as|well|only|just|the|an?|it|its|their|these|this|following|all|any|every|everything|anything|both|new|existing|matching|related|corresponding|under|inside|within|below|at|of|to|for|eg|ie|etc|mostly|mainly|primarily|probably|possibly|maybe|perhaps|some|whatever|if|where|needed|necessary|then|too|yes|you|we|please|may|can|is|are|be|will|should|must|allowed|chang(?:e[sd]?|ing)|edit(?:s|ed)?|modif(?:y|ied)|touch(?:ed)?|add(?:ed)?|creat(?:e|ed)|updat(?:e|ed)|delete|remove|rename|move|rewrite|fix|extend|work|files?|folders?|director(?:y|ies)|paths?|code|sources?|modules?|packages?|unit|tests?|docs|documentation|менять|изменить|и|ändern|und|modifier|et|cambiar|modificar|y|修改|和|と|を変更する)$/;
/** These put a path in doubt wherever they stand, even in a remark. */
export const WARNING =
  /\b(?:hands[ -]off|clear of|refrain|careful|locked|sacred|taboo|reserved|deferred|later|someone|owns|owned|belongs?)\b/;
/** Words that open like this name a thing, as in "and its fixtures in test/", and give no order. */
export const NAMES_PART = /^(?:- |\d+ )?(?:(?:and|plus|also|with) )*(?:the|its|their|an?|new|some)\b/;
/** A sentence that opens like this asks for a change, and may say what in any words. */
export const ASKS_FOR_CHANGE =
  /^(?:- |\d+ )?(?:add|change|create|edit|extend|fix|implement|modify|refactor|rewrite|update)\b/;
/** What follows a path after one of these describes it. */
export const OPENS_REMARK = /^(?:[(:—–-]|for$|to$)/;

/** Scripts that put no space between a word and a path. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]`;
const WIDE: Record<string, string> = {
  "。": ". ",
  "、": ", ",
  "，": ", ",
  "；": "; ",
  "：": ": ",
  "（": " (",
  "）": ") ",
};

const RESPELLINGS: ReadonlyArray<readonly [RegExp, string]> = [
  [/<br ?\/?>/gi, "\n"],
  [/~~[^~\n]{1,1024}~~|(?<=\w)['’]s\b/g, ""],
  [/—/g, " — "],
  [/[❌🚫⛔]/gu, " not "],
  [/\b(?:other than|(?:stay|keep) (?:out of|away from))\b|\bbut(?= \S{0,1024}\/| $)/gi, "except"],
  [/(?<=^|\s)([_*])([\w.-]{1,200}\/[\w./-]{1,1024}?)\1(?=[\s,;]|\.?$)/gm, "$2"],
  // Inside braces, a comma is part of the pattern.
  [/(?<!\{[^\s{}]{0,1024})[,;](?=\S)/g, "$& "],
  [new RegExp(String.raw`\.[a-z\d]{1,8}(?=${UNSPACED})`, "giu"), "$& "],
  [new RegExp(String.raw`(?<=^|\s)${UNSPACED}+(?=[a-z])`, "giu"), "$& "],
  [new RegExp(String.raw`(?<=/)${UNSPACED}+(?=[.,;:]?(?:\s|$))`, "gu"), " $&"],
];

/** The prose with its markup gone and each path set apart. What is between backticks stays as typed. */
export function plainProse(prose: string): string {
  const respell = (text: string): string =>
    RESPELLINGS.reduce(
      (result, [typed, plain]) => result.replace(typed, plain),
      text.replace(/[。、，；：（）]/g, (mark) => WIDE[mark] ?? mark),
    );
  return prose
    .replace(/\[([^[\]\n]{1,1024})\]\(https?:[^()\s]{1,2048}\)/g, "$1")
    .replace(/<\/?code>/g, "`")
    .replace(/~~`[^`\n]{1,1024}`~~/g, "")
    .split(/(`[^`\n]{1,1024}`)/)
    .map((part, index) => (index % 2 === 1 ? part : respell(part)))
    .join("");
}
