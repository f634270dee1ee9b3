import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { RefusalError } from "../errors.js";
import { isInside, unlessMissing } from "../files.js";
import type { Repository } from "../git/repository.js";
import { isExecutable } from "../process/program.js";
import { makeScratchFolder } from "../storage/scratch.js";
import type { CommitRules } from "./commit-rules.js";
import { addTrailers } from "./message.js";
import { runUnattended } from "./unattended.js";
import { openUsersCopy } from "./users-copy.js";

/** `proposed` is the message as the hook was given it, and `message` as the hook left it. */
export type HookAnswer = { ok: true; proposed: string; message: string } | { ok: false; reason: string };

export interface MessageHook {
  /** The first of these messages that the hook accepts, still with its `trailer`. It refuses if the hook hangs. */
  choose(messages: readonly string[], trailer?: string): Promise<HookAnswer>;
  close(): void;
}

/** The user's own `commit-msg` hook, if they have one. */
export async function openMessageHook(
  repository: Repository,
  { hookPath }: CommitRules,
  { env, signal }: { env: NodeJS.ProcessEnv; signal?: AbortSignal },
): Promise<MessageHook | undefined> {
  const { root, commonDir } = repository;
  const isInCheckout = (path: string): boolean => isInside(path, root) && !isInside(path, commonDir);
  const path = isInCheckout(hookPath) ? hookPath : (unlessMissing(() => realpathSync(hookPath)) ?? hookPath);
  // A card may have deleted a hook that lies in the checkout.
  if (!isInCheckout(path) && !existsSync(path)) return undefined;
  const scratch = makeScratchFolder("hook");
  const close = (): void => rmSync(scratch, { recursive: true, force: true });
  const cwd = await openUsersCopy(repository, scratch, isInCheckout(path) ? dirname(path) : undefined).catch(
    (error: unknown) => {
      close();
      throw error;
    },
  );
  const hook = isInCheckout(path) ? join(cwd, relative(root, path)) : hookPath;
  if (!isExecutable(hook)) {
    close();
    return undefined;
  }

  const file = join(scratch, "COMMIT_EDITMSG");
  const choose: MessageHook["choose"] = async (messages, trailer = "") => {
    let reason: string | undefined;
    for (const proposed of messages) {
      writeFileSync(file, proposed);
      const answer = await runUnattended([hook, file], { cwd, env, signal });
      if (answer.ok) {
        const left = readFileSync(file, "utf8").trim() || proposed;
        return { ok: true, proposed, message: addTrailers(left, left.includes(trailer) ? "" : trailer) };
      }
      if (answer.isLate)
        throw new RefusalError(`Your hook ${hookPath} cannot run unattended: ${answer.failure}. Mend it.`);
      reason ??= `Your hook ${hookPath} rejects "${proposed.split("\n", 1)[0]}": ${answer.failure}`;
    }
    return { ok: false, reason: reason ?? "" };
  };
  return { choose, close };
}
