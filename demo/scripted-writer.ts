import { type Block, type Script, text, toolUse } from "@lane-stack/test-fixtures";
import { OBJECTIVES, testFile } from "./sample-project.js";

/** What the scripted model says to each card's Claude Code, reply by reply. A text reply ends an attempt. */
export function scriptedWriter(): Script {
  const replies = new Map([
    [OBJECTIVES["001"], searchReplies()],
    [OBJECTIVES["002"], highlightReplies()],
    [OBJECTIVES["003"], commandReplies()],
  ]);
  // A brief opens with its objective. Other cards' objectives show further on, in the git log.
  return ({ raw }) => [...replies].find(([objective]) => raw.includes(`"${objective}`))?.[1].shift();
}

/** The first attempt forgets about case, and its own test catches that. */
function searchReplies(): Block[][] {
  const search = (condition: string): string =>
    `export function search(notes, word) {\n  return notes.filter((note) => ${condition});\n}\n`;
  const check = `assert.deepEqual(search(["Buy milk", "Call Ann"], "MILK"), ["Buy milk"]);`;
  return [
    [
      write("test/search.test.js", testFile("search", "search ignores case", check)),
      write("src/search.js", search("note.includes(word)")),
    ],
    [text("I added search and its test. All done.")],
    ...rewrite("src/search.js", search("note.toLowerCase().includes(word.toLowerCase())")),
    [text("The check showed that case mattered. It no longer does.")],
  ];
}

/** The first attempt puts a constant in a file that the card does not own. */
function highlightReplies(): Block[][] {
  const highlight = (head: string): string => `${head}

export function highlight(note, word) {
  const literal = word.replace(/[^\\p{L}\\p{N}]/gu, (mark) => \`\\\\u{\${mark.codePointAt(0).toString(16)}}\`);
  return note.replace(new RegExp(literal, "giu"), (match) => MARK + match + MARK);
}
`;
  const check = `assert.equal(highlight("Buy milk", "MILK"), "Buy *milk*");`;
  return [
    [
      toolUse("Bash", { command: `echo 'export const MARK = "*";' >> src/notes.js` }),
      write("src/highlight.js", highlight(`import { MARK } from "./notes.js";`)),
      write("test/highlight.test.js", testFile("highlight", "a match gets stars", check)),
    ],
    [text("I added highlight, with its mark in notes.js.")],
    ...rewrite("src/highlight.js", highlight(`const MARK = "*";`)),
    [text("The mark now lives in highlight.js, which this card owns.")],
  ];
}

function commandReplies(): Block[][] {
  const command = `import { highlight } from "./highlight.js";
import { notes } from "./notes.js";
import { search } from "./search.js";

const [word] = process.argv.slice(2);
console.log((word ? search(notes, word).map((note) => highlight(note, word)) : notes).join("\\n"));
`;
  const check = `import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

test("the command lists the matching notes", () => {
  assert.equal(String(execFileSync(process.execPath, ["src/cli.js", "dentist"])), "Book the *dentist*\\n");
});
`;
  return [[write("test/cli.test.js", check)], ...rewrite("src/cli.js", command), [text("The command now searches.")]];
}

function write(file_path: string, content: string): Block {
  return toolUse("Write", { file_path, content });
}

/** Claude Code replaces only a file that it has read. */
function rewrite(file_path: string, content: string): Block[][] {
  return [[toolUse("Read", { file_path })], [write(file_path, content)]];
}
