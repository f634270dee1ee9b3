// A URL can carry a secret as its login, in its query or in its path. Most hold none, and many hold a public id.
import { redact } from "@lane-stack/host";
import { isSecretName } from "@lane-stack/jev";

const URLS = /:\/\/(?:([^\s:/@"']*)(?::[^\s/@]*)?@)?([^\s/?#"'`<>]*)([^\s?#"'`<>,]*)(?:\?([^\s#"'`<>]*))?/g;
const SECRET_PARAMETER = /^(?:(?:subscription[_-])?key|code|sig|pass|pwd|auth|jwt|hmac|appid)$|signature$/i;
/** Whoever knows such an address may use it, so an id in it is the secret. */
const PRIVATE_ADDRESS = /hook|heartbeat|(?<![a-z])(?:ping|rpc|dsn|notify|trigger|secret|private|token|key)(?![a-z])/i;
/** What follows these is the id of a document or a revision. */
const BEFORE_PUBLIC_ID = /^(?:d|e|folders|channel|commits?|blob|tree|raw|archive)$/;
const HEX_ID = /[\da-f]{20}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

/** The parts of the URLs in `text` that are secret, a password aside. `name` is that of the field that holds them. */
export function findUrlSecrets(text: string, name = ""): string[] {
  return [...text.matchAll(URLS)].flatMap(([, user = "", host = "", path = "", query = ""]) => {
    const inQuery = query.split(/&(?:amp;)?/).flatMap((pair) => {
      const [, parameter = "", value = ""] = /^([^=]*)=(.*)/.exec(pair) ?? [];
      return isSecretName(parameter) || SECRET_PARAMETER.test(parameter) || isKnownToken(value) ? value : [];
    });
    const isPrivate = PRIVATE_ADDRESS.test(`${name} ${host} ${path}`);
    const found = [...(isGenerated(user) ? [user] : []), ...inQuery, ...findInPath(path, isPrivate)];
    return found.flatMap((secret) => [secret, decode(secret)]);
  });
}

/** An address on this machine, or one at which the project takes webhooks. Its field may still have a secret's name. */
export function isOwnAddress(url: string): boolean {
  return /^[\w+]+:\/\/(?:(?:[^/@]*@)?(?:[\w-]+|127\.0\.0\.1)(?::\d+)?(?:\/|$)|.*\/webhooks?(?:\/[a-z-]+)?\/?$)/.test(
    url,
  );
}

function findInPath(path: string, isPrivate: boolean): string[] {
  const segments = path.split("/").filter(Boolean);
  const secrets = segments.flatMap((segment, index) => {
    const before = segments[index - 1] ?? "";
    if (BEFORE_PUBLIC_ID.test(before)) return [];
    // As in `/v3/<key>`, where nothing says what an id would be of.
    const isKeyPlace = isPrivate || (/^v\d$/.test(before) && index === segments.length - 1);
    const token = segment.replace(/^bot(?=\d+:)/, "");
    return isKnownToken(token) || (isKeyPlace && isGenerated(token)) ? token : [];
  });
  // A short token could be any word, so it is known only with its path.
  const endsInShortToken = isPrivate && /^(?=.*\d[a-z])[a-z\d]{6,}$/i.test(segments.at(-1) ?? "");
  return secrets.length === 0 && endsInShortToken ? [segments.join("/")] : secrets;
}

/** It has a provider's shape, or mixes its cases as no name does. */
function isKnownToken(text: string): boolean {
  return !text.includes("://") && redact(text) !== text;
}

function isGenerated(text: string): boolean {
  const changesBetweenDigitsAndLetters = text.match(/\d[a-z]/gi)?.length ?? 0;
  return isKnownToken(text) || HEX_ID.test(text) || (text.length >= 16 && changesBetweenDigitsAndLetters >= 2);
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
