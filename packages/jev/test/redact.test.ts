import { clipRedacted, isSecretName, redact, redactJson, secretsIn } from "@lane-stack/jev";
import fc from "fast-check";
import { expect, test } from "vitest";

// Built from parts, so that no scanner takes this file for a leak.
const BODY = "Zq8Lm3Xv7Kp2Rt9Wn4Yb6Hc1Jd5Fg0SaUe3Ti";
const TOKENS = [
  "sk-ant-api03-",
  "sk-",
  "sk_live_",
  "ghp_",
  "github_pat_",
  "glpat-",
  "xoxb-",
  "npm_",
  "AIza",
  "eyJ",
  "",
].map((prefix) => prefix + BODY);
const PEM = (kind) => `-----${kind} RSA PRIVATE KEY-----`;

test.for([...TOKENS, `AKIA${BODY.slice(0, 16).toUpperCase()}`])("a token goes by its shape alone: %s", (token) => {
  expect(redact(`use ${token}, then stop`)).toBe("use [redacted], then stop");
  expect(redact(JSON.stringify(`line\n${token}`))).toBe('"line\\n[redacted]"');
});

test.for([
  ["DB_PASSWORD=hunter2 npm start", "DB_PASSWORD=[redacted] npm start"],
  ['export STRIPE_KEY="two words"', 'export STRIPE_KEY="[redacted]"'],
  ['{"apiKey": "a\\"b", "size": 3}', '{"apiKey": "[redacted]", "size": 3}'],
  ['"{\\"token\\":\\"abc\\",\\"n\\":1}"', '"{\\"token\\":\\"[redacted]\\",\\"n\\":1}"'],
  ["  client_secret: abc\r\n  port: 1", "  client_secret: [redacted]\r\n  port: 1"],
  ["const password = 'open sesame';", "const password = '[redacted]';"],
  ["пароль: секрет123", "пароль: [redacted]"],
  ["postgres://app:p@ss@db.internal/main", "postgres://app:[redacted]@db.internal/main"],
  [
    "curl -u ann:hunter2 -H 'Authorization: Bearer abc'",
    "curl -u ann:[redacted] -H 'Authorization: Bearer [redacted]'",
  ],
  ["deploy --token abc --verbose", "deploy --token [redacted] --verbose"],
  ["mysql -uroot -phunter2 shop", "mysql -uroot -p[redacted] shop"],
  ["docker login -u ann -p hunter2 host", "docker login -u ann -p [redacted] host"],
  ["API_KEY_PROD=abc GITHUB_TOKEN_2=abc", "API_KEY_PROD=[redacted] GITHUB_TOKEN_2=[redacted]"],
  ["<password>hunter2</password>", "<password>[redacted]</password>"],
  ["https://0123456789abcdef01234567@host/a.git", "https://[redacted]@host/a.git"],
  ["my api key is 0123456789abcdef01234567, try it", "my api key is [redacted], try it"],
  ["вот токен 0123456789abcdef01234567", "вот токен [redacted]"],
  ["new one for the store, zz_HqFKxwYhgDNjtFtocPKoYWulPtfWe", "new one for the store, zz_[redacted]"],
  ["Cookie: sid=abc; theme=dark", "Cookie: [redacted]"],
  [
    `${PEM("BEGIN")}\n${BODY}\nAb==\n${PEM("END")}\nnext`,
    `${PEM("BEGIN")}\n[redacted]\n[redacted]\n${PEM("END")}\nnext`,
  ],
])("a value goes by its place: %s", ([text, redacted]) => {
  expect(redact(text)).toBe(redacted);
  expect(redact(redacted)).toBe(redacted);
});

test.for([
  "max_tokens: 4096",
  "MAX_TOKENS=4096 in AbstractSingletonProxyFactoryBean and parseHTTPResponseHeadersV2",
  "interface Call { token: CancelToken; }",
  '{"input_token": 12, "secret": null, "prompt": "Password:", "next": 1}',
  "function login(password: string) { const token = getToken(); if (token === other) return; }",
  "token: ${{ secrets.GITHUB_TOKEN }}",
  "commit 97fb4b037d6025fd6a1b2c3d4e5f60718293a4b5 adds a task-runner-for-the-long-build",
  "Basic authentication is described at https://example.com:8080/a@b",
])("ordinary text stays: %s", (text) => {
  expect(redact(text)).toBe(text);
});

test("known secrets go in every spelling, and short ones are not looked for", () => {
  const secret = 'pa ss"wo/rd';
  const text = `${secret} ${JSON.stringify(secret)} ${encodeURIComponent(secret)} on`;
  expect(redact(text, [secret, "on"])).toBe('[redacted] "[redacted]" [redacted] on');
  expect(secretsIn({ GH_TOKEN: "long-enough", PWD: "/home/someone", MY_PASSWORD: "short" })).toEqual(["long-enough"]);
  expect(["apiKey", "SSH_KEY", "max_tokens", "key"].map(isSecretName)).toEqual([true, true, false, false]);
});

test("data loses the strings under a secret's name, at any depth", () => {
  const data = { env: { PASSWORD: "x", credentials: { user: "ann", ttl: 5 } }, args: [TOKENS[0], "ok"] };
  expect(redactJson(data)).toEqual({
    env: { PASSWORD: "[redacted]", credentials: { user: "[redacted]", ttl: 5 } },
    args: ["[redacted]", "ok"],
  });
});

test("no cut leaves part of a secret behind", () => {
  for (const padding of [0, 30, 45, 20_000]) {
    const text = `${"a ".repeat(padding / 2)}${TOKENS[3]} ${"b ".repeat(10_000)}${TOKENS[3]} end`;
    expect(clipRedacted(text, 100)).not.toMatch(/Zq8|e3Ti/);
  }
});

test("whatever the text, lines stay in number and JSON stays valid", () => {
  const part = fc.constantFrom(
    "password",
    "token",
    "=",
    ": ",
    '"',
    "'",
    "\\",
    "\n",
    " ",
    ",",
    "x1",
    "Bearer ",
    "Cookie: a=",
    "://u:",
    "@",
    PEM("BEGIN"),
    TOKENS[0],
    "😀",
  );
  const text = fc.array(part, { maxLength: 12 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(redact(a + b).split("\n")).toHaveLength((a + b).split("\n").length);
      expect(Object.keys(JSON.parse(redact(JSON.stringify({ a, list: [b, 1, a], token: b, n: 1 }))))).toHaveLength(4);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
