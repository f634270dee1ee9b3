import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram, RefusalError, removeTree, SETUP_TIMEOUT_MS, sha256, withLock } from "@lane-stack/host";
import { laneEnvironment } from "../config/lane-environment.js";
import type { UserContext } from "../config/user-context.js";
import { compactCaches } from "./compact-caches.js";
import { readCopiedFiles } from "./copied-files.js";
import { areSound, placeFiles, type Placing } from "./install-files.js";
import { InstallStore, type StepFiles, type StepResult } from "./install-store.js";
import { listTree } from "./listing.js";
import { copyInto, digestCopies, findCopies } from "./preparation.js";
import { type Provided, recordProvided } from "./provided.js";
import { runSetupStep } from "./run-setup-step.js";
import type { Runner } from "./runner.js";
import { digestInputs, digestManifests, readsBeyondManifests, type Tree } from "./setup-inputs.js";
import { planSetup, type SetupStep } from "./setup-steps.js";
import type { Slot } from "./slot.js";
import { findReplacedKeys, replaceKeys } from "./stand-ins.js";
import { listTrackedFiles, readTreeText, toBytes } from "./tracked-files.js";
import type { ExecResult, PrepareOptions } from "./types.js";

/** A workspace, as far as preparing it goes. */
export interface Site {
  slot: Slot;
  owner: UserContext;
  runner: Runner;
  commit: string;
  /** What takes the place of models' keys in the `copy` files. */
  standIns: readonly string[];
  /** What is in the tree from an earlier preparation, untouched. */
  provided: Provided | undefined;
  /** Leaves exactly the commit's files. */
  clear(this: void): Promise<void>;
}

export type Installation =
  { ok: true; ranSetup: boolean; provided: Provided | undefined; key: string } | { ok: false; setup: ExecResult };

/** A store that was found damaged has been rid of the damage, so a second try runs the step again. */
const TRIES = 3;
/** Otherwise pnpm keeps what a dependency's script made, whatever it was made from, and does not run it again. */
const PNPM_SETTINGS = { npm_config_side_effects_cache: "false", pnpm_config_side_effects_cache: "false" };

/** Gives a tree what `copy` and `setup` provide, and runs only those steps that no workspace has run on equal inputs. */
export class Installer {
  readonly #site: Site;
  readonly #options: PrepareOptions;
  readonly #store: InstallStore;
  #copies: string[] = [];
  #provided: Provided | undefined;
  #ranSetup = false;
  /** Covers the manifests, of which an install into a cache leaves no trace in the tree. */
  #firstKey: string | undefined;

  constructor(site: Site, options: PrepareOptions) {
    this.#site = site;
    this.#options = options;
    this.#store = new InstallStore(site.slot);
    this.#provided = site.provided;
  }

  async install(): Promise<Installation> {
    const { slot, commit, owner, standIns } = this.#site;
    const { setup, copy = [] } = this.#options;
    this.#copies = await findCopies(slot, copy);
    const surroundings = sha256(describeEnvironment(owner) + digestCopies(slot, this.#copies) + standIns.join());
    if (!setup) return this.#copyOnly(surroundings);

    const tree = { slot, commit, tracked: await listTrackedFiles(slot) };
    const steps = planSetup(setup, (path) => readTreeText(slot, path));
    for (let tried = 0; tried < TRIES; tried++) {
      const last = await this.#reach(tree, steps, surroundings + describeRuntimes(owner.env));
      if (last && "ok" in last) return { ok: false, setup: last };
      const provided = last && (await this.#provide(last));
      if (!provided) continue;
      return {
        ok: true,
        ranSetup: this.#ranSetup,
        provided,
        key: sha256([this.#firstKey, setup, last.contents].join()),
      };
    }
    throw new RefusalError(`Something keeps changing what setup installed in ${this.#store.folder}. Run: lane clean`);
  }

  async #copyOnly(key: string): Promise<Installation> {
    const { slot } = this.#site;
    const isWanted = this.#copies.length > 0;
    const isThere = this.#provided?.key === key && this.#copies.every((path) => existsSync(join(slot.tree, path)));
    if (this.#provided && !(isWanted && isThere)) await this.#clear();
    if (isWanted && !this.#provided) {
      this.#copy();
      this.#provided = await this.#record(key, new Set());
    }
    return { ok: true, ranSetup: false, provided: this.#provided, key };
  }

  /** The keys are looked for anew, since the user may have added one while this waited for its turn. */
  #copy(): void {
    const { slot, owner } = this.#site;
    const files = readCopiedFiles(slot, this.#copies);
    const rewritten = replaceKeys(files, findReplacedKeys(files, owner));
    for (const path of this.#copies) copyInto(slot, path, rewritten);
  }

  /** The result of the last step, or the failure of one. Undefined if a stored result turned out to be damaged. */
  async #reach(tree: Tree, steps: readonly SetupStep[], start: string): Promise<StepResult | ExecResult | undefined> {
    let before: StepResult | undefined;
    for (const [number, step] of steps.entries()) {
      const key = sha256(JSON.stringify([before?.id ?? start, step, digestManifests(tree, step)])).slice(0, 32);
      this.#firstKey ??= key;
      const find = (): StepResult | undefined =>
        this.#store
          .list(key)
          .find((known) => this.#store.isUsable(known) && known.inputsDigest === digestInputs(tree, known.inputs));
      const parent = before;
      const run = (keepsDownloads: boolean): Promise<StepResult | ExecResult | undefined> =>
        this.#run(tree, { step, number, key }, parent, keepsDownloads);
      // A build that is repeated for its sources has nothing new to download, and so need not wait for its turn.
      const isRebuild =
        number > 0 && this.#store.list(key).some((known) => !known.isPinned && readsBeyondManifests(known.inputs));
      const turn = join(dirname(tree.slot.folder), "setup.lock");
      const result =
        find() ??
        (await (isRebuild ? run(false) : withLock(turn, () => find() ?? run(true), { signal: this.#options.signal })));
      if (!result || "ok" in result) return result;
      this.#store.noteUse(result);
      before = result;
    }
    return before;
  }

  async #run(
    tree: Tree,
    which: { step: SetupStep; number: number; key: string },
    parent: StepResult | undefined,
    keepsDownloads: boolean,
  ): Promise<StepResult | ExecResult | undefined> {
    const { runner, owner } = this.#site;
    const { timeoutMs = SETUP_TIMEOUT_MS, signal } = this.#options;
    await this.#clear();
    const before = parent && this.#store.readFiles(parent);
    if (!parent) this.#copy();
    // A step may write to any file, so it gets copies.
    else if (!(await this.#place(parent, before, {})) || !(await this.#applyEdits(parent, before))) return undefined;
    this.#ranSetup = true;
    const env = tree.tracked.has("pnpm-lock.yaml") ? PNPM_SETTINGS : undefined;
    const result = await runSetupStep(this.#store, tree, {
      ...which,
      before,
      isSandboxed: owner.config.sandbox === "on",
      exec: (command) =>
        runner.exec(command, { timeoutMs, signal, env, keeps: keepsDownloads ? "downloads" : undefined }),
    });
    if (keepsDownloads) await this.#store.locked(() => compactCaches(this.#store.folder));
    return result;
  }

  async #provide(result: StepResult): Promise<Provided | undefined> {
    const { forChecks } = this.#options;
    const set = forChecks ? "checks" : "lanes";
    const unshared = this.#store.readUnshared();
    const key = [result.id, set, unshared.size].join(" ");
    if (this.#provided?.key === key && !forChecks) return this.#provided;
    const stored = this.#store.readFiles(result);
    if (this.#provided?.key !== key || !stored || !areSound(this.#site.slot, stored.files, this.#provided.linked)) {
      await this.#clear();
      const linked = await this.#place(result, stored, { set, unshared });
      if (!linked) return undefined;
      this.#provided = await this.#record(key, linked);
    }
    // Checks see what they would in a fresh clone. A Lane does not, or it would commit these changes as its own.
    return !forChecks || (await this.#applyEdits(result, stored)) ? this.#provided : undefined;
  }

  async #applyEdits(result: StepResult, stored: StepFiles | undefined): Promise<boolean> {
    if (stored?.editedPaths.length === 0) return true;
    for (const path of stored?.editedPaths ?? []) removeTree(this.#site.slot.at(path));
    return (await this.#place(result, stored && { ...stored, files: stored.edits }, {})) !== undefined;
  }

  #place(
    result: StepResult,
    stored: StepFiles | undefined,
    how: Omit<Placing, "origin">,
  ): Promise<Set<string> | undefined> {
    const store = this.#store;
    return store.locked(() => {
      const linked =
        stored && placeFiles(store.folder, this.#site.slot, stored.files, { ...how, origin: result.origin });
      if (!linked) store.remove(result);
      return linked;
    });
  }

  async #record(key: string, linked: ReadonlySet<string>): Promise<Provided> {
    const { slot } = this.#site;
    return recordProvided(slot, (await listTree(slot)).roots, { key, copied: this.#copies.map(toBytes), linked });
  }

  async #clear(): Promise<void> {
    this.#provided = undefined;
    await this.#site.clear();
  }
}

/** Native modules and virtual environments are made for one version, and an upgrade can leave the PATH as it was. */
function describeRuntimes(env: NodeJS.ProcessEnv): string {
  const programs = ["node", "python3", "ruby"].flatMap((name) => findProgram(name, env) ?? []);
  return programs.map((path) => `${realpathSync(path)}:${statSync(path).size}`).join();
}

function describeEnvironment({ config, env }: UserContext): string {
  const lasting = Object.entries(laneEnvironment(config, env)).filter(([name]) => !/^TMPDIR$|_proxy$/i.test(name));
  return JSON.stringify([lasting, config.sandbox, config.expose]);
}
