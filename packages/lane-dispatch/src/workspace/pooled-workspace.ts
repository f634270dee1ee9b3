import {
  applyFilters,
  commitTree,
  debugLog,
  detectSetup,
  findNetworkFailure,
  laneHome,
  type Repository,
  resolveCommit,
  resolveTree,
  setRef,
} from "@lane-stack/host";
import { BRANCHES } from "@lane-stack/host/layout";
import type { UserContext } from "../config/user-context.js";
import type { Grant } from "../sandbox/policy.js";
import { flagCgoSources } from "./cgo-sources.js";
import { chooseCheckPath } from "./check-path.js";
import { checkOut } from "./checkout.js";
import { isMachineToBlame } from "./derived-install.js";
import { describeMachine } from "./environment-key.js";
import { findCopiedSecrets, findSecretFiles, readCopiedSecrets } from "./copied-secrets.js";
import { settleHeld } from "./held-compiled.js";
import { InstallStore } from "./install-store.js";
import { type Installation, Installer } from "./installer.js";
import { emptyFolder } from "./private-git.js";
import { findOverwritten, forgetProvided, type Provided, readProvided } from "./provided.js";
import { Runner } from "./runner.js";
import type { Slot } from "./slot.js";
import { writeTree } from "./snapshot.js";
import { describeReplacedKeys, type ReplacedKey } from "./stand-ins.js";
import { parentFolder } from "./tracked-files.js";
import {
  type CopiedSecret,
  type ExecOptions,
  type ExecResult,
  type FileSearch,
  type Preparation,
  type PrepareOptions,
  type SecretSearch,
  type Snapshot,
  type SnapshotOptions,
  Workspace,
} from "./types.js";
import { noteUnsavedWork, noteWorkSaved, readUnsavedWork, rescueUnsavedWork } from "./unsaved-work.js";

/** What has run since the tree was prepared for checks. */
interface Checking {
  options: PrepareOptions;
  /** What becomes of what the checks compile. Only those of a commit on main run no code that is still to be judged. */
  keeps: Grant["keeps"];
  /** Where checks find the tree, if not at its own path. */
  alias: string | undefined;
  commands: Array<[command: string, options?: ExecOptions]>;
  /** How long they have run, unless one has failed. */
  passedInMs: number | undefined;
}

/** Quicker checks have built nothing that is worth a sweep of its own. */
const SHORTEST_BUILD_MS = 2000;

export class PooledWorkspace extends Workspace {
  readonly repository: Repository;
  readonly path: string;
  readonly laneHome: string;
  readonly port: number;
  readonly owner: UserContext;
  readonly runner: Runner;
  commit: string | undefined;
  readonly #slot: Slot;
  #preparedKey: string | undefined;
  #provided: Provided | undefined;
  #checking: Checking | undefined;
  #failedInstall: string | undefined;
  #replacedKeys: ReplacedKey[] = [];
  #onRelease: ((isClean: boolean) => void) | undefined;
  #writer: { job: string; since: number } | undefined;

  constructor(slot: Slot, owner: UserContext, port: number, onRelease: (isClean: boolean) => void) {
    super();
    this.repository = slot.repository;
    this.path = slot.tree;
    this.laneHome = laneHome(owner.env);
    this.port = port;
    this.owner = owner;
    this.runner = new Runner(slot, owner, port);
    this.#slot = slot;
    this.#provided = readProvided(slot);
    this.#onRelease = onRelease;
  }

  async checkout(revision: string): Promise<void> {
    const slot = this.#held();
    const isFullId = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(revision);
    const commit = isFullId ? revision : await resolveCommit(this.repository, revision);
    await rescueUnsavedWork(slot);
    const provided = this.#provided;
    this.commit = this.#preparedKey = this.#provided = this.#checking = this.#failedInstall = undefined;
    this.#writer = undefined;
    this.#provided = await checkOut(slot, commit, provided, this.owner.env);
    emptyFolder(slot.tmp);
    this.commit = commit;
  }

  async prepare(options: PrepareOptions): Promise<Preparation> {
    const { secrets, replacedKeys } = await readCopiedSecrets(this.#held(), this.owner, options.copy ?? []);
    this.runner.copiedSecrets = [...secrets.keys()];
    this.#replacedKeys = replacedKeys;
    const prepared = await this.#setUp(options);
    const keyNotice = describeReplacedKeys(replacedKeys, this.owner.env);
    if (!keyNotice) return prepared;
    if (prepared.ok) return { ...prepared, keyNotice };
    // The last line of a failed setup is quoted as its cause.
    return { ...prepared, keyNotice, setup: { ...prepared.setup, output: `${keyNotice}\n${prepared.setup.output}` } };
  }

  environmentKey(): string {
    return `${this.#preparedKey}:${describeMachine(this.owner)}`;
  }

  async snapshot(message: string, { parents, ref }: SnapshotOptions = {}): Promise<Snapshot> {
    const slot = this.#held();
    const parent = this.#checkedOut();
    const [{ tree: written, leftOut, ignored }, parentTree] = await Promise.all([
      writeTree(slot, this.#provided, this.#writer),
      resolveTree(this.repository, parent),
    ]);
    const { tree } = await applyFilters(this.repository, parents?.[0] ?? parent, written);
    const changed = tree !== parentTree;
    const commit =
      changed || parents ? await commitTree(this.repository, { tree, parents: parents ?? [parent], message }) : parent;
    if (ref) await setRef(this.repository, ref, commit);
    noteWorkSaved(slot);
    this.#writer = undefined;
    this.commit = commit;
    return { commit, tree, changed, ...(leftOut && { leftOut }), ...(ignored && { ignored }) };
  }

  findSecrets(search: SecretSearch): Promise<CopiedSecret[]> {
    return findCopiedSecrets(this.#held(), this.owner, search);
  }

  findSecretFiles(search: FileSearch): Promise<string[]> {
    return findSecretFiles(this.#held(), this.owner, search);
  }

  async exec(command: string, options?: ExecOptions): Promise<ExecResult> {
    this.#held();
    const checking = this.#checking;
    checking?.commands.push([command, options]);
    const result = await this.runner.exec(command, { ...options, keeps: checking?.keeps, alias: checking?.alias });
    if (checking?.passedInMs !== undefined) {
      checking.passedInMs = result.ok ? checking.passedInMs + result.durationMs : undefined;
    }
    const overwritten = checking && this.#provided ? findOverwritten(this.#slot, this.#provided) : [];
    if (checking && overwritten.length > 0 && !result.cancelled) return this.#repeatUnshared(checking, overwritten);
    if (result.ok) return result;
    const keyNotice = describeReplacedKeys(this.#replacedKeys, this.owner.env);
    return { ...result, output: [this.#failedInstall, result.output, keyNotice].filter(Boolean).join("\n") };
  }

  async release(): Promise<void> {
    const onRelease = this.#onRelease;
    if (!onRelease) return;
    this.#onRelease = undefined;
    await this.#dropBuild();
    try {
      this.#slot.saveStamps();
    } catch (error) {
      // As on a full disk. That only costs the next checkout time.
      debugLog("folders not noted", { error: String(error) });
    }
    onRelease(await succeeds(rescueUnsavedWork(this.#slot)));
  }

  /** From here until the next snapshot, the tree holds work that must not be lost. */
  beginWriting(job: string): void {
    // Rounded up, since file times are finer than this clock.
    this.#writer = { job, since: this.#writer?.since ?? Date.now() + 1 };
    this.#checking = undefined;
    noteUnsavedWork(this.#held(), { ...this.#writer, parent: this.#checkedOut() });
  }

  async #setUp(options: PrepareOptions): Promise<Preparation> {
    const slot = this.#held();
    const setup = options.setup ?? detectSetup(slot.tree) ?? "";
    this.runner.cgoFlag = await flagCgoSources(slot, this.#checkedOut());
    let installed = await this.#install({ ...options, setup });
    this.#failedInstall = undefined;
    // Nobody asked for a derived install, and the checks may pass without it.
    if (!installed.ok && options.setup === undefined && !installed.setup.cancelled) {
      if (await this.#isWorkToBlame(setup, installed.setup, options)) return { ...installed, command: setup };
      const { output } = installed.setup;
      await this.#clear();
      installed = await this.#install(options);
      this.#failedInstall = `Nothing was installed, since \`${setup}\` failed:\n${output.slice(-2000)}`;
    }
    if (!installed.ok) return { ...installed, command: setup };
    this.#provided = installed.provided;
    this.#preparedKey = installed.key;
    const isMerged = slot.history.refs.get(BRANCHES + slot.userGit?.trunk) === this.commit;
    const alias = options.forChecks ? chooseCheckPath(slot, this.owner, installed.provided) : undefined;
    const isHeld = alias && options.mayLand && !isMerged;
    if (alias) await settleHeld(slot, isHeld ? this.commit : undefined);
    const keeps = isMerged ? "compiled" : isHeld ? "held" : undefined;
    this.#checking = options.forChecks ? { options, keeps, alias, commands: [], passedInMs: 0 } : undefined;
    return { ok: true, ranSetup: installed.ranSetup };
  }

  #install(options: PrepareOptions): Promise<Installation> {
    const { owner, runner } = this;
    const site = { slot: this.#slot, owner, runner, commit: this.#checkedOut(), provided: this.#provided };
    const standIns = this.#replacedKeys.map(({ standIn }) => standIn);
    return new Installer({ ...site, standIns, clear: () => this.#clear() }, options).install();
  }

  /** Whether the work since `base` is why a derived install failed. It leaves the same commit checked out. */
  async #isWorkToBlame(command: string, failure: ExecResult, options: PrepareOptions): Promise<boolean> {
    const commit = this.#checkedOut();
    if (options.base === undefined || options.base === commit) return false;
    // Work that is about to land has been judged, so an outage now must not send it back.
    if (options.mayLand && findNetworkFailure(failure.output)) return false;
    await this.checkout(options.base);
    try {
      const setup = detectSetup(this.#slot.tree);
      // A base that never ran this command cannot show that this machine can.
      if (setup !== command && isMachineToBlame(command, failure)) return false;
      return (await this.#install({ ...options, setup })).ok;
    } finally {
      await this.checkout(commit);
    }
  }

  /** No later tree may use what checks built, so it need not fill the disk. What a failed one left stays, to be looked at. */
  async #dropBuild(): Promise<void> {
    const checking = this.#checking;
    if (!checking || (checking.passedInMs ?? 0) < SHORTEST_BUILD_MS || readUnsavedWork(this.#slot)) return;
    try {
      await checkOut(this.#slot, this.#checkedOut(), this.#provided, this.owner.env);
    } catch (error) {
      debugLog("build not removed", { error: String(error) });
    }
  }

  async #clear(): Promise<void> {
    await rescueUnsavedWork(this.#slot);
    forgetProvided(this.#slot);
    this.#provided = undefined;
    await this.checkout(this.#checkedOut());
  }

  /** The writer of a shared file may have been another commit's check, so nothing since `prepare` can be trusted. */
  async #repeatUnshared({ options, commands }: Checking, overwritten: readonly string[]): Promise<ExecResult> {
    new InstallStore(this.#slot).addUnshared(overwritten.map(parentFolder));
    await this.#clear();
    const prepared = await this.prepare(options);
    if (!prepared.ok) return prepared.setup;
    const [command = "", last] = commands.pop() ?? [];
    for (const earlier of commands) await this.exec(...earlier);
    return this.exec(command, last);
  }

  #held(): Slot {
    if (!this.#onRelease) throw new Error(`The workspace ${this.path} was used after its release.`);
    return this.#slot;
  }

  #checkedOut(): string {
    if (!this.commit) throw new Error(`The workspace ${this.path} has no commit. Call checkout() first.`);
    return this.commit;
  }
}

/** Work that cannot be rescued now, as on a full disk, stays in its tree for the next process to try. */
export function succeeds(rescue: Promise<void>): Promise<boolean> {
  return rescue.then(
    () => true,
    (error: unknown) => {
      debugLog("rescue postponed", { error: String(error) });
      return false;
    },
  );
}
