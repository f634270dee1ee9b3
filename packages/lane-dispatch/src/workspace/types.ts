import type { Change, Repository } from "@lane-stack/host";

/**
 * A working tree of a repository, away from the user's checkout, held by one process at a time. Only
 * `acquireWorkspace` makes one: a job needs its sandbox and its lock, which a look-alike object would lack.
 */
export abstract class Workspace {
  /** A member that is not public makes the compiler refuse such an object. */
  declare protected readonly isAcquired: true;
  abstract readonly repository: Repository;
  abstract readonly path: string;
  /** The `LANE_HOME` that it belongs to. */
  abstract readonly laneHome: string;
  /** What processes here get as `PORT`. */
  abstract readonly port: number;
  /** The last checkout or snapshot. */
  abstract readonly commit: string | undefined;
  /** Leaves exactly that commit's files, and what `prepare` provided if nobody has touched it. */
  abstract checkout(commit: string): Promise<void>;
  /** Call it after every checkout. `setup` runs only if no workspace has run it on the same inputs. */
  abstract prepare(options: PrepareOptions): Promise<Preparation>;
  /** After `prepare`: changes with all but the commit that a command here rests on, from installs to toolchains. */
  abstract environmentKey(): string;
  /** Commits the tree as it stands, in the user's object store and through the user's git filters. */
  abstract snapshot(message: string, options?: SnapshotOptions): Promise<Snapshot>;
  /** The changed files that hold a secret value from a `copy` file or the environment. Such a commit must reach no branch. */
  abstract findSecrets(search: SecretSearch): Promise<CopiedSecret[]>;
  /** The same, for files that no commit holds. */
  abstract findSecretFiles(search: FileSearch): Promise<string[]>;
  /** Runs a shell command in the sandbox, with no credential. */
  abstract exec(command: string, options?: ExecOptions): Promise<ExecResult>;
  abstract release(): Promise<void>;
}

export interface PrepareOptions {
  /** By default, the install that the commit's manifests call for. If that one fails, the tree goes without. */
  setup?: string;
  /** What the commit's work started from. If that work broke the default install, the preparation fails after all. */
  base?: string;
  copy?: readonly string[];
  /**
   * Only checks will run until the next checkout. They get files that no Lane has had, and tracked files as `setup`
   * left them. Commands may be run a second time, on a fresh checkout, if one overwrote a file of a dependency.
   */
  forChecks?: boolean;
  /** With `forChecks`: the commit is likely to land on main. If it does, later checks reuse what these compile. */
  mayLand?: boolean;
  timeoutMs?: number;
  signal?: AbortSignal;
}

export type Preparation = ({ ok: true; ranSetup: boolean } | { ok: false; command: string; setup: ExecResult }) & {
  /** Set if a model's key in a `copy` file was replaced with a stand-in. It names the key, and says how to allow it. */
  keyNotice?: string;
};

export interface SnapshotOptions {
  /** By default the workspace's `commit`. With parents given, a commit is made even if nothing changed. */
  parents?: readonly string[];
  /** A full ref name, set to the commit. */
  ref?: string;
}

export interface Snapshot {
  commit: string;
  tree: string;
  changed: boolean;
  /** Set if the commit is not the whole work. It names the files that were too large or inside a submodule, and where they are kept. */
  leftOut?: string;
  /** Set if a Lane made ignored files that look like work. */
  ignored?: IgnoredFiles;
}

export interface IgnoredFiles {
  /** Files, and folders with a closing slash. */
  paths: string[];
  /** Those of `paths` for which there was no room. */
  unkept: string[];
  /** Those of `paths` that are, or hold, edited `copy` files. */
  copies?: string[];
  /** Holds the rest, and small output of tools, for as long as the job's other files stay. */
  folder: string;
}

export interface SecretSearch {
  copy: readonly string[];
  base: string;
  commit: string;
  changes: readonly Change[];
}

export interface FileSearch {
  copy: readonly string[];
  folder: string;
  /** From that folder. */
  files: readonly string[];
}

export interface CopiedSecret {
  path: string;
  /** Such as `API_KEY in .env`. Never the value. */
  origin: string;
}

export interface ExecOptions {
  /** Gets all that the command prints, as it comes and unmasked. */
  onOutput?: (chunk: Buffer, stream: "stdout" | "stderr") => void;
  /** Relative to the workspace. */
  cwd?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  env?: Record<string, string>;
}

export interface ExecResult {
  ok: boolean;
  exitCode: number | null;
  timedOut: boolean;
  cancelled: boolean;
  /** The end of stdout and stderr together, with secrets masked. */
  output: string;
  durationMs: number;
}
