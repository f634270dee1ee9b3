import { existsSync, realpathSync, rmSync } from "node:fs";
import {
  findProgram,
  homePath,
  InputError,
  laneHome,
  RefusalError,
  runProgram,
  sha256,
  writeAtomic,
} from "@lane-stack/host";
import { shellLine, shellWord } from "@lane-stack/host/shell";

interface Project {
  root: string;
  env: NodeJS.ProcessEnv;
}

/** Adds this repository's night shift to the user's crontab, or replaces its entry. Every other line stays. */
export async function scheduleNight({
  root,
  env,
  at,
  args,
}: Project & { at: string; args: readonly string[] }): Promise<string> {
  const [, hour, minute] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(at.trim()) ?? [];
  if (!hour) throw new InputError(`--at takes a time on the 24-hour clock, such as 03:00, not "${at}".`);
  const home = laneHome(env);
  const { script, marker } = entry({ root, env });
  const keys = homePath(env, "nightKeys");
  // The installed command outlives an upgrade. The one that is running may be a build that is about to be replaced.
  const installed = homePath(env, "bin", "lane");
  const lane = existsSync(installed) ? [installed] : ["node", realpathSync(process.argv[1] ?? "")];
  const log = script.replace(/\.sh$/, ".log");

  // Cron gives a job almost no environment, and reads % and line ends specially, so the details go in a script.
  writeAtomic(
    script,
    [
      "#!/bin/sh",
      `export PATH=${shellWord(env.PATH ?? "")} LANE_HOME=${shellWord(home)}`,
      // Without it, no notification would reach a Linux desktop.
      ...(env.DBUS_SESSION_BUS_ADDRESS
        ? [`export DBUS_SESSION_BUS_ADDRESS=${shellWord(env.DBUS_SESSION_BUS_ADDRESS)}`]
        : []),
      `if [ -f ${shellWord(keys)} ]; then set -a; . ${shellWord(keys)}; set +a; fi`,
      `exec >${shellWord(log)} 2>&1`,
      `cd ${shellWord(root)} && exec ${shellLine([...lane, "night", ...args])}`,
      "",
    ].join("\n"),
  );
  const line = `${Number(minute)} ${Number(hour)} * * * /bin/sh ${shellWord(script).replaceAll("%", "\\%")} ${marker}`;
  await writeCrontab(env, [...(await readCrontab(env)).filter((other) => !other.endsWith(marker)), line]);
  return [
    `The night shift runs in ${root} at ${at} each day that this machine is awake then. Its log is ${log}.`,
    `Cron does not see your shell's variables: put any key that a capacity needs in ${keys}, as NAME=value.`,
  ].join("\n");
}

export async function unscheduleNight(place: Project): Promise<string> {
  const { script, marker } = entry(place);
  const lines = await readCrontab(place.env);
  const others = lines.filter((line) => !line.endsWith(marker));
  if (others.length === lines.length) return `No night shift was scheduled for ${place.root}.`;
  await writeCrontab(place.env, others);
  rmSync(script, { force: true });
  return `Removed the night shift of ${place.root} from your crontab.`;
}

function entry({ root, env }: Project): { script: string; marker: string } {
  const id = sha256(root).slice(0, 12);
  return { script: homePath(env, "night", `${id}.sh`), marker: `# lane-night ${id}` };
}

async function readCrontab(env: NodeJS.ProcessEnv): Promise<string[]> {
  const listed = await runProgram("crontab", ["-l"], { env: { ...env, LC_ALL: "C" } });
  if (!listed.ok && !findProgram("crontab", env))
    throw new RefusalError(
      "There is no `crontab` on the PATH. Install cron, or have your own scheduler run `lane night`.",
    );
  // Any other failure must stop us: writing a table that was not read would erase the user's jobs.
  if (!listed.ok && !listed.stderr.includes("no crontab"))
    throw new RefusalError(`\`crontab -l\` failed, so nothing was changed: ${listed.stderr}`);
  return listed.stdout ? listed.stdout.split("\n") : [];
}

async function writeCrontab(env: NodeJS.ProcessEnv, lines: readonly string[]): Promise<void> {
  const input = lines.map((line) => `${line}\n`).join("");
  const written = await runProgram("crontab", ["-"], { env, input });
  if (!written.ok) throw new RefusalError(`\`crontab\` refused the new table: ${written.stderr}`);
}
