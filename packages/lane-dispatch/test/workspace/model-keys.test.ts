import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkpoint, factory } from "../factory.js";

const KEY = "sk-proj-madeUp4k9zQ7mB2xV8nL5cR1tY6wE3uI0oP";
const PLAIN = "madeUp7f3Kq9Zx2Lm8Vb4Nc6";
const files = { ".gitignore": ".env\nconf/\n" };
const read = (folder, path, encoding: BufferEncoding = "utf8") => readFileSync(join(folder, path), encoding);

test("a writer and its check call the provider with a stand-in, and the failure says how to allow the key", async () => {
  const provider = await checkpoint();
  provider.release();
  const call = `. ./.env; node -e 'http.get("${provider.url}/" + process.argv[1], () => process.exit())' $OPENAI_API_KEY`;
  const { json, repo, configure } = factory({
    files: { ...files, ".agents/lanes.yaml": "copy: [.env]" },
    writers: { writer: `${call}; echo a > a.txt` },
  });
  repo.write({ ".env": `OPENAI_API_KEY=${KEY}\n` });
  const { evidence } = await json("dispatch", "--accept", `${call}; false`, "Write");
  expect(provider.arrivals).toEqual(Array(2).fill(expect.stringMatching(/^sk-proj-standin/)));
  expect(evidence.accept.output).toMatch(/OPENAI_API_KEY in \.env.*`allow_model_keys: \[OPENAI_API_KEY\]`/);

  configure({ allow_model_keys: ["OPENAI_API_KEY"] });
  expect((await json("dispatch", "--accept", call, "Write")).outcome).toBe("done");
  expect(provider.arrivals.slice(2)).toEqual([KEY, KEY]);
});

test("a commit that holds a stand-in gets no branch", async () => {
  const { json, repo } = factory({
    files: { ...files, ".agents/lanes.yaml": "copy: [.env]" },
    writers: { writer: "cp .env env.txt" },
  });
  repo.write({ ".env": `OPENAI_API_KEY=${KEY}\n` });
  const { outcome, evidence } = await json("dispatch", "Write");
  expect([outcome, evidence.withheld.reasons]).toEqual([
    "withheld",
    ["env.txt holds the value of OPENAI_API_KEY in .env"],
  ]);
});

test("keys are replaced however they are saved, and no other byte changes", async () => {
  const { repo, workspace } = factory({ files });
  const saved = {
    "bom.env": `\uFEFFGROQ_API_KEY=${PLAIN}a\r\nHOST=é\r\n`,
    "export.env": `export VITE_ANTHROPIC_API_KEY = '${PLAIN}b' # mine\n`,
    "quoted.env": `MISTRAL_API_KEY="${PLAIN}c"\nURL=https://llm.example/?key=${PLAIN}c`,
    "comment.env": `# the old one was ${KEY}\n`,
    "app.json": `{"openaiApiKey":"${PLAIN}d","llm":{"key":"sk-${PLAIN}0123456789"}}`,
    gemini_api_key: `${PLAIN}e\n`,
  };
  const untouched = `OPENAI_API_KEY=ollama\nPROVIDER=ollama\nOPENAI_MODEL=gpt-made-up-2026-01-01\nSTRIPE_KEY=${PLAIN}f\n`;
  for (const [name, text] of Object.entries(saved)) repo.write({ [`conf/${name}`]: text });
  repo.write({ ".env": untouched });
  writeFileSync(join(repo.path, "conf/wide.env"), `\uFEFFXAI_API_KEY=${PLAIN}g\r\n`, "utf16le");
  chmodSync(join(repo.path, "conf/bom.env"), 0o400);
  const tree = await workspace();
  await tree.prepare({ copy: [".env", "conf"] });

  for (const [name, text] of Object.entries(saved)) {
    const copy = read(tree.path, `conf/${name}`);
    expect(copy).not.toContain("madeUp");
    expect(copy.replace(/standin[\da-f]+/g, "KEY")).toBe(text.replace(/madeUp\w+/g, "KEY"));
    expect(read(repo.path, `conf/${name}`)).toBe(text);
  }
  expect(read(tree.path, "conf/wide.env", "utf16le")).toMatch(/^\uFEFFXAI_API_KEY=standin\w+\r\n$/);
  expect(statSync(join(tree.path, "conf/bom.env")).mode & 0o777).toBe(0o400);
  expect(read(tree.path, ".env")).toBe(untouched);
});

test("a link in a copied folder does not lead the stand-in into the user's own file", async () => {
  const { repo, workspace } = factory({ files });
  repo.write({ ".env": `OPENAI_API_KEY=${KEY}\n`, "conf/a": "" });
  symlinkSync(join(repo.path, ".env"), join(repo.path, "conf/link"));
  await (await workspace()).prepare({ copy: ["conf", "conf/link"] });
  expect(read(repo.path, ".env")).toContain(KEY);
});

test("a stored install that was made with an allowed key is not used once the key is no longer allowed", async () => {
  const { repo, workspace, configure } = factory({ files, config: { allow_model_keys: ["OPENAI_API_KEY"] } });
  repo.write({ ".env": `OPENAI_API_KEY=${KEY}\n` });
  const build = async () => {
    const tree = await workspace();
    await tree.prepare({ setup: "mkdir conf; cp .env conf/built", copy: [".env"] });
    const text = read(tree.path, "conf/built") + read(tree.path, ".env");
    await tree.release();
    return text;
  };
  expect(await build()).toContain(KEY);
  configure({ allow_model_keys: [] });
  expect(await build()).not.toContain(KEY);
});
