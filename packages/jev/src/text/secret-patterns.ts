import { SECRET_NAME_END } from "./secret-names.js";

/**
 * Each pattern matches a secret, after an optional first group that stays. All run in linear time: every unbounded
 * repeat either ends its match or cannot hold the text that starts one.
 */
export interface SecretPatterns {
  /** Values that are secret wherever they stand. */
  shapes: RegExp[];
  privateKey: RegExp;
  /** A secret's name and the sign after it, then a value in quotes (group 3) or a bare one (group 4). */
  fields: RegExp[];
  /** Letters and digits enough for a key, or else an escape, which must stay whole. */
  longRuns: RegExp;
}

let patterns: SecretPatterns | undefined;

export function secretPatterns(): SecretPatterns {
  return (patterns ??= build());
}

function build(): SecretPatterns {
  const tokens = [
    String.raw`(?:sk|rk|pk)[-_](?:ant|proj|or|live|test|svcacct|admin)[-_][\w-]{12,}`,
    String.raw`(?:sk|xai|pplx|nvapi)-(?=[\w-]{0,40}[\dA-Z])[\w-]{20,}`,
    String.raw`(?:gh[pousr]|github_pat|npm|hf|gsk|r8|whsec|shpat|dop_v1|sbp|sb_secret|lin_api|vck)_(?=\w{0,40}[\dA-Z])\w{20,}`,
    String.raw`(?:glpat|xox[abeprs]|xapp|pypi|GOCSPX)-(?=[\w-]{0,40}[\dA-Z])[\w-]{16,}`,
    String.raw`(?:AKIA|ASIA)[A-Z\d]{16}`,
    String.raw`(?:AIza|ya29\.|AGE-SECRET-KEY-)[\w-]{30,}`,
    String.raw`SG\.[\w-]{16,64}\.[\w-]{16,}`,
    String.raw`eyJ[\w-]{8,}(?:\.[\w-]+){0,2}`,
    String.raw`\d{8,10}:AA[\w-]{30,}`,
  ];
  // In JSON text a value may follow an escaped line end, whose letter would hide the word's edge.
  const edge = String.raw`(\b|\\[nrt])`;
  // No value runs past a bare double quote, which may be the end of the JSON string that holds it.
  const value = String.raw`(?:(\\?["']|\x60)((?:(?!\2)(?:[^"\\\n]|\\.)){1,4096})|([^\s"'\x60\\]+))`;
  const sign = String.raw`(?:\\?["'])?\]?[ \t]{0,40}(?::=|=>|[:=](?![:=]))[ \t]{0,40}`;
  return {
    shapes: [
      new RegExp(`${edge}(?:${tokens.join("|")})`, "g"),
      /(:\/\/[^\s:/@"'\\]{0,200}:)[^\s/"'\\]{1,400}(?=@)/g,
      /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|[?&](?:sig|signature|key|X-Amz-Signature)=)[\w%/+-]{16,}/g,
      /(\b(?:Bearer|Basic) )(?=[\w.~+/-]{0,40}(?:[\d=]|[a-z][A-Z]))[\w.~+/=-]{12,}/g,
      /(\b[Aa]uthorization\\?["']?: ?\\?["']?(?:[Bb]earer|[Bb]asic|[Tt]oken) )[\w.~+/=-]+/g,
      /(\b(?:[Ss]et-)?[Cc]ookie: )(?=[\w.-]{1,80}=)[^\r\n"'\\]+/g,
      /(\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:"']{1,80}:|\bmysql\w{0,8} [^\n]{0,200}?(?<= )-p'?|\bsshpass -p ?'?)[^\s"'\\]+/g,
      /(\b(?:docker|podman) login [^\n]{0,200}?(?<= )-p '?)[^\s"'\\]+/g,
      /(:\/\/)[\w-]{20,400}(?=@)/g,
      /(<(?:password|secret|token|api[_-]?key)>)[^\s<"\\]+(?=<)/gi,
      // As people type it: "my key is ...", "вот токен ...".
      /((?:(?<![a-z])(?:key|token|secret)|ключ|токен)(?: is)?[ :=]{1,3}['`]?)(?=[\w+/-]{0,40}\d)[\w+/-]{20,}/gi,
      /((?:\bpassword is|[Пп]ароль) '?)(?=[^\s"\\]{0,40}\d)[^\s"'\\]{6,}/g,
    ],
    privateKey: /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:[^-"]|-(?!----)){0,16000})/g,
    fields: [
      new RegExp(`(${SECRET_NAME_END}${sign}|--[a-z-]{0,30}(?:password|token|secret|api-key) (?!-))${value}`, "gi"),
      new RegExp(`((?:[A-Z]_KEY|(?:API_KEY|TOKEN|SECRET(?:_KEY)?|PASSWORD)_[A-Z\\d]{1,12})${sign})${value}`, "g"),
    ],
    longRuns: /\\u[\da-f]{4}|\\.|[A-Za-z\d]{24,}/g,
  };
}
