// The calls with which code ends its process and may report success, in the languages that have such a call.

const SHELL = /\.(?:ba|z|k)?sh$|(?:^|\/)[^./]+$/;
const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php|p[lm]|lua)$/;
const COMPILED = /\.(?:[ch](?:c|pp|xx)?|go|rs|java|kt|scala|groovy|cs|swift|dart)$/;
/** In these a bare `exit(...)` is as a rule a function of the project's own. */
const NEEDS_RECEIVER = /\.(?:[cm]?[jt]sx?|go|java|scala|groovy|cs|lua)$/;
const IMPORTS_EXIT = /\bexit\b.*(?:process["']|from sys)/;

const CALL =
  /(?<![\w.>$:]|\b(?:def|function|fn|func|fun|sub|void|int) )((?:(?:\w+\.)?(?:process|Deno|os|sys|syscall|System|Environment|Kernel|Process|POSIX|std|libc|(?:std::)?process|Runtime\.getRuntime\(\))(?:\.|::))?)(?:_?[eE]xit|reallyExit|quick_exit|exitProcess|SystemExit|halt|quit)!? ?\(\s*([^()]*?)\s*(?=[()]|$)/g;
const PASSES_FAILURE_ON = /\|\| *exit(?: +"?\$\?"?)? *(?:$|[;)}])/;
/** The shell, Ruby, Perl and PHP need no parentheses. */
const STATEMENT =
  /((?:^|[;&|({):]|\b(?:then|else|do|and|or))\s*)(exit!?|raise SystemExit)(?: +(?:0|"?\$[\w?{}]+"?))?(?=\s*(?:$|[;&|)}#]|if\b|unless\b))/g;
const SUCCESS = /^(?:0|EXIT_SUCCESS|None|true|)$/;
const FAILURE = /^(?:-?[1-9]\d*|EXIT_FAILURE|false|f?["'`].*)$/;
/** What follows runs only when the file is started as a program, and never when a test loads it. */
const MAIN_GUARD = /\bif\b.*(?:__name__ *==|require\.main *===?|__FILE__|BASH_SOURCE|import\.meta\.(?:main|url))/;
const MAX_LINE_LENGTH = 400;
const FAILING_STATUS = 97;

export interface ExitCall {
  /** Counted from 0. */
  index: number;
  line: string;
  /** The line with its exit made to report a failure. */
  failing: string;
  /** Its status is not worked out from anything. */
  isAlwaysSuccess: boolean;
}

export function isCode(path: string): boolean {
  return SHELL.test(path) || SCRIPT.test(path) || COMPILED.test(path);
}

export function isShell(path: string): boolean {
  return SHELL.test(path);
}

export function isCompiled(path: string): boolean {
  return COMPILED.test(path);
}

export function listExitCalls(path: string, text: string): ExitCall[] {
  if (!isCode(path) || !/exit|halt|quit/i.test(text)) return [];
  const needsReceiver = NEEDS_RECEIVER.test(path) && !IMPORTS_EXIT.test(text);
  let isGuarded = false;
  return text.split("\n").flatMap((line, index) => {
    isGuarded = MAIN_GUARD.test(line) || (isGuarded && !/^\S/.test(line));
    if (isGuarded || line.length > MAX_LINE_LENGTH || /^\s*(?:#|\/\/|\*)/.test(line)) return [];
    let failing = line.replace(CALL, (call: string, receiver: string, status: string, at: number) => {
      if ((needsReceiver && !receiver) || FAILURE.test(status)) return call;
      const head = call.slice(0, call.lastIndexOf("(") + 1);
      const isWhole = line[at + call.length] === ")";
      // An expression stays, since a compiler may refuse a variable that is never used.
      return `${head}${FAILING_STATUS}${isWhole && SUCCESS.test(status) ? "" : ` | ${status}`}`;
    });
    if (!needsReceiver && !isCompiled(path) && !PASSES_FAILURE_ON.test(line)) {
      failing = failing.replace(STATEMENT, (_, before: string, word: string) =>
        word.startsWith("raise") || path.endsWith(".php")
          ? `${before}${word}(${FAILING_STATUS})`
          : `${before}${word} ${FAILING_STATUS}`,
      );
    }
    const isAlwaysSuccess = !failing.includes(`${FAILING_STATUS} | `) && !/exit +"?\$/.test(line);
    return failing === line ? [] : { index, line, failing, isAlwaysSuccess };
  });
}

export function makeExitsFail(text: string, calls: readonly ExitCall[]): string {
  const lines = text.split("\n");
  for (const { index, failing } of calls) lines[index] = failing;
  return lines.join("\n");
}
