// Unpacks the mod API's type declarations from the pinned Claude Code into `.cache/`.
// They are Anthropic's text, so they are not committed, and no command prints them: only this skill writes them out.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLAUDE_VERSION, claudeRig, startModelServer } from "@lane-stack/test-fixtures";

const target = new URL("../.cache/claude-code.d.ts", import.meta.url);
const isCurrent = existsSync(target) && readFileSync(target, "utf8").slice(0, 100).includes(CLAUDE_VERSION);

if (!isCurrent) {
  const root = mkdtempSync(join(tmpdir(), "host-types-"));
  const model = await startModelServer();
  try {
    await claudeRig({ root, model }).session(["/plugin-authoring"]);
    const found = readdirSync(root, { recursive: true, encoding: "utf8" }).find((path) =>
      path.endsWith("/claude-code.d.ts"),
    );
    if (!found) throw new Error(`Claude Code ${CLAUDE_VERSION} wrote no claude-code.d.ts for /plugin-authoring.`);
    mkdirSync(new URL(".", target), { recursive: true });
    copyFileSync(join(root, found), target);
  } finally {
    await model.close();
    rmSync(root, { recursive: true });
  }
}
