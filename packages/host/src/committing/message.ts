import { stripVTControlCharacters } from "node:util";
import type { CommitRules } from "./commit-rules.js";
import type { Convention } from "./convention.js";
import { formatSubject } from "./subject.js";

/** What is known of a change. */
export interface Description {
  title?: string;
  /** What to do and why, as its writer was told. */
  objective: string;
  /** The paths or patterns that it may change. */
  paths: readonly string[];
  /** A whole message, which is used as it stands. */
  message?: string;
  trailer?: string;
}

const BODY_COLUMNS = 72;
/** Commit hooks commonly ask for one of these. */
const STRICTER_LENGTHS = [72, 50];
const VERBS =
  "add|avoid|be|call|change|check|commit|create|delete|document|edit|ensure|export|finish|fix|follow|implement|keep|leave|look|make|mention|modify|move|name|prefer|print|put|read|remember|remove|rename|replace|report|return|reuse|rewrite|run|see|set|start|stay|stick|stop|test|touch|try|update|use|verify|work|write";
/** It opens with a verb, perhaps after a condition. In "Test runs are slow" that word is a noun. */
const IMPERATIVE = new RegExp(
  `^(?:(?:for|when|if|before|after|once|in|while)\\b[^,]*, )?(?:(?:also|then|first|next|just|only|always|now|finally),? )*(?:${VERBS}) (?!of |(?:(?!the |that |sure |an? )\\S+ )?(?:is|are|was|were|has|have) )`,
  "i",
);
/** A ban, a duty, a word to the writer or about its card, or a line with a label such as "IMPORTANT:". */
const FOR_THE_WRITER =
  /(?:^|[,;:] |\b(?:but|and) )(?:do not|don['’]t|never|please|no need)\b|^не |\b(?:you|your|must|this (?:card|task)|owns_paths|out of scope|off[- ]limits)\b|\bshould(?: not|n['’]t) be\b|^[\w-]+: /i;
const WARNING = /^(?:Do (?:not|NOT)|DO NOT|Don['’]t|Never|IMPORTANT|NOTE|WARNING)\b/;
const REASON_LABEL = /^(?:why|reason|motivation|context|background|problem|goal): /i;

/** The message in the repository's convention. */
export function wordMessage({ convention, signOff }: CommitRules, description: Description): string {
  const trailers = [signOff && `Signed-off-by: ${signOff}`, description.trailer].filter(Boolean).join("\n");
  return addTrailers(description.message || compose(convention, description), trailers);
}

/** That message, followed by other common forms, for a hook that rejects it. */
export function listMessages(rules: CommitRules, description: Description): string[] {
  const { convention } = rules;
  const conventional: Convention = { ...convention, form: "conventional", firstLetter: "lower", endsWithPeriod: false };
  const plain: Convention = { ...convention, form: "plain", firstLetter: "upper", endsWithPeriod: false };
  const forms = [
    convention,
    conventional,
    { ...conventional, needsArea: true },
    { ...conventional, types: ["chore"] },
    plain,
  ];
  const shorter = STRICTER_LENGTHS.flatMap((maxLength) =>
    [convention, conventional].map((form) => ({ ...form, maxLength })),
  );
  return [...new Set([...forms, ...shorter].map((form) => wordMessage({ ...rules, convention: form }, description)))];
}

/** Git reads trailers from the last paragraph alone, so they join any that the message ends with. */
export function addTrailers(message: string, trailers: string): string {
  const text = message.trim();
  const endsWithTrailers = /\n\n(?:[\w-]+: .*(?:\n|$))+$/.test(text);
  return `${`${text}${endsWithTrailers ? "\n" : "\n\n"}${trailers}`.trim()}\n`;
}

function compose(convention: Convention, { title, objective, paths }: Description): string {
  const paragraphs = splitSentences(objective);
  const sentences = paragraphs.flat();
  const first = sentences.find((sentence) => !WARNING.test(sentence)) ?? sentences[0];
  const line = title
    ? clean(title)
        .trim()
        .replace(/\s*\n[^]*/, "")
    : (first ?? "Update the project");
  const subject = formatSubject(convention, { line, paths, isTitle: Boolean(title) });
  const isInSubject = (sentence: string): boolean =>
    subject.toLowerCase().includes(sentence.toLowerCase().replace(/[.:。]$/, ""));
  const explains = (sentence: string): boolean =>
    !isInSubject(sentence) && !FOR_THE_WRITER.test(sentence) && (sentence === first || !IMPERATIVE.test(sentence));
  const body = paragraphs.map((paragraph) => paragraph.filter(explains).join(" "));
  const cutTitle = title && !isInSubject(line) && !sentences.includes(line) ? line : "";
  return [subject, ...[cutTitle, ...body].filter(Boolean).map(wrap)].join("\n\n");
}

/** The sentences of each paragraph and of each item of a list, without code blocks and headings. */
function splitSentences(text: string): string[][] {
  return clean(text)
    .replace(/^ *```[^]*?^ *```|^#+ .*/gm, "")
    .split(/\n\s*\n|(?:^|\n) *(?:[-*]|\d+[.)]) +|\n(?=[\w-]+: |Do\b|Don['’]t\b|Never\b)/)
    .map((paragraph) =>
      paragraph
        .replace(/\s+/g, " ")
        .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.) |(?<=。)|[,;] (?=(?:but |and )?(?:do not|don['’]t|never) )/i)
        .map((sentence) => sentence.trim().replace(REASON_LABEL, ""))
        .filter(Boolean),
    );
}

function clean(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n]/gu, " ");
}

function wrap(paragraph: string): string {
  return paragraph.replace(new RegExp(`(.{1,${BODY_COLUMNS}}|\\S+)(?: |$)`, "g"), "$1\n").trimEnd();
}
