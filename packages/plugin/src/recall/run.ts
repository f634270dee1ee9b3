import { resolve } from "node:path";
import { countNoun, homePath, InputError, removeTree } from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { findStubs } from "@lane-stack/winnow";
import { type Conversation, listConversations } from "./conversations.js";
import { exportArchive, listArchive, printText, searchArchive } from "./read.js";

interface Options {
  conversation?: string;
  search?: boolean;
  export?: string;
  purge?: boolean;
  olderThan?: string;
  all?: boolean;
}

const DAY_MS = 86_400_000;

/** `lane recall`. It needs the archive's files, and neither Claude Code nor the plugin. */
export async function run({ args, options, cwd, env }: CommandContext<Options>): Promise<Report> {
  const what = args.join(" ").trim();
  if ([what, options.purge, options.export].filter(Boolean).length > 1) {
    throw new InputError("Give only one of: something to find, --export and --purge.");
  }
  if (!options.purge && (options.all || options.olderThan !== undefined)) {
    throw new InputError("--all and --older-than say what to purge. Add --purge, or leave them out.");
  }
  const root = homePath(env, "archive");
  const conversations = listConversations(root, options.conversation);
  if (options.purge) return purge(conversations, options);
  if (options.export) return exportArchive(conversations, resolve(cwd, options.export));
  if (what === "") return listArchive(root, conversations);

  // A whole stub, or what follows "recall" in one. A search hit's place has a single line.
  const [reference] = findStubs(`${what} [… recall ${what.replace(/^recall /, "").replace(/:(\d+)$/, ":$1-$1")}]`);
  if (!reference || options.search) return searchArchive(conversations, what);
  const printed = await printText(conversations, reference);
  // One word of eight letters in 36 has the form of an id.
  return printed.ok || !/^[a-z]{8}$/.test(what) ? printed : searchArchive(conversations, what);
}

function purge(conversations: readonly Conversation[], { conversation, olderThan, all }: Options): Report {
  if (!all && conversation === undefined && olderThan === undefined) {
    throw new InputError("Say what to purge: --conversation <id>, --older-than <days> or --all.");
  }
  if (olderThan !== undefined && !/^\d+(?:\.\d+)?d?$/.test(olderThan)) {
    throw new InputError(`--older-than takes a number of days, such as 7, not "${olderThan}".`);
  }
  const latestMs = olderThan === undefined ? Infinity : Date.now() - parseFloat(olderThan) * DAY_MS;
  const purged = conversations.filter(({ usedMs }) => usedMs <= latestMs);
  for (const { folder } of purged) removeTree(folder);
  const text = `Purged the archived text of ${countNoun(purged.length, "conversation")}.`;
  return { ok: true, data: { purged: purged.map(({ id }) => id) }, text };
}
