import type { Files } from "@lane-stack/test-fixtures";

export const SLUG = "search";

/** A small notes program, with its checks. */
export const PROJECT: Files = {
  "package.json": `{ "name": "notes", "type": "module", "scripts": { "test": "node --test" } }\n`,
  ".agents/lanes.yaml": "checks: [node --test]\n",
  ".agents/.gitignore": "runs/\n",
  "src/notes.js": `export const notes = ["Buy milk", "Book the dentist", "Milk the release notes"];\n`,
  "src/cli.js": `import { notes } from "./notes.js";\n\nconsole.log(notes.join("\\n"));\n`,
  "test/notes.test.js": testFile("notes", "there are notes", "assert.ok(notes.length > 0);"),
};

export const OBJECTIVES = {
  "001": "Add search(notes, word), which returns the notes that hold the word, whatever its case.",
  "002": "Add highlight(note, word), which puts stars around each match.",
  "003": "Make the command list only the notes that match its argument, highlighted.",
};

export const CARDS: Files = {
  [`.agents/runs/${SLUG}/tasks/001-search.yaml`]: card("001", "search"),
  [`.agents/runs/${SLUG}/tasks/002-highlight.yaml`]: card("002", "highlight"),
  [`.agents/runs/${SLUG}/tasks/003-command.yaml`]: `${card("003", "cli")}depends_on: ["001", "002"]\n`,
};

export function testFile(module: string, title: string, body: string): string {
  return `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${module} } from "../src/${module}.js";

test("${title}", () => {
  ${body}
});
`;
}

function card(id: keyof typeof OBJECTIVES, module: string): string {
  return `id: "${id}"
objective: ${OBJECTIVES[id]}
owns_paths: [src/${module}.js, test/${module}.test.js]
verification: [node --test test/${module}.test.js]
`;
}
