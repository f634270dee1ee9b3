// Finds the secrets in a settings file of any usual format, by their names and their shapes.
import { redact } from "@lane-stack/host";
import { isSecretName } from "@lane-stack/jev";
import { findUrlSecrets, isOwnAddress } from "./url-secrets.js";

export const MIN_SECRET_LENGTH = 8;
/** A name and its value, as in dotenv, JSON, YAML, TOML, INI and properties files. */
const FIELD = /([\w.-]{1,80})["']?[ \t]*[:=][ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^\s"'{[]\S*))/g;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/@]+)@/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----([^]*?)-----END/g;
/** A value that is made of such words alone is a placeholder, whatever its name. */
const ORDINARY_WORDS =
  /localhost|development|production|postgres(?:ql)?|password|passwd|placeholder|example|default|change_?(?:me|it)|testing|minio|mysql|redis|secret|token|dummy|admin|local|sample|insecure|super|guest|fake|test|root|user|pass|your|here|none|null|true|false|dev|key|api|jwt|app|my|db|x{3,}|12345?6?7?8?9?0?|123|[\W_]/gi;

/** Each secret value in the text of `file`, with words for where it is from. */
export function readSecrets(file: string, text: string): Array<[string, string]> {
  const secrets: Array<[string, string]> = [];
  for (const { name, value } of readFields(text)) {
    const isSecret = isNamedSecret(name)
      ? !isReference(value) && !isOwnAddress(value)
      : !value.includes("://") && redact(value) !== value;
    for (const secret of [...(isSecret ? [value] : []), ...readUrlSecrets(value, name)]) {
      secrets.push([secret, `${name} in ${file}`]);
    }
  }
  // As in a list or a comment, where a URL has no name. Of two origins, the later one is shown.
  for (const secret of readUrlSecrets(text)) secrets.unshift([secret, `a URL in ${file}`]);
  for (const [, password = ""] of text.matchAll(URL_PASSWORD)) secrets.push([password, `a password in ${file}`]);
  for (const [, body = ""] of text.matchAll(PRIVATE_KEY)) {
    // The first line is much the same in every key of a kind.
    const lines = body.replaceAll("\\n", "\n").match(/[\w+/]{40,}/g) ?? [];
    for (const line of lines.slice(lines.length > 1 ? 1 : 0)) secrets.push([line, `the private key in ${file}`]);
  }
  if (isLoneValue(text)) secrets.push([text.trim(), `the content of ${file}`]);
  return secrets.filter(([value]) => value.length >= MIN_SECRET_LENGTH && !isPlaceholder(value));
}

export function readFields(text: string): Array<{ name: string; value: string }> {
  return [...text.matchAll(FIELD)].map(([, name = "", ...spellings]) => ({
    name,
    value: spellings.find(Boolean) ?? "",
  }));
}

/** A variable, a path or a host, which says where the secret is to be had. */
export function isReference(value: string): boolean {
  return /^(?:\$[{(A-Z]|<|\.{0,2}\/[\w./-]*[./]|https?:\/\/[^/@]*\/?$)/.test(value);
}

export function isPlaceholder(value: string): boolean {
  return /^\d{0,2}$/.test(value.replace(ORDINARY_WORDS, ""));
}

/** Whether a file holds one value and no name. */
export function isLoneValue(text: string): boolean {
  return /^[\w+/.~-]{16,}=*$/.test(text.trim());
}

/** JSON may escape a slash. */
function readUrlSecrets(text: string, name?: string): string[] {
  return findUrlSecrets(text.replaceAll("\\/", "/"), name).filter((secret) => !isReference(secret));
}

function isNamedSecret(name: string): boolean {
  return isSecretName(name) || isSecretName(`_${name}`) || /secret|passw|_salt$/i.test(name);
}
