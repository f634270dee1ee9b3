export interface Token {
  /** A `write` or an `append` is the file that output is redirected to. A `redirect` is the target of any other redirection. */
  kind: "word" | "keyword" | "operator" | "write" | "append" | "redirect";
  /** Without its quotes. `${NAME}` reads as `$NAME`, and any other expansion as `$_`. */
  text: string;
  /** The offset of the token in the script. */
  start: number;
  /** The offset in the script just after the token. */
  end: number;
  /** The scripts of the command substitutions in it. */
  inner: Token[][];
}

/** The keywords and operators that open and close a compound command. */
export const OPENERS: ReadonlySet<string> = new Set(["(", "{", "if", "for", "while", "until", "case"]);
export const CLOSERS: ReadonlySet<string> = new Set([")", "}", "fi", "done", "esac"]);

/** Deeper nesting is read as plain text, so that no script can overflow the stack. */
const MAX_DEPTH = 100;

/**
 * Reads POSIX shell, and the common forms of bash. Comments, the bodies of here-documents and the patterns of a
 * `case` yield no token. It accepts any text: a syntax error is for the shell to report.
 */
export function tokenize(script: string): Token[] {
  let at = 0;
  let depth = 0;

  /** Moves past what a sticky pattern matches here, and returns that. */
  function take(pattern: RegExp): string {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0] ?? "";
    at += text.length;
    return text;
  }

  /** Reads to the end of the script, or of the `$(...)` that has just been opened. */
  function readList(isSubstitution?: boolean): Token[] {
    const tokens: Token[] = [];
    const documents: Array<{ mark: string; isIndented: boolean }> = [];
    let expects = "command" as "command" | "argument" | "in" | "pattern" | "]]";
    let parentheses = 0;
    for (;;) {
      take(/(?:[ \t]|\\\n)*(?:#[^\n]*)?/y);
      if (at >= script.length) return tokens;
      const start = at;
      const inner: Token[][] = [];
      const previous = tokens.at(-1);
      const add = (kind: Token["kind"], text: string): number => tokens.push({ kind, text, start, end: at, inner });
      if (expects !== "pattern" && take(/\(\(/y)) {
        skipArithmetic();
        add("word", "$_");
        continue;
      }
      const redirect = take(/\d*(?:<<[<-]?|[<>]&|<>|>[>|]|[<>](?!\())|&>>?/y);
      const operator = !redirect && take(/&&|\|[|&]?|;;?&?|[&\n()]/y);
      if (operator === "\n") documents.splice(0).forEach(skipDocument);
      if (expects === "]]") {
        const text = redirect || operator || readText(inner);
        add("word", text);
        if (text === "]]") expects = "argument";
      } else if (redirect) {
        take(/[ \t]*/y);
        const text = readText(inner);
        if (/^\d*<<-?$/.test(redirect)) documents.push({ mark: text, isIndented: redirect.endsWith("-") });
        add(redirect.endsWith(">>") ? "append" : />\|?$/.test(redirect) ? "write" : "redirect", text);
      } else if (!operator) {
        const text = readText(inner);
        const isBare = script.slice(start, at) === text;
        if (expects === "pattern" && text !== "esac") continue;
        const isKeyword = isBare && (expects === "command" || expects === "pattern") && isReserved(text);
        add(isKeyword ? "keyword" : "word", text);
        if (isKeyword) expects = text === "case" ? "in" : "command";
        else if (expects === "in") expects = text === "in" && previous?.kind !== "keyword" ? "pattern" : "in";
        else if (expects === "command" && text === "[[") expects = "]]";
        else expects = previous?.kind === "keyword" && previous.text === "function" ? "command" : "argument";
      } else if (expects !== "pattern" && expects !== "in") {
        if (operator === "(") parentheses++;
        if (operator === ")" && parentheses-- === 0 && isSubstitution) return tokens;
        add("operator", operator);
        expects = /^;./.test(operator) ? "pattern" : "command";
      } else if (operator === ")") {
        add("operator", ";");
        expects = "command";
      }
    }
  }

  /** Reads one word, or the inside of the quotes or braces that `closer` ends. */
  function readText(inner: Token[][], closer?: string, isQuoted?: boolean): string {
    let text = "";
    const mayNest = ++depth < MAX_DEPTH;
    while (at < script.length) {
      let part: string;
      if (script[at] === closer) {
        at++;
        break;
      } else if ((part = take(/\\[^]/y))) {
        if (part !== "\\\n") text += isQuoted && !/["$`\\]$/.test(part) ? part : part[1];
      } else if (!isQuoted && (part = take(/'[^']*'|\$'(?:\\[^]|[^\\'])*'/y))) {
        text += part.slice(part.indexOf("'") + 1, -1);
      } else if (mayNest && take(/"/y)) {
        text += readText(inner, '"', true);
      } else if ((part = take(/\$\{\w+\}/y))) {
        text += `$${part.slice(2, -1)}`;
      } else if (mayNest && (part = take(/\$\(\(?|\$\{|`(?:\\[^]|[^\\`])*`/y) || (closer ? "" : take(/[<>]\(/y)))) {
        if (part === "$((") skipArithmetic();
        else if (part === "${") readText(inner, "}", isQuoted);
        else inner.push(part[0] === "`" ? tokenize(part.slice(1, -1)) : readList(true));
        text += "$_";
      } else if ((part = take(closer ? /[^]/y : /[^ \t\n;&|()<>]|[<>](?=\()/y))) text += part;
      else break;
    }
    depth--;
    return text;
  }

  function skipArithmetic(): void {
    for (let open = 2; open > 0 && at < script.length; at++) {
      if (script[at] === "(") open++;
      if (script[at] === ")") open--;
    }
  }

  function skipDocument({ mark, isIndented }: { mark: string; isIndented: boolean }): void {
    while (at < script.length) {
      if (isIndented) take(/\t*/y);
      if (take(/[^\n]*\n?/y).replace("\n", "") === mark) return;
    }
  }

  return readList();
}

function isReserved(word: string): boolean {
  return /^(?:[!{}]|if|then|elif|else|fi|for|while|until|do|done|case|esac|function)$/.test(word);
}
