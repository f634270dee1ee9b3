// What stands in for the remote side of docs/tutorial.md: a model behind a subscription, and GitHub behind `gh`.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { CLAUDE_BIN, type Script, startModelServer, text, toolUse, writeFiles } from "@lane-stack/test-fixtures";
import { SAVED_LOGINS } from "@lane-stack/test-fixtures/agents";
import { startFakeGitHub } from "@lane-stack/test-fixtures/github";
import { reviewAnswer } from "@lane-stack/test-fixtures/reviewers";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";

/** Logs the user of `home` in to both, and puts `claude` and `gh` in `bin`. */
export async function startServices(root: string, { home, bin }: { home: string; bin: string }) {
  const model = await forThisTest(startModelServer(scriptModel()));
  const github = await forThisTest(startFakeGitHub(root, { "README.md": "" }, { plan: "free-private" }));
  const { files, before } = SAVED_LOGINS.claude!(model.url);
  const token = github.wire.tokenFor(github.accounts.owner);
  // A login through the browser can also read its account, so the proxy keeps such requests on this machine.
  const asText = (json: unknown) => JSON.stringify(json).replace('"user:inference"', '$&,"user:profile"');
  writeFiles(home, Object.fromEntries(Object.entries(files).map(([name, json]) => [name, asText(json)])));
  writeFiles(bin, {
    claude: `#!/bin/sh
${before} HTTPS_PROXY=${model.url} NO_PROXY=127.0.0.1 CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1 DISABLE_AUTOUPDATER=1
exec '${bin}/real-claude' "$@"
`,
    gh: `#!/bin/sh
case "$1 $2" in
  "auth token") echo ${token} ;;
  "repo create") git remote add origin '${github.site.repository.path}' && git push --quiet --force -u origin main ;;
  "pr merge") node -e '
    const headers = { authorization: "Bearer ${token}", "content-type": "application/json" };
    fetch(process.argv[1], { method: "PUT", headers, body: JSON.stringify({ merge_method: "squash" }) })
      .then(({ ok }) => process.exit(ok ? 0 : 1));' "${github.url}/repos/${github.site.name}/pulls/$3/merge" ;;
  *) exit 1 ;;
esac
`,
  });
  symlinkSync(CLAUDE_BIN, join(bin, "real-claude"));
  return { model, github };
}

/** The writer of `discount` asks, then gets it wrong, then right. Every review passes. */
function scriptModel(): Script {
  const discount = (rounding: string) =>
    `export const discount = (cents, percent) => Math.${rounding}((cents * (100 - percent)) / 100);\n`;
  const discounts = [
    [text("BLOCKED: Should half a cent round up or down?")],
    [
      write("test/discount.test.js", testFile("discount", "discount(999, 50), 499")),
      write("src/discount.js", discount("round")),
    ],
    [text("I added discount and its test.")],
    [toolUse("Read", { file_path: "src/discount.js" })],
    [write("src/discount.js", discount("floor"))],
    [text("discount now rounds down, as its test expects.")],
  ];
  const prices = [
    [
      write("test/format.test.js", testFile("format", 'format(849), "$8.49"')),
      write("src/format.js", 'export const format = (cents) => "$" + (cents / 100).toFixed(2);\n'),
    ],
    [text("I added format and its test.")],
  ];
  return ({ raw }) => {
    if (raw.includes("You are the test-hunter")) return [text(JSON.stringify(reviewAnswer(raw)))];
    return (raw.includes("src/format.js") ? prices : discounts).shift();
  };
}

function write(file_path: string, content: string) {
  return toolUse("Write", { file_path, content });
}

function testFile(name: string, equal: string): string {
  return `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${name} } from "../src/${name}.js";

test("${name}", () => assert.equal(${equal}));
`;
}
