import type { Policy } from "@lane-stack/gate";
import type { Repository } from "@lane-stack/host";
import { acquireWorkspace, type ExecResult, type UserConfig } from "@lane-stack/lane-dispatch";

/** Something that a workspace lacks, as the settings key that supplies it. `setup` is a command to add to that key. */
export interface Supply {
  key: "copy" | "expose" | "env" | "setup";
  value: string;
}

export interface Stage {
  repository: Repository;
  commit: string;
  policy: Policy;
  config: UserConfig;
  env: NodeJS.ProcessEnv;
}

export interface Trial {
  failure?: ExecResult & { command: string };
  /** The checks that changed tracked files. */
  rewriting: string[];
  /** With a failure: says that a copied file lacked a model's key, and how to allow it. */
  keyNotice?: string;
}

/** Runs `setup` and `checks` as a card would meet them, with these supplies added. The user's checkout is only read. */
export async function tryProject(
  { repository, commit, policy, config, env }: Stage,
  supplies: readonly Supply[],
  onStart: (command: string) => void = () => {},
): Promise<Trial> {
  const listed = (key: Supply["key"]): string[] => supplies.flatMap((each) => (each.key === key ? each.value : []));
  const workspace = await acquireWorkspace(repository, {
    env,
    config: {
      ...config,
      expose: [...config.expose, ...listed("expose")],
      env: [...config.env, ...listed("env")],
    },
  });
  try {
    const rewriting: string[] = [];
    const setup = [policy.setup ?? [], listed("setup")].flat().join("\n") || undefined;
    await workspace.checkout(commit);
    if (setup) onStart(setup);
    const prepared = await workspace.prepare({ setup, copy: [...policy.copy, ...listed("copy")], forChecks: true });
    const { keyNotice } = prepared;
    if (!prepared.ok) return { failure: { ...prepared.setup, command: setup ?? "" }, rewriting, keyNotice };

    const digestChanges = async (): Promise<string> => (await workspace.exec("git diff HEAD | cksum")).output;
    let changes = await digestChanges();
    for (const { command, cwd, timeoutSeconds } of policy.checks) {
      onStart(command);
      const result = await workspace.exec(command, { cwd, timeoutMs: timeoutSeconds * 1000 });
      if (!result.ok) return { failure: { ...result, command }, rewriting, keyNotice };
      const before = changes;
      changes = await digestChanges();
      if (changes !== before) rewriting.push(command);
    }
    return { rewriting };
  } finally {
    await workspace.release();
  }
}
