// All files of a Go package share one scope. So what an edit adds at the top level of a test file could as well stand in
// a new file, and a new test file is never put back.

/** Comments, strings and runes, in which a bracket means nothing; then brackets, line ends, and any other text. */
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[^/`"'()[\]{}\n]+|[^]/g;
const COMMENTS = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;

/** Whether the work's file has all that the base's has, word for word and in order, and no new `TestMain` or exit. */
export function onlyAddsDeclarations(base: string, work: string): boolean {
  const [[oldHead, ...before], [head, ...after]] = [listDeclarations(base), listDeclarations(work)];
  // Up to the package's name, where build constraints stand.
  if (head === undefined || head !== oldHead) return false;
  let kept = 0;
  for (const declaration of after) {
    if (declaration === before[kept]) kept++;
    else if (/\bTestMain\b|\.Exit\(/.test(declaration)) return false;
  }
  return kept === before.length;
}

/** Each with the comments above it, as gofmt lays them out. An import in a group counts as one of its own. */
function listDeclarations(source: string): string[] {
  const declarations: string[] = [];
  let [text, depth, hasCode] = ["", 0, false];
  for (const [token] of `${source}\n`.matchAll(TOKEN)) {
    text += token;
    if (/^[([{]$/.test(token)) depth++;
    if (/^[)\]}]$/.test(token)) depth--;
    // Go ends a statement at a line's end, unless an operator or a comma comes last.
    if (/\S/.test(token) && !/^\/[/*]/.test(token)) hasCode = /[^-+*/%&|^<>=!.,:\s]\s*$/.test(token);
    if (token !== "\n" || depth !== 0 || !hasCode) continue;
    declarations.push(text.trim());
    [text, hasCode] = ["", false];
  }
  return [...declarations, text.trim()].filter(Boolean).flatMap(splitImports);
}

function splitImports(declaration: string): string[] {
  const imports = /^import\s*(?:\(([^()]*)\)|(.*))$/.exec(declaration.replace(COMMENTS, ""));
  const listed = imports?.[1] ?? imports?.[2];
  // A block comment could hide an import whose line is still there.
  if (listed === undefined || listed.includes("/*")) return [declaration];
  return listed.split("\n").flatMap((line) => (line.trim() ? `import ${line.trim()}` : []));
}
