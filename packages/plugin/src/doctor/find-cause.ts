import { classifySettings, listSuspects } from "./suspects.js";
import { type Stage, type Supply, type Trial, tryProject } from "./try-project.js";

/** One lack can hide the next. */
const MAX_ROUNDS = 3;

interface Cause {
  /** The fewest with which the project passes, each shown to be needed. Unset if none that we know helps. */
  supplies?: Supply[];
  /** Set if none helped, and a trial lacked a model's key. */
  keyNotice?: string;
}

/** Tries the project again with what it may lack. */
export async function findCause(
  stage: Stage,
  first: Trial,
  onTry: (supplies: readonly Supply[]) => void,
): Promise<Cause> {
  const trials = new Map<string, Trial>();
  const attempt = async (supplies: readonly Supply[]): Promise<Trial> => {
    const name = supplies
      .map(({ key, value }) => `${key} ${value}`)
      .sort()
      .join("\n");
    if (!trials.has(name)) onTry(supplies);
    const trial = trials.get(name) ?? (await tryProject(stage, supplies));
    trials.set(name, trial);
    return trial;
  };
  const passes = async (supplies: readonly Supply[]): Promise<boolean> => !(await attempt(supplies)).failure;

  /** Halves `open` until only what is needed beside `kept` is left. All of both together is known to pass. */
  const narrow = async (kept: readonly Supply[], open: readonly Supply[]): Promise<Supply[]> => {
    if (open.length === 1) return [...open];
    const [likelier, others] = [open.slice(0, open.length >> 1), open.slice(open.length >> 1)];
    if (await passes([...kept, ...likelier])) return narrow(kept, likelier);
    const ofOthers = await narrow([...kept, ...likelier], others);
    if (await passes([...kept, ...ofOthers])) return ofOthers;
    return [...(await narrow([...kept, ...ofOthers], likelier)), ...ofOthers];
  };

  const search = async (mayTry: (supply: Supply) => boolean): Promise<Supply[] | undefined> => {
    const suspects: Supply[] = [];
    for (let round = 0, { failure } = first; failure && round < MAX_ROUNDS; round++) {
      const found = (await listSuspects(stage, `${failure.command}\n${failure.output}`)).filter(mayTry);
      const added = found.filter((one) => !suspects.some(({ key, value }) => key === one.key && value === one.value));
      if (added.length === 0) break;
      suspects.push(...added);
      failure = (await attempt(suspects)).failure;
      if (!failure) return narrow([], suspects);
    }
    // One suspect can undo another's help, as a build that fails does, or a second `.env` file.
    const likeliest = suspects.filter((one) => suspects.find(({ key }) => key === one.key) === one);
    for (const one of likeliest) if (await passes([one])) return [one];
    return undefined;
  };

  // `.env` leads to the user's own data, so it is not even tried while the settings for tests may do.
  const hasTestSettings = (await listSuspects(stage, "")).some((one) => classifySettings(one) === "tests");
  const forTests = hasTestSettings ? await search((one) => classifySettings(one) !== "development") : undefined;
  const supplies = forTests ?? (await search(() => true));
  if (supplies) return { supplies };
  return { keyNotice: [first, ...trials.values()].find((trial) => trial.keyNotice)?.keyNotice };
}
