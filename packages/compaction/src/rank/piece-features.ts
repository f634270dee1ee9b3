import { EDITING_TOOLS, type FileHistory } from "../calls.js";
import type { Piece } from "../pieces.js";
import { meanWeight, wordsOf } from "./focus.js";
import { fresh, log } from "./scales.js";

/** How many of the newest calls tell whether the work is in a phase of reading or of editing. */
const PHASE_CALLS = 10;
/** How far back a file's name is looked for. */
const MENTION_CALLS = 30;
const NO_FILE = [0, 0, 0, 0, 0, 0];

/** Describes what a piece is, how old, what became of its file, and what the conversation is doing now. */
export function pieceFeatures(pieces: readonly Piece[], relevance: Float32Array): (piece: Piece) => number[] {
  const phase = phaseOf(pieces);
  const ofFile = fileFeatures(pieces, relevance);
  return ({ role, field, call, age, turnAge, text, passages }) => {
    const tool = role === "result" ? (call?.tool ?? "") : "";
    const kind = passages[0]?.kind;
    return [
      +(tool === "Read"),
      +(tool === "Bash"),
      +(tool === "Glob" || tool === "Grep"),
      +EDITING_TOOLS.has(tool),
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
      log(call?.laterEdits ?? 0),
    ].concat(call?.file ? ofFile(call.file) : NO_FILE, phase);
  };
}

/** These include how lately the file's name came up: in a prompt or reply, and in a command or its output. */
function fileFeatures(pieces: readonly Piece[], relevance: Float32Array): (file: FileHistory) => number[] {
  const recent = pieces.filter(({ age, call }) => age < MENTION_CALLS && !call?.file).reverse();
  const isSaid = ({ role }: Piece): boolean => role === "prompt" || role === "reply";
  const groups = [recent.filter(isSaid), recent.filter((piece) => !isSaid(piece))];
  const known = new Map<FileHistory, number[]>();
  return (file) => {
    if (!known.has(file)) {
      const name = file.path.slice(file.path.lastIndexOf("/") + 1);
      const mentions = groups.map((group) => fresh(group.find(({ text }) => text.includes(name))?.age ?? Infinity));
      known.set(file, [
        fresh(file.age),
        log(file.reads),
        log(file.edits),
        meanWeight(wordsOf(name), relevance),
        ...mentions,
      ]);
    }
    return known.get(file)!;
  };
}

function phaseOf(pieces: readonly Piece[]): number[] {
  const tools = pieces
    .filter(({ role, age }) => role === "result" && age < PHASE_CALLS)
    .map(({ call }) => call?.tool ?? "");
  const edits = tools.filter((tool) => EDITING_TOOLS.has(tool)).length;
  const commands = tools.filter((tool) => tool === "Bash").length;
  const promptAge = pieces.findLast(({ role }) => role === "prompt")?.age ?? Infinity;
  return [edits / PHASE_CALLS, commands / PHASE_CALLS, fresh(promptAge)];
}
