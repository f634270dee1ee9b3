const FOLDER =
  /^(?:node_modules|_?build|dist|out|target|obj|coverage|__pycache__|\.?venv|\.next|\.turbo|\.gradle|\..*cache|.*\.egg-info)\/$/;
const FILE = /(?:\.(?:log|out|tmp|swp|pyc|[do]|tsbuildinfo|DS_Store)|^\..*cache|~)$/;

/** Whether an ignored file, or a folder with its closing slash, has a name that tools give to what they can make again. */
export function isNamedAsOutput(path: string): boolean {
  const name = /[^/]*\/?$/.exec(path)?.[0] ?? "";
  return FOLDER.test(name) || FILE.test(name);
}
