/** A shorter value would match ordinary text. */
export const MIN_LITERAL_CHARS = 8;

/** How the name of a field that holds a secret ends. */
export const SECRET_NAME_END =
  "(?:passw(?:or)?d|passphrase|[_.-](?:pass|pwd|pat|dsn|auth)|secret|token|credentials?|authorization|cookie|" +
  "(?:api|access|secret|private|signing|encryption|license|master|account|auth|app|client|service|role|session)[_-]?key|" +
  "key[_-]base|webhook[_-]url|пароль)";

let secretName: RegExp | undefined;

/** Whether a field or variable of this name holds a secret: `GITHUB_TOKEN` and `apiKey` do, `max_tokens` does not. */
export function isSecretName(name: string): boolean {
  secretName ??= new RegExp(`${SECRET_NAME_END}$`, "i");
  return secretName.test(name) || name.endsWith("_KEY");
}

/** The values of an environment's secret variables, for `redact` to look for. */
export function secretsIn(env: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(env).flatMap(([name, value = ""]) =>
    isSecretName(name) && value.length >= MIN_LITERAL_CHARS ? [value] : [],
  );
}
