import { isPassLine, isProgressLine } from "../text/signals.js";
import { isComment, isImport } from "../trim/outline.js";
import type { Survey } from "../trim/survey.js";
import { IN, type Mentions } from "./mentions.js";
import { lineHashesOf } from "./tokens.js";

export interface LineFeatures {
  indent: number;
  lineChars: number;
  /** Lines with some substance that the output has not held before. */
  freshLines: number;
  freshShortLines: number;
  saidLines: number;
  /** The rest are shares of the block's lines. */
  alike: number;
  seen: number;
  comments: number;
  imports: number;
  /** Passing tests and progress. */
  passes: number;
  control: number;
}

const SUBSTANCE_CHARS = 12;
const SHORT_CHARS = 32;
const CONTROL = /^(?:if|return|try|catch|else|for|\}|await|defer|expect|assert)/;

/** What the lines of each block look like, and whether they repeat the output or the conversation. */
export function lineFeatures({ kind, bare, parts }: Survey, mentions: Mentions): LineFeatures[] {
  const earlier = new Set<string>();
  const earlierShapes = new Set<number>();
  return parts.map(({ start, chars, text }) => {
    const hashes = lineHashesOf(text);
    const end = start + hashes.length;
    const features: LineFeatures = {
      indent: 40,
      lineChars: 0,
      freshLines: 0,
      freshShortLines: 0,
      saidLines: 0,
      alike: 0,
      seen: 0,
      comments: 0,
      imports: 0,
      passes: 0,
      control: 0,
    };
    const filled = bare.slice(start, end).filter((line) => line.trim() !== "").length;
    for (let row = start; row < end; row++) {
      const raw = kind === "diff" ? bare[row]!.slice(1) : bare[row]!;
      const line = raw.trim();
      if (line === "") continue;
      features.indent = Math.min(features.indent, raw.length - raw.trimStart().length);
      if (kind === "log") features.passes += Number(isPassLine(line) || isProgressLine(line)) / filled;
      else if (isComment(line)) features.comments += 1 / filled;
      else if (isImport(line)) features.imports += 1 / filled;
      else if (CONTROL.test(line)) features.control += 1 / filled;

      const hash = hashes[row - start]!;
      if (mentions(hash) & IN.seen && (hash !== 0 || !/\d/.test(line))) features.seen += 1 / filled;
      if (line.length < SUBSTANCE_CHARS) continue;
      if (earlierShapes.has(hash)) features.alike += 1 / filled;
      earlierShapes.add(hash);
      if (earlier.has(line)) continue;
      earlier.add(line);
      features.freshLines++;
      if (line.length < SHORT_CHARS) features.freshShortLines++;
      if (mentions(hash) & (IN.said | IN.request)) features.saidLines++;
    }
    features.lineChars = chars / Math.max(1, filled);
    return features;
  });
}
