import { countNoun } from "@lane-stack/host";
import { shellLine } from "@lane-stack/host/shell";
import { html } from "hono/html";
import { type ChangedFile, type DiffLine, type FilePatch, MODES } from "../data/changes.js";
import type { DiffFile, DiffRange } from "../data/diff.js";
import { highlightHunk, spellOut } from "./highlight.js";
import { badge, type Markup, short } from "./parts.js";

const SIGNS = { added: "+", removed: "−", same: " ", note: " " };
const KINDS = { [MODES.program]: "executable", [MODES.link]: "symbolic link", [MODES.submodule]: "submodule" };

/** `source` is the address from which the page gets a file's patch, once its index is added. */
export function diffFiles(range: DiffRange, files: readonly DiffFile[], source: string): Markup {
  const sum = (side: "added" | "removed"): number => files.reduce((all, { counts }) => all + (counts?.[side] ?? 0), 0);
  const folded = files.filter(({ patch }) => !patch).length;
  return html`<div class="row wraps">
      <h2>Diff of <code>${short(range.to)}</code></h2>
      <small>${countNoun(files.length, "file")}${folded > 0 && `, ${folded} folded`} ${lineCounts({ added: sum("added"), removed: sum("removed") })}</small>
    </div>
    <small class="comment-hint">Click a line's number to comment on it. By keyboard: ↑ and ↓ in a file, then Enter.</small>
    ${files.map((file) => fileDiff(range, file, source))}`;
}

function fileDiff(range: DiffRange, file: DiffFile, source: string): Markup {
  const { path, oldPath, group, counts, patch, index } = file;
  return html`<details class="item file" data-path="${path}" ${patch ? "open" : html`data-source="${source}${index}"`}>
    <summary>
      <code>${oldPath !== undefined && html`${spellOut(oldPath)} → `}${spellOut(path)}</code>
      ${group !== "plain" && badge(group)}${patch?.isCut && badge("cut-short")}
      <small>${describeKind(file)} ${counts ? lineCounts(counts) : "binary"}</small>
    </summary>
    ${patch && patchBody(range, file, patch)}
  </details>`;
}

export function patchBody({ from, to }: DiffRange, file: ChangedFile, { hunks, isCut }: FilePatch): Markup {
  if (hunks.length === 0) return html`<p class="quiet">No line has changed.</p>`;
  const shown = hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind === "added" || kind === "removed").length;
  const total = file.counts && ` of ${(file.counts.added + file.counts.removed).toLocaleString("en")}`;
  const command = shellLine(["git", "diff", "--text", from.replace(/^\w+/, short), short(to), "--", file.path]);
  const cut =
    isCut &&
    html`<p class="callout bad cut">Cut short: this shows ${shown.toLocaleString("en")}${total} changed lines, and the last may be incomplete. For all of it: <code>${command}</code></p>`;
  return html`${cut}<div class="diff" tabindex="0" role="group" aria-label="Changes in ${file.path}">${hunks.map(
    ({ heading, lines }) => {
      const code = highlightHunk(file.path, lines);
      return html`${heading && html`<div class="hunk">${spellOut(heading)}</div>`}${lines.map((line, index) => diffLine(line, code[index]))}`;
    },
  )}</div>${cut}`;
}

function diffLine({ kind, before, after }: DiffLine, code: Markup | undefined): Markup {
  if (kind === "note") return html`<div class="hunk">${code}</div>`;
  const numbers = `${String(before ?? "").padStart(4)} ${String(after ?? "").padStart(4)} ${SIGNS[kind]} `;
  return html`<div class="line ${kind}" data-line="${after ?? before}"><button tabindex="-1" aria-label="Comment on ${kind === "same" ? "" : `${kind} `}line ${after ?? before}" data-numbers="${numbers}"></button><code>${code}</code></div>`;
}

function lineCounts({ added, removed }: { added: number; removed: number }): Markup {
  return html`<span class="toned done">+${added.toLocaleString("en")}</span> <span class="toned bad">−${removed.toLocaleString("en")}</span>`;
}

function describeKind({ before, after, oldPath }: ChangedFile): string {
  const change = !before ? "new" : !after ? "deleted" : oldPath === undefined ? undefined : "renamed";
  const kind = KINDS[(after ?? before)?.mode ?? ""];
  const isNewKind = before && after && before.mode !== after.mode;
  return [change, isNewKind ? `now ${kind ?? "a plain file"}` : kind].filter(Boolean).join(", ");
}
