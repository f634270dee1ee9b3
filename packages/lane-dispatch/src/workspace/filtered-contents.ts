import { chmodSync, constants, copyFileSync, lstatSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { findFilteredContents, unlessMissing } from "@lane-stack/host";
import type { Slot } from "./slot.js";

/** Git distrusts the recorded state of a file that is as new as its index. */
const BACKDATE_SECONDS = 2;
/** A clean filter that answers with what the index already holds. */
const KEEP_STORED = "cat >/dev/null; git cat-file blob :0:%f";

/** Puts their content in place of LFS pointers and the like, in a tree that is exactly `commit`. */
export async function showFilteredContents(slot: Slot, commit: string): Promise<void> {
  const files = (await findFilteredContents(slot.repository, commit)).filter(({ path, size, source }) => {
    const present = unlessMissing(() => lstatSync(join(slot.tree, path)));
    const isShownAlready = present?.size !== size && present?.size === statSync(source).size;
    return present?.isFile() && !isShownAlready;
  });
  if (files.length === 0) return;
  const then = Date.now() / 1000 - BACKDATE_SECONDS;
  for (const { path, mode, source } of files) {
    const place = join(slot.tree, path);
    rmSync(place);
    copyFileSync(source, place, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
    chmodSync(place, Number.parseInt(mode, 8) & 0o777);
    utimesSync(place, then, then);
  }
  // The index then takes these files for unchanged, so that no snapshot reads them and no checkout writes them again.
  const settings = [...new Set(files.map(({ filter }) => `filter.${filter}.clean=${KEEP_STORED}`))];
  const input = Buffer.from(files.map(({ path }) => `${path}\0`).join(""));
  await slot.git([...settings.flatMap((setting) => ["-c", setting]), "update-index", "-z", "--stdin"], { input });
}
