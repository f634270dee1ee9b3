// Most refresh tokens work once, and a service that sees one twice may end the whole login. So of all the Lanes on a
// machine only one, the holder of a lock, is ever given it. The others get the access token alone, and each new one.
import { setTimeout as sleep } from "node:timers/promises";
import { homePath, type Lock, sha256, tryLock, userHome } from "@lane-stack/host";
import type { Login, LoginPlace } from "./adapter.js";
import { type Fields, parseFields } from "./fields.js";
import { endAbandonedCopies, LentCopy } from "./lent-copies.js";
import type { PlanQuery, WatchedPlan } from "./plans.js";
import { pickFields, readSaved, secretsIn, writeBack } from "./saved-login.js";

/** With less time left, a token is not worth starting on. Every agent but OpenCode refreshes well before that. */
const USABLE_MS = 10_000;
const WAIT_STEP_MS = 100;
/** Each reading of the Keychain starts a program, so it is read often only while a refresh is likely. */
const KEYCHAIN = { usualMs: 30_000, nearExpiryMs: 1000, nearMs: 10 * 60_000 };

/** If a token that was turned away is not replaced in this time, it may well work for the holder, so it is tried again. */
const REFUSED_MS = 60_000;
const TELL_EVERY_MS = 30_000;

/** When a provider last turned a login away before it was due, by the login's digest. */
const refusedAt = new Map<string, number>();

export interface LoginRequest {
  login: Login;
  model: string;
  env: NodeJS.ProcessEnv;
  stateDir: string;
  isSandboxed: boolean;
  /** Each token is added to this list. */
  secrets: string[];
}

/** One login, and nothing else that its file holds, as a copy in a Lane's state folder. */
export class LentLogin {
  private readonly place: LoginPlace;
  private readonly copy: LentCopy;
  private lock: Lock | undefined;
  private last: { saved: Fields; item?: string; at: number } | undefined;
  private fields: string[] = [];
  private planQuery: PlanQuery | undefined;
  private lent: { text: string; isWhole: boolean } | undefined;
  private first: { text: string; isWhole: boolean } | undefined;
  /** An earlier Lane's refresh could not be saved, so the user's refresh token is spent. */
  private isSpent = false;

  constructor(private readonly request: LoginRequest) {
    const { login, env, stateDir, isSandboxed } = request;
    this.place = login.locate(env, userHome(env));
    const item = process.platform === "darwin" && !isSandboxed ? login.itemOfCopy?.(stateDir) : undefined;
    this.copy = LentCopy.at(env, stateDir, this.place.copy, item);
  }

  /** Makes the copy. If the token has run out and another Lane may refresh it, it waits for that Lane to do so or end. */
  async start(signal?: AbortSignal, onWait?: (until: number) => void): Promise<void> {
    this.sync();
    let toldUntil = 0;
    while (this.lent && !this.lent.isWhole && !this.lock && this.isStale(this.lent.text) && !signal?.aborted) {
      if (Date.now() >= toldUntil) {
        toldUntil = Date.now() + TELL_EVERY_MS;
        onWait?.(toldUntil);
      }
      await sleep(WAIT_STEP_MS);
      if (!this.sync()) break;
    }
    this.first = this.lent;
  }

  /** Carries a refresh from the Lane to the user, or from the user to the Lane. False if there is no login. */
  sync(): boolean {
    const { login, model, env } = this.request;
    if (this.lent?.isWhole) this.saveRefresh(this.lent.text);
    const fields = login.select(this.readUser(), model)?.fields;
    // The user has logged out, or the file is being rewritten.
    if (!fields) return false;
    this.fields = fields;
    const rotates = this.expiryOf(pickFields(this.readUser(), fields)) !== undefined;
    if (rotates && !this.lock && this.takeLock()) {
      this.isSpent = endAbandonedCopies(env).includes(this.place.path);
      // The Lane before may have refreshed it just now.
      this.last = undefined;
      return this.sync();
    }
    const text = pickFields(this.readUser(), fields);
    if (this.lent && text !== this.lent.text) this.isSpent = false;
    const isWhole = !rotates || (this.lock !== undefined && !this.isSpent);
    if (text === this.lent?.text && isWhole === this.lent.isWhole) return true;
    this.noteSecrets(text);
    if (isWhole) this.copy.write(text, { place: this.place, fields, digest: sha256(text) });
    else this.copy.write(this.withhold(text));
    this.lent = { text, isWhole };
    this.planQuery = login.queryPlan?.(parseFields(text) ?? {}, env);
    return true;
  }

  /** The plan that this login draws on, if its usage can be asked for. */
  findPlan(): WatchedPlan | undefined {
    return this.planQuery && { id: this.place.path, query: () => this.planQuery };
  }

  /**
   * For a Lane that failed: whether that can be for want of the refresh token. If so, it is worth resuming, and the next
   * launch waits for a new token.
   */
  lackedRefresh(message: string): boolean {
    const { first, lent } = this;
    if (!first || !lent || first.isWhole || this.isSpent) return false;
    if (!/\b401\b|auth|token|log(?:ged)?.?in|sign(?:ed)?.?in/i.test(message)) return false;
    if (lent.text === first.text) refusedAt.set(sha256(lent.text), Date.now());
    return true;
  }

  end(): void {
    try {
      this.noteSecrets(JSON.stringify(this.copy.read()));
      this.copy.end();
    } finally {
      this.lock?.release();
    }
  }

  private saveRefresh(lentText: string): void {
    const copy = this.copy.read();
    const text = pickFields(copy, this.fields);
    if (text === lentText || secretsIn(parseFields(text)).length === 0) return;
    this.noteSecrets(text);
    writeBack({ place: this.place, fields: this.fields, digest: sha256(lentText) }, copy, this.request.env);
    this.last = undefined;
  }

  private readUser(): Fields {
    const { last, lent } = this;
    const isNear =
      lent && (this.isStale(lent.text) || (this.expiryOf(lent.text) ?? Infinity) < Date.now() + KEYCHAIN.nearMs);
    const keptMs = isNear ? KEYCHAIN.nearExpiryMs : KEYCHAIN.usualMs;
    if (last?.item && Date.now() - last.at < keptMs) return last.saved;
    this.last = { ...readSaved(this.place, this.request.env), at: Date.now() };
    return this.last.saved;
  }

  private takeLock(): boolean {
    const name = sha256(
      `${this.place.path}\n${this.request.login.rotation?.hasManyLogins ? this.fields.join() : ""}`,
    ).slice(0, 16);
    this.lock = tryLock(homePath(this.request.env, "locks", "logins", name));
    return this.lock !== undefined;
  }

  private expiryOf(text: string): number | undefined {
    return this.request.login.rotation?.expiresAt(parseFields(text) ?? {});
  }

  private isStale(text: string): boolean {
    const isRefused = (refusedAt.get(sha256(text)) ?? -Infinity) > Date.now() - REFUSED_MS;
    return isRefused || (this.expiryOf(text) ?? Infinity) < Date.now() + USABLE_MS;
  }

  private withhold(text: string): string {
    const withheld = this.request.login.rotation?.withheld ?? {};
    return JSON.stringify(parseFields(text), (key, value: unknown) =>
      Object.hasOwn(withheld, key) ? withheld[key] : value,
    );
  }

  private noteSecrets(text: string): void {
    const { secrets } = this.request;
    for (const secret of secretsIn(parseFields(text))) if (!secrets.includes(secret)) secrets.push(secret);
  }
}
