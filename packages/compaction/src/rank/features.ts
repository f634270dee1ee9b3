import { EDITING_TOOLS, type FileHistory } from "../calls.js";
import type { Piece } from "../pieces.js";
import { focusOf, wordsOf } from "./focus.js";
import { SHAPE } from "./scan.js";
import { type Name, type Term, type Vocabulary, vocabularyOf } from "./vocabulary.js";

/** What the fitted networks see. No feature names a language, a project or a word. */
export interface Features extends Vocabulary {
  ofPiece(piece: Piece): number[];
  /** These follow the features of the piece that holds the passage, or that last held the name. */
  ofPassage(index: number): number[];
  ofName(name: Name): number[];
}

/** How many of the newest calls tell whether the work is in a phase of reading or of editing. */
const PHASE_CALLS = 10;
const MENTION_CALLS = 30;
const PATH_LINE = /^[\w./-]*\/[\w.-]+(?:\n|$)/;
/** An age beyond this counts as never. */
const OLDEST_CALLS = 400;

const LOGS = Float32Array.from({ length: 1024 }, (_, count) => Math.log1p(count) / 3);
const log = (count: number): number => LOGS[count] ?? Math.log1p(count) / 3;
const fresh = (age: number): number => 1 - log(Math.min(age, OLDEST_CALLS)) / log(OLDEST_CALLS);

export function featuresOf(pieces: readonly Piece[]): Features {
  const focus = focusOf(pieces);
  const vocabulary = vocabularyOf(pieces, focus);
  const { scanned, wordCounts } = vocabulary;
  const relevance = (slot: number): number => focus[slot]! * (1 - log(wordCounts[slot]!) / log(scanned.length + 1));
  const meanRelevance = (slots: number[]): number => sum(slots, relevance) / (slots.length + 1);
  const overlaps = scanned.map(({ focusWords, words }) => (4 * sum(focusWords, relevance)) / (words + 5));
  const heats = scanned.map(({ names }) => Math.min(2, sum(names, heatOf)));
  const lineHeats = scanned.map(({ lines }) => sum(lines, (line) => fresh(line.mentionAge)) / (lines.length + 1));
  const spoken = scanned.map(({ names }) =>
    Math.min(
      2,
      sum(names, (name) => (name.isSaid ? heatOf(name) : 0)),
    ),
  );
  const echoes = scanned.map(({ names, piece }) =>
    Math.min(
      2,
      sum(names, ({ last, passages }) => (last.piece === piece ? 0 : fresh(last.piece.age) / passages)),
    ),
  );
  const totals = new Map<Piece, [overlap: number, heat: number]>();
  scanned.forEach(({ piece }, index) => {
    const [overlap, heat] = totals.get(piece) ?? [0, 0];
    totals.set(piece, [overlap + overlaps[index]!, heat + heats[index]!]);
  });
  const mentionOf = fileMentions(pieces);
  const indexes = new Map(scanned.map((holder, index) => [holder, index]));
  const phase = phaseOf(pieces);

  return {
    ...vocabulary,
    ofPiece(piece) {
      const { role, field, call, age, turnAge, text, passages } = piece;
      const { tool = "", file } = call ?? {};
      const kind = passages[0]?.kind;
      const isResult = role === "result";
      return [
        +(isResult && tool === "Read"),
        +(isResult && tool === "Bash"),
        +(isResult && EDITING_TOOLS.has(tool)),
        +(isResult && (tool === "Glob" || tool === "Grep")),
        +(role === "input"),
        +(field === "command"),
        +(field === "old_string"),
        +(field === "new_string"),
        +(field === "content"),
        +(kind === "code"),
        +(kind === "prose"),
        +(kind === "search"),
        +(kind === "diff"),
        +(call?.isError ?? false),
        +(call?.isSuperseded ?? false),
        +(call?.input.limit !== undefined),
        fresh(age),
        log(turnAge),
        log(text.length >> 7),
        file ? fresh(file.age) : 0,
        log(file?.reads ?? 0),
        log(file?.edits ?? 0),
        log(call?.laterEdits ?? 0),
        file ? 3 * meanRelevance(wordsOf(file.path.slice(file.path.lastIndexOf("/") + 1))) : 0,
        ...mentionOf(file),
        ...totals.get(piece)!.map((total) => total / passages.length),
        ...phase,
      ];
    },
    ofPassage(index) {
      const { piece, passage, lines, names, words, focusWords } = scanned[index]!;
      const around = (values: number[]): number =>
        sum([index - 1, index + 1], (near) => (scanned[near]?.piece === piece ? values[near]! / 2 : 0));
      const share = (test: (line: Term) => boolean): number => sum(lines, (line) => +test(line)) / (lines.length || 1);
      return [
        +(passage.from === 0),
        +(passage.to === piece.text.length),
        passage.from / piece.text.length,
        log(lines.length),
        log(((passage.to - passage.from) / (8 * lines.length + 8)) | 0),
        names.length / (names.length + lines.length + 1),
        +names.some(({ shape, last }) => shape & SHAPE.declared && last.passage === passage),
        share((line) => line.isReplaced),
        share((line) => line.last.piece !== piece),
        share((line) => line.pieces > 1),
        share((line) => line.mentions > 1),
        share((line) => line.passages > line.pieces),
        overlaps[index]!,
        around(overlaps),
        heats[index]!,
        around(heats),
        spoken[index]!,
        around(spoken),
        echoes[index]!,
        around(echoes),
        log(words),
        +(focusWords.length > 0) && Math.max(...focusWords.map(relevance)),
        +PATH_LINE.test(piece.text.slice(passage.from, passage.from + 200)),
        lineHeats[index]!,
        around(lineHeats),
      ];
    },
    ofName({ shape, length, passages, pieces: holders, mentions, mentionAge, isReplaced, words, last }) {
      const index = indexes.get(last)!;
      return [
        ...Object.values(SHAPE).map((flag) => +((shape & flag) > 0)),
        log(length),
        log(words.length),
        log(passages),
        log(holders),
        log(mentions),
        fresh(mentionAge),
        +isReplaced,
        3 * meanRelevance(words),
        words.length > 0 ? Math.min(...words.map((slot) => focus[slot]!)) : 0,
        overlaps[index]!,
        heats[index]!,
        log(last.names.length),
        last.passage.from / last.piece.text.length,
      ];
    },
  };
}

/** A rare name that was written a moment ago marks the passages around it as the place of work. */
function heatOf({ mentionAge, passages }: Name): number {
  return fresh(mentionAge) / (1 + log(passages));
}

/** How lately a file's name came up: in a prompt or reply, and in the output of a command or an agent. */
function fileMentions(pieces: readonly Piece[]): (file?: FileHistory) => number[] {
  const recent = pieces.filter(({ age, call }) => age < MENTION_CALLS && !call?.file).reverse();
  const isSaid = ({ role }: Piece): boolean => role === "prompt" || role === "reply";
  const groups = [recent.filter(isSaid), recent.filter((piece) => !isSaid(piece))];
  const known = new Map<FileHistory, number[]>();
  return (file) => {
    if (!file) return [0, 0];
    const name = file.path.slice(file.path.lastIndexOf("/") + 1);
    const lately = (group: Piece[]): number => fresh(group.find(({ text }) => text.includes(name))?.age ?? Infinity);
    if (!known.has(file)) known.set(file, groups.map(lately));
    return known.get(file)!;
  };
}

function phaseOf(pieces: readonly Piece[]): number[] {
  const recent = pieces.filter(({ role, age }) => role === "result" && age < PHASE_CALLS);
  const share = (test: (tool: string) => boolean): number =>
    sum(recent, ({ call }) => +test(call?.tool ?? "")) / PHASE_CALLS;
  const promptAge = pieces.findLast(({ role }) => role === "prompt")?.age ?? Infinity;
  return [share((tool) => EDITING_TOOLS.has(tool)), share((tool) => tool === "Bash"), fresh(promptAge)];
}

function sum<Item>(items: readonly Item[], value: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += value(item);
  return total;
}
