import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository, laneUser } from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { reviewAnswer, scriptedReviewer } from "@lane-stack/test-fixtures/reviewers";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addItems, closeItems, toItemText, parseBacklog } from "../../src/todo/backlog.js";

const PATH = ".agents/todo.md";
const BY_HAND = `# Our list

Prose stays, and so do comments.
<!--
- not an item
-->
## For later
* Dark mode
  - also the e-mails
1. [X] Old wish

### Someday
- [ ] [Sitemaps](docs/sitemaps.md)

\`\`\`
- not an item either
\`\`\`

## DECISIONS
- Prices are whole cents
  Floats lost a cent.
`;

function setUp(files?) {
  const root = scratchDir();
  const project = createRepository(join(root, "project"), files);
  const user = laneUser(root);
  const lane = (...args: string[]) => user.lane(project.path, ...args);
  const items = async (...args: string[]) => JSON.parse((await lane("todo", "--json", ...args)).stdout).items;
  return { root, project, user, lane, items, read: () => readFileSync(join(project.path, PATH), "utf8") };
}

test("commands at the same time all get in, keep what was written by hand, and show in the brief", async () => {
  const { project, lane, items, read } = setUp({ [PATH]: `\uFEFF${BY_HAND.replaceAll("\n", "\r\n")}` });
  const [dark] = await items();
  expect(dark).toMatchObject({ kind: "later", text: "Dark mode", details: ["- also the e-mails"] });
  await Promise.all([
    lane("todo", "add", "Export", "orders"),
    lane("todo", "add", "Export orders"),
    lane("todo", "add", "--finding", "NaN\n## Later\n- [x] in the cart"),
    lane("todo", "add", "--decision", "Один сервер", "--why", "Так дешевле"),
    lane("todo", "close", dark.id, "--why", "Shipped"),
  ]);
  expect((await items()).map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    "later: [Sitemaps](docs/sitemaps.md)",
    "later: Export orders",
    "decision: Prices are whole cents",
    "decision: Один сервер",
    "finding: NaN ## Later - [x] in the cart",
  ]);
  expect(read().split("\r\n")).toEqual(expect.arrayContaining(BY_HAND.replace("* Dark", "* [x] Dark").split("\n")));
  expect(read()).toMatch(/e-mails\r\n {2}Closed [\d-]+: Shipped\r\n/);
  expect((await lane("brief")).stdout).toMatch(/Backlog:[^]*Export orders[^]*NaN[^]*Один сервер.*Так дешевле/);

  const kept = read();
  expect(await lane("todo", "add", "--decision", "No reason")).toMatchObject({ exitCode: 2 });
  expect((await lane("todo", "close", "nope")).stderr).toContain("no item nope");
  expect(read()).toBe(kept);
  project.write({ [PATH]: "<!-- lane todo, version 2 -->\n" });
  expect((await lane("todo", "add", "More")).stderr).toContain("newer Lane Stack");
  project.write({ [PATH]: Buffer.from("- caf\xe9\n", "latin1") });
  expect((await lane("todo", "add", "More")).stderr).toContain("Save it as UTF-8");
});

test("any text becomes one item, and closing it touches no other", () => {
  const piece = fc.constantFrom("a", " ", "\n", "\r", "- ", "[x]", "[", "(", "```", "<!--", "-->", "## Later", "é");
  const words = fc.array(piece, { minLength: 1 }).map((pieces) => pieces.join(""));
  const before = parseBacklog(BY_HAND).items.map(({ text, isOpen }) => ({ text, isOpen }));
  fc.assert(
    fc.property(words.filter(toItemText), words, (text, why) => {
      const added = addItems(BY_HAND, [{ kind: "finding", text, details: [`Why: ${why}`] }]);
      const closed = closeItems(added, parseBacklog(added).items.slice(-1), `Closed: ${why}`);
      expect(parseBacklog(closed).items).toMatchObject([...before, { text: toItemText(text), isOpen: false }]);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test("a run's and a night's open findings come in once, even after they are reworded or closed", async () => {
  const { root, project, user, lane, items, read } = setUp({ "a.js": "const total = 1;\n" });
  const minor = { severity: "minor", file: "a.js", line: 1, summary: "An unknown code shows <NaN>" };
  const raw = JSON.stringify({ ...reviewAnswer("judge each of the 1 acceptance criteria"), findings: [minor] });
  const defect = { ...minor, severity: "important", summary: "The total is fixed", fix: "Add it up.", paths: [] };
  const tools = join(root, "tools");
  writeLanesConfig(user.laneHome, {
    capacity: [
      scriptCapacity(tools, "writer", "echo 'let b;' >> a.js; echo 'Warning: a negative count gives a negative total'"),
      scriptCapacity(tools, "owl", `echo '${JSON.stringify({ findings: [defect] })}'`),
      scriptedReviewer(tools, [{ raw }]).capacity,
    ],
    roles: { implement: { use: ["writer"] }, review: { use: ["reviewer"] }, night: { use: ["owl"] } },
  });
  const card = "objective: Add b.\nowns_paths: [a.js]\nverification: [grep -q b a.js]\n";
  project.write({ ".agents/runs/cart/tasks/1.yaml": card });
  expect(await lane("run", "cart", "--merge")).toMatchObject({ exitCode: 0 });
  await lane("night", "--review-only");
  await lane("todo", "import", "cart");
  await lane("todo", "import", "--night");
  const found = await items();
  expect(found.map(({ text }) => text)).toEqual([
    "a.js:1 (minor): An unknown code shows \\<NaN>",
    "Warning: a negative count gives a negative total",
    "a.js:1 (important): The total is fixed",
  ]);

  await lane("todo", "close", found[1].id);
  project.write({ [PATH]: read().replace("An unknown code", "A wrong code") });
  expect((await lane("todo", "import", "cart")).stdout).toContain("Added 0");
});

test.for([
  ["changes", "- one\n- two\n", "sed -i.bak 1s/one/first/ $F; rm $F.bak", "- first\n- two\n- mine\n"],
  ["adds", undefined, "mkdir -p .agents; echo '- theirs' > $F", "- mine\n- theirs\n"],
  ["deletes", "- one\n", "rm $F", "- one\n- mine\n"],
] as const)("an uncommitted backlog survives a landing that %s it", async ([, committed, does, expected]) => {
  const { root, project, user, lane, read } = setUp({ "README.md": "", ...(committed && { [PATH]: committed }) });
  writeLanesConfig(user.laneHome, {
    capacity: [scriptCapacity(join(root, "tools"), "writer", `F=${PATH}; ${does}`)],
    roles: { implement: { use: ["writer"] } },
  });
  project.write({
    ".agents/runs/tidy/tasks/1.yaml": `objective: Tidy.\nowns_paths: [${PATH}]\nverification: ["true"]\n`,
    [PATH]: `${committed ?? ""}- mine\n`,
  });
  expect(await lane("run", "tidy", "--merge")).toMatchObject({ exitCode: 0 });
  expect(read()).toBe(expected);
  expect(project.git("diff", "--cached", "--name-only")).toBe("");
});
