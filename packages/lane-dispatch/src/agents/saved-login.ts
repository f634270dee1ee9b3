// The user's own login, where their agent keeps it.
import { readFileSync, realpathSync } from "node:fs";
import { sha256, unlessMissing, userHome, writeAtomic } from "@lane-stack/host";
import type { Login, LoginPlace } from "./adapter.js";
import { type Fields, asFields, parseFields } from "./fields.js";
import { readItem, replaceItem } from "./keychain.js";

/** Shorter strings in a login are labels such as "Bearer", not secrets. */
const SECRET_CHARS = 16;

/** What the user's saved login holds for a model. */
export function findLogin(login: Login, model: string, env: NodeJS.ProcessEnv): ReturnType<Login["select"]> {
  return login.select(readSaved(login.locate(env, userHome(env)), env).saved, model);
}

/** Whether the login that a Lane would get can ask its maker how much of the plan is used. */
export function canAskPlan(login: Login, model: string, env: NodeJS.ProcessEnv): boolean {
  if (login.tokenEnv && env[login.tokenEnv]) return false;
  const { saved } = readSaved(login.locate(env, userHome(env)), env);
  const lent = pickFields(saved, login.select(saved, model)?.fields ?? []);
  return login.queryPlan?.(parseFields(lent) ?? {}, env) !== undefined;
}

/** The Keychain comes first, as it does for the agent: a file beside it is left over from earlier. */
export function readSaved(place: LoginPlace, env: NodeJS.ProcessEnv): { saved: Fields; item?: string } {
  const item = process.platform === "darwin" ? place.keychain : undefined;
  const inKeychain = item && parseFields(readItem(item, env) ?? "");
  if (inKeychain) return { saved: inKeychain, item };
  return { saved: parseFields(unlessMissing(() => readFileSync(place.path, "utf8")) ?? "") ?? {} };
}

/** The named fields of a login, as JSON. */
export function pickFields(from: Fields, fields: readonly string[]): string {
  return JSON.stringify(Object.fromEntries(fields.map((name) => [name, from[name]])));
}

/** What a Lane was given: these fields of the login at this place, when they had this digest. */
export interface Loan {
  place: LoginPlace;
  fields: string[];
  digest: string;
}

/**
 * Saves a Lane's refresh as the user's login, unless that has changed meanwhile or the copy lacks one of its tokens:
 * an agent that blanks its copy after a failed refresh must not log the user out. It throws if the write fails.
 */
export function writeBack(loan: Loan, copy: Fields, env: NodeJS.ProcessEnv): void {
  const offered = pickFields(copy, loan.fields);
  if (sha256(offered) === loan.digest || secretsIn(parseFields(offered)).length === 0) return;
  const { saved, item } = readSaved(loan.place, env);
  const kept = pickFields(saved, loan.fields);
  if (sha256(kept) !== loan.digest || !keepsSecrets(parseFields(kept), parseFields(offered))) return;
  const json = JSON.stringify({ ...saved, ...parseFields(offered) });
  if (item) replaceItem(item, json, env);
  // The file may be a link into the user's dotfiles.
  else writeAtomic(realpathSync(loan.place.path), json, { mode: 0o600 });
}

export function secretsIn(value: unknown, depth = 4): string[] {
  if (typeof value === "string") return value.length >= SECRET_CHARS && !/[\s:]/.test(value) ? [value] : [];
  return depth === 0 ? [] : Object.values(asFields(value)).flatMap((inner) => secretsIn(inner, depth - 1));
}

/** Whether there is still a secret wherever there was one, and the kind of login is the same. */
function keepsSecrets(before: unknown, after: unknown): boolean {
  if (typeof before === "string") return secretsIn(before).length === 0 || secretsIn(after).length > 0;
  const next = asFields(after);
  return Object.entries(asFields(before)).every(([key, value]) =>
    key === "type" || key === "auth_mode" ? next[key] === value : keepsSecrets(value, next[key]),
  );
}
