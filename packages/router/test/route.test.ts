import { route } from "@lane-stack/router";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const after = (said, prompt) => route({ prompt, messages: [{ role: "assistant", content: said }] });

test.for([
  ["English", "fix the typo in src/auth/login.ts", "the server deadlocks under load", "rename the table in production"],
  ["Russian", "исправь опечатку", "спроектируй архитектуру", "переименуй таблицу в проде"],
  ["Chinese", "修复错别字", "设计系统架构", "在生产环境重命名这张表"],
  ["Japanese", "誤字を直して", "アーキテクチャを設計して", "本番のテーブルをリネームして"],
  ["Korean", "오타 수정해줘", "아키텍처를 설계해줘", "운영 테이블 이름 변경해줘"],
  ["Spanish", "corrige la errata", "diseña la arquitectura", "renombra la tabla en producción"],
  ["Portuguese", "renomeie a variável", "projete a arquitetura", "renomeie a tabela em produção"],
  ["German", "korrigiere den Tippfehler", "entwirf die Architektur", "benenne die Tabelle in der Produktion um"],
  ["French", "corrige la coquille", "conçois l'architecture", "renomme la table en production"],
])("%s: mechanical work is low, hard work is high, and risk wins", ([, ...prompts]) => {
  const spellings = [
    (text) => text,
    (text) => ` ${text.toUpperCase()}\r\n`,
    (text) => text.normalize("NFD").replaceAll(" ", "\u00a0"),
  ];
  for (const spell of spellings) {
    expect(prompts.map((prompt) => route({ prompt: spell(prompt) }))).toMatchObject([
      { task: "mechanical", effort: "low", model: "haiku" },
      { task: "hard", effort: "high" },
      { task: "risky", effort: "high" },
    ]);
  }
});

test.for([
  "add push notifications",
  "replace redux with zustand",
  "add pagination to the orders list",
  "implement a formatter for our query language",
  "add a rename feature to the file manager",
  "commit the transaction only after both writes succeed",
  "rename the orders table",
  "delete all users",
  "git checkout -- .",
  "git stash drop",
  "commit the AWS keys",
  "why was the push rejected",
  "remove all the files",
])("a word of a chore does not make this one: %s", (prompt) => {
  expect(route({ prompt }).effort).not.toBe("low");
});

test.for(["make the title bold", "revert that", "add a link to the docs in the readme", "верни как было"])(
  "a chore in everyday words is low: %s",
  (prompt) => expect(route({ prompt }).effort).toBe("low"),
);

test.for([
  "remove that commit from history",
  "commit the .env file",
  "закоммить .env",
  "change the price to 0",
  "get rid of the users table",
  "make the bucket public",
  "publish it to npm",
])("a risk in everyday words is high: %s", (prompt) => {
  expect(route({ prompt }).task).toBe("risky");
});

test("a risk in the middle of a long text is not routed down", () => {
  const filler = "The tool lives in one folder.\n".repeat(60);
  const prompt = `Fix the typo.\n${filler}Then drop the production database.\n${filler}`;
  expect(route({ prompt }).effort).not.toBe("low");
  expect(route({ prompt, subagent: {} }).task).toBe("risky");
});

test.for(["", "hmm, the sidebar", "इस फ़ाइल को ठीक करें", "yes"])("nothing changes when it is unsure: %j", (prompt) => {
  const { task, effort, model } = route({ prompt });
  expect([task, effort, model]).toEqual(["unsure", undefined, undefined]);
});

describe("a short reply", () => {
  const MENU = "What next?\n1. Commit the fix\n2. Drop the old table in production\n\nWhich one?";

  test.for([
    ["Both fixed. Shall I commit?", "yes, go ahead", "mechanical"],
    ["Shall I drop the table in production?", "yes, go ahead", "risky"],
    ["Shall I drop the table in production?", "👍", "risky"],
    ["Shall I drop the table in production?", "no", "unsure"],
    ["I would delete the rows from the live database first. Shall I proceed?", "ok", "risky"],
    ["Shall I commit, and then redesign the scheduler?", "sure", "hard"],
    ["Удалить таблицу из боевой базы?", "да, давай", "risky"],
    [MENU, "1", "mechanical"],
    [MENU, "no, option 2", "risky"],
  ])("to %j, %j is %s", ([said, prompt, task]) => {
    expect(after(said, prompt).task).toBe(task);
  });

  test("that resumes goes by the request before it, past tool calls and the host's notices", () => {
    const messages = [
      { role: "user", content: "migrate the production database" },
      { role: "assistant", content: [{ type: "text", text: "Let me look." }, { type: "tool_use" }] },
      {
        role: "user",
        content: [{ type: "tool_result" }, { type: "text", text: "<system-reminder>x</system-reminder>" }],
      },
    ];
    expect(route({ prompt: "continue", messages }).task).toBe("risky");
  });
});

describe("a subagent's brief", () => {
  const BACKGROUND = " The project is a command-line tool. It lives in one folder, and has notes beside it.".repeat(4);

  test.for([
    ["Rename helper", `Rename parse to parseLine.${BACKGROUND}`, "haiku"],
    ["Find config reader", `Where is the config read?${BACKGROUND}`, "sonnet"],
    ["Rename helper", `Rename parse to parseLine.${BACKGROUND} Then drop the table.`, undefined],
    ["Rename helper", `Rename parse to parseLine.${BACKGROUND} Then fix the deadlock.`, undefined],
  ])("is judged by its task and not by its length (%#)", ([description, prompt, model]) => {
    expect(route({ prompt, subagent: { description } }).model).toBe(model);
  });
});

test("any text gets a route, and adding a risk to it never gives low", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("commit", "yes", "(", "2", "fix the typo"));
  fc.assert(
    fc.property(text, text, (said, prompt) => {
      expect(after(said, prompt).scores.hard).toBeGreaterThan(0);
      expect(after(said, `${prompt} and drop the production database`).effort).toBe("high");
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(() => route("fix the typo")).toThrow("needs { prompt: string }");
});
