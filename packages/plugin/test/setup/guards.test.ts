import fc from "fast-check";
import { expect, test } from "vitest";
import { shellIntent } from "../../src/mod/factory/guards.js";

const PLACE = { root: "/project", cwd: "/project", laneHome: "/home/me/.agents" };
const SEEDED = { seed: 9, numRuns: 500 };

const MISTAKES = [
  "git push --force-with-lease",
  "timeout 60 git push -f",
  "git commit \\\n  --no-verify",
  "git stash",
  "git switch --discard-changes main",
  "git restore --staged --worktree .",
  "git rm src/app.js",
  "npm test &> src/log.js",
  "echo a >| src/app.js",
  'echo a > "${PWD}/src/app.js"',
  "sh -c 'ls # first\nrm src/app.js'",
  "lane dispatch --role review --write 'Mend it'",
];
const HARMLESS = [
  "ls # it's only a look",
  "# git push -f",
  "grep -n '<<EOF' install.sh",
  "echo $((1<<4))",
  'echo "${NAME:-${OTHER}}" ${#LIST}',
  "curl 'http://localhost/#top' 2>&1",
  "cat > NOTES.md <<'END-NOTES'\ndon't git push -f\nEND-NOTES",
  'git commit -m "$(cat <<\\TEXT\nDon\'t "rm src"\nTEXT\n)"',
  "echo 'one\nrm src/app.js'",
  "sed -i -e s/a/b/ -e s/c/d/ README.md",
  "git restore --staged src/app.js",
  "git clean -nd",
  "git stash list",
  "git apply --check fix.patch",
  "lane dispatch --role plan 'How would you do it?'",
];

test("a mistake is refused, and harmless commands are not, in whatever order they are joined", () => {
  const lines = fc.array(fc.constantFrom(...HARMLESS), { maxLength: 4 });
  const join = fc.constantFrom("\n", "\n\n", "\nls && ", "\nls | cat; ", "\nls ||\n");
  fc.assert(
    fc.property(lines, fc.constantFrom(...MISTAKES), lines, join, (before, mistake, after, joint) => {
      expect(shellIntent([...before, ...after].join(joint), PLACE).refusal).toBeUndefined();
      expect(shellIntent([...before, mistake, ...after].join(joint), PLACE).refusal).toBeDefined();
    }),
    SEEDED,
  );
});

test("no text makes the guards throw, which would let the call through", () => {
  const piece = fc.constantFrom(
    ..."\"'`\\\n #$(){}<>|&;*~=a".split(""),
    "${",
    "<<",
    "sh -c ",
    "cd ",
    "git ",
    "sed -i ",
  );
  const script = fc.array(piece, { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(script, (text) => {
      expect(() => shellIntent(text, PLACE)).not.toThrow();
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});
