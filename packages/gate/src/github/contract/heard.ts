import { sha256 } from "@lane-stack/host";

/** A pull request's description lists the words that a writer has had, so that every machine knows. */
const HEARD = /<!-- lanes:heard ([0-9a-f ]*)-->/;
const KEY_CHARS = 8;

/** Short, since a description holds one for each comment. */
export function heardKey(id: string): string {
  return sha256(id).slice(0, KEY_CHARS);
}

export function readHeard(body: string): string[] {
  return HEARD.exec(body)?.[1]?.split(" ").filter(Boolean) ?? [];
}

export function markHeard(keys: readonly string[]): string {
  return keys.length > 0 ? `<!-- lanes:heard ${[...new Set(keys)].join(" ")} -->` : "";
}
