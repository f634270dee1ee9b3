import { spawnSync } from "node:child_process";
import { joinCommands, readShell, strictScript } from "@lane-stack/host/shell";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

/** Runs a command as `sh` would be given it. Bash follows POSIX when it is called by that name. */
function run(shell: string, command: string) {
  const { status, stdout } = spawnSync(shell, ["-c", strictScript(command)], { argv0: "sh", encoding: "utf8" });
  return { status, stdout };
}

/** Each prints the given text and succeeds. */
const PASSING = [
  ["true && echo a", "a\n"],
  ["false || echo a", "a\n"],
  ["false && echo a || echo b", "b\n"],
  ["! false", ""],
  ["echo a | tee /dev/null | tail -n 1", "a\n"],
  ["yes | cat | head -n 1", "y\n"],
  ["yes | sed 1q", "y\n"],
  ["{ echo a; exit 1; } | grep a | cat", "a\n"],
  ["false | wc -l | tr -d ' '", "0\n"],
  ["false | sort -c", ""],
  ["false | xargs cat", ""],
  ["! false | grep a", ""],
  ["if false | cat; then echo a; fi", "a\n"],
  ["if false; then :; elif { false | cat; }; then echo a; fi", "a\n"],
  ["until false | cat; do echo a; done", ""],
  ["false | cat || true", ""],
  ['kept=$(false | cat); echo "a$kept"', "a\n"],
  ["set +e\nfalse | cat\necho $?\nset -e", "0\n"],
  ["false | cat &\nwait $!", ""],
  ["cat <<E | sort # why\nb\na | cat\nE", "a | cat\nb\n"],
  ["{ echo a >&9 | cat; } 9>&1", "a\n"],
  ["(echo a|cat)|cat", "a\n"],
  ["if false && true; then echo a; else echo b; fi", "b\n"],
  ["if ! true\nthen echo a\nelif true &&\n  false; then echo b\nfi", ""],
  ["while false && true; do echo a; done", ""],
  ['n=; until [ -n "$n" ] && true; do n=1; done', ""],
  ['for x in a b; do [ "$x" = a ] && continue; echo $x; done', "b\n"],
  ["false && exit 1", ""],
  ["false && { echo bad; exit 1; }", ""],
  ["case a in\n  (b|c) false && true ;;\n  a) true && echo a;;\n  *) false\nesac", "a\n"],
  ["ok() { false && true; }\nif ok; then echo a; fi\nok || echo b", "b\n"],
  ["(true && echo a)", "a\n"],
  ["true && cat <<E\nfalse && it's\nE", "false && it's\n"],
  ["cat <<-'A' && cat <<\\B\n\t$(a && \"\n\tA\nb && c\nB", '$(a && "\nb && c\n'],
  ["true && echo a # it's && \\", "a\n"],
  ["# false && true", ""],
  ["echo 'a &&\nb' \"c &&\n d\"", "a &&\nb c &&\n d\n"],
  ["true \\\n  && echo a \\\n  b", "a b\n"],
  ["true &&\n\n  # why\n  echo a |\n  cat", "a\n"],
  ['true && echo "$(case a in a) echo ")" && true;; esac)" `true && echo b`', ") b\n"],
  ['true && echo $((1 && 1<<2)) "${unset_name:-"it\'s; }"}" a#b', "1 it's; } a#b\n"],
  ["true && echo done fi } if", "done fi } if\n"],
  ["set +e\nfalse && true\necho $?\nset -e", "1\n"],
  ["false && true &\nwait", ""],
  ["true && { echo a; } 2>&1 >/dev/null", ""],
] as const;

/** Each prints nothing and fails with the given status. */
const FAILING = [
  ["false", 1],
  ["(exit 3) && true", 3],
  ["true && (exit 4) && true", 4],
  ["false && true # why", 1],
  ["false &&\n  true", 1],
  ["false \\\n  && true", 1],
  ["false; true", 1],
  ["false && true; true", 1],
  ["false || false && true", 1],
  ["! true", 1],
  ["! false | cat", 1],
  ["(exit 3) | tee /dev/null", 3],
  ["(exit 3) 2>&1 |\n  LC_ALL=C sort | /usr/bin/tail -n 5 >/dev/null", 3],
  ["false | head -n 1", 1],
  ["(exit 141) | cat", 141],
  ["echo a | grep b | cat", 1],
  ["true | cat /no/such/file | cat", 1],
  ["{ false; true; } | cat", 1],
  ["for x in a; do false | cat; done | sed s/a/b/", 1],
  ["false | cat && true", 1],
  ["false | cat || exit 5", 5],
  ["(set +e); false | cat", 1],
  ["if true; then false | cat; fi", 1],
  ["true | false && true", 1],
  ["true && { false; true; }", 1],
  ["false && cat <<E\ntext\nE", 1],
  ["false && for x in a; do\n  true\ndone", 1],
  ["case a in a) false && true;; esac", 1],
  ["f() {\n  false && true\n  true\n}\nf", 1],
] as const;

const NESTINGS = [
  (body: string) => body,
  (body: string) => `if true; then\n${body}\n:\nfi`,
  (body: string) => `for once in 1; do\n${body}\n:\ndone`,
  (body: string) => `(\n${body}\n:\n)`,
  (body: string) => `true && {\n${body}\n:\n}`,
  (body: string) => `case a in a)\n${body}\n: ;;\nesac`,
  (body: string) => `wrapped() {\n${body}\n:\n}\nwrapped`,
];

describe.each(["/bin/sh", "bash"])("under %s", (shell) => {
  test.each(PASSING)("%j keeps its meaning", (line, stdout) => {
    expect(run(shell, `${line}\necho end`)).toEqual({ status: 0, stdout: `${stdout}end\n` });
  });

  test.each(FAILING)("%j ends the command", (line, status) => {
    expect(run(shell, `${line}\necho end`)).toEqual({ status, stdout: "" });
  });

  test("one line means what it does at a prompt", () => {
    expect(run(shell, "false; echo $?\n")).toEqual({ status: 0, stdout: "1\n" });
  });

  test("a pipe on one line has the status of what feeds it", () => {
    expect(run(shell, "(echo a; exit 3) | tee /dev/null; echo $?")).toEqual({ status: 0, stdout: "a\n3\n" });
    expect(run(shell, "true | cat |").status).not.toBe(0);
  });

  test("a pipe does not wait for what its stages leave running", () => {
    const { status, stdout } = run(shell, "{ sleep 600 >/dev/null 2>&1 & echo $!; } | cat");
    expect([status, process.kill(Number(stdout))]).toEqual([0, true]);
  });

  test("a command that is cut short fails", () => {
    expect(run(shell, "true\ntrue &&").status).not.toBe(0);
  });

  test("joined commands share a shell, and each means what it would alone", () => {
    expect(run(shell, joinCommands(["a=1", "false; echo $a # why", "false && true\ntrue", "echo end"]))).toEqual({
      status: 1,
      stdout: "1\n",
    });
    expect(run(shell, joinCommands(["true; false", "echo end"]))).toEqual({ status: 1, stdout: "" });
  });

  test("any mix of lines runs up to its first failure, however it is nested and saved", () => {
    const lines = fc.array(fc.constantFrom(...PASSING), { maxLength: 4 });
    const failure = fc.option(fc.constantFrom(...FAILING));
    const nestings = fc.array(fc.constantFrom(...NESTINGS), { maxLength: 3 });
    fc.assert(
      fc.property(
        lines,
        failure,
        lines,
        nestings,
        fc.constantFrom("\n", "\r\n"),
        (before, failing, after, nests, lineEnd) => {
          const body = [...before, ...(failing ? [failing] : []), ...after].map(([line]) => line).join("\n");
          const script = `:\n${nests.reduce((inner, nest) => nest(inner), body)}\n:`.replaceAll("\n", lineEnd);
          const stdout = [...before, ...(failing ? [] : after)].map(([, printed]) => printed).join("");
          expect(run(shell, script)).toEqual({ status: failing?.[1] ?? 0, stdout });
        },
      ),
      { seed: 13, numRuns: 200 },
    );
  });
});

test("bash's own forms keep their meaning", () => {
  const script = `[[ ( a == a && b < c ) || -z x ]] && echo a
function f { list=(x y) && echo \${#list[@]}; }
for ((i = 0; i < 1 && 1; i++)); do (( 1 && 1<<1 )) && f; done
true && cat <<< $'it\\'s'
[[ a == b ]] && true
echo end`;
  expect(run("bash", script)).toEqual({ status: 1, stdout: "a\n2\nit's\n" });
});

test("the reader finds each program past its wrappers, and none in text", () => {
  const script = `A=1 timeout 5 ./bin/x "a b" 2>err <in | grep "$(date)" # rm
for f in rm; do uv run --project sub pytest; done
case $1 in rm) bash -ec 'cd "\${D}"' ;; esac
cat <<E
rm
E`;
  const commands = readShell(script);
  expect(commands.map(({ program }) => program).join(" ")).toBe("x date grep for pytest case bash cd cat");
  expect(commands[0]).toMatchObject({ path: "./bin/x", args: ["a b"], writes: ["err"], isPiped: true });
  expect([commands[1]?.isCaptured, commands[7]?.args]).toEqual([true, ["$D"]]);
});

test("no text makes the reader throw or hang", () => {
  const piece = fc.constantFrom(
    ..."\"'`\\\n #$(){}<>|&;!a".split(""),
    "${",
    "$(",
    "<<",
    "case ",
    " in ",
    "esac",
    "[[ ",
    "sh -c ",
    "|cat ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), fc.constantFrom(1, 1, 1, 500), (pieces, times) => {
      const text = pieces.join("").repeat(times);
      expect(() => [readShell(text), strictScript(text)]).not.toThrow();
    }),
    { seed: 13, numRuns: 1000 },
  );
});
