import { type Block, splitBlocks } from "../text/blocks.js";
import { type Kind, kindOf, type ToolResult } from "../text/kind.js";
import { withoutLineNumber } from "../text/lines.js";
import { ROLE, rolesOf } from "../text/routine.js";
import { titleOf } from "./outline.js";
import { pinsOf } from "./pins.js";
import { isFragment, type Row, rowsOf } from "./rows.js";
import type { Task } from "./task.js";

/** An output, taken apart once for all that follows. */
export interface Survey {
  result: ToolResult;
  kind: Kind;
  rows: Row[];
  /** Each row without Read's line number. */
  bare: string[];
  parts: Part[];
  /** The conversation holds this very output already. */
  isRepeat: boolean;
}

/** A block of rows, which is kept or hidden as one. */
export interface Part extends Block {
  chars: number;
  /** Of a part that has grown, only the first rows: they stand for the rest. */
  text: string;
  /** The declarations, headings or files that open in it. */
  titles: string[];
  /** The index of the part that opened its declaration, heading or file. */
  section: number;
  pin: number;
  /** Each of its rows is like an earlier one, or comes from a test that passed. */
  isRoutine: boolean;
}

const MIN_PART_ROWS = 2;
const MAX_PART_ROWS = 8;
/** In an enormous output the parts grow, since few of them can be shown. */
const MAX_PARTS = 3000;

export function surveyOf(result: ToolResult, task: Task, isRepeat: boolean): Survey {
  const kind = kindOf(result);
  const rows = rowsOf(result.output);
  const texts = rows.map(({ text }) => text);
  const bare = result.tool === "Read" ? texts.map(withoutLineNumber) : texts;
  const rowTitles = bare.map((line, row) => (isFragment(rows[row]!) ? undefined : titleOf(line, kind)));
  const roles = kind === "log" && !isRepeat ? rolesOf(bare) : new Uint8Array(rows.length);
  const pins = pinsOf({ result, kind, bare, titles: rowTitles, roles }, task);

  const minLines = Math.max(MIN_PART_ROWS, Math.ceil(rows.length / MAX_PARTS));
  const blocks = splitBlocks(texts, kind, { minLines, maxLines: Math.max(MAX_PART_ROWS, minLines) });
  let section = 0;
  const parts = (isSource(kind) ? blocks : blocks.flatMap((block) => splitAtPins(block, pins))).map(
    ({ start, end }, index): Part => {
      const titles = rowTitles.slice(start, end).filter((title) => title !== undefined);
      const isTopLevel = kind === "code" && bare[start - 1]?.trim() === "" && /^\S/.test(bare[start]!);
      if (titles.length > 0 || isTopLevel || kind === "log") section = index;
      const chars = (rows[end]?.offset ?? result.output.length) - rows[start]!.offset;
      const pin = Math.max(...pins.subarray(start, end));
      return {
        start,
        end,
        chars,
        text: bare.slice(start, Math.min(end, start + MAX_PART_ROWS)).join("\n"),
        titles,
        section,
        pin,
        isRoutine: roles.subarray(start, end).every((role) => role === ROLE.routine || role === ROLE.passed),
      };
    },
  );
  return { result, kind, rows, bare, parts, isRepeat };
}

/** Text that people write and edit, where a line means little without its neighbours. */
export function isSource(kind: Kind): boolean {
  return kind === "code" || kind === "prose" || kind === "data" || kind === "diff";
}

function splitAtPins({ start, end }: Block, pins: Uint8Array): Block[] {
  const blocks = [{ start, end }];
  for (let row = start + 1; row < end; row++) {
    if (pins[row] === pins[row - 1]) continue;
    blocks.at(-1)!.end = row;
    blocks.push({ start: row, end });
  }
  return blocks;
}
