import type { EngineInterface } from "claude-code";
import {
  DECISIONS_FOLDER,
  DECISIONS_VERSION,
  type Decision,
  isDecisionFile,
  type LoggedDecision,
  newDecisionFile,
} from "./decisions.js";
import { discardFile } from "./discard-file.js";
import { laneHome } from "./lane-home.js";

/** The host cannot append, so each entry writes its file anew. A small file keeps that quick. */
const MAX_FILE_CHARS = 32_000;
const MAX_FILES = 1000;

/** No other process knows this file's name, so sessions need no lock. */
let file: { name: string; text: string } | undefined;
let writing = Promise.resolve();

/** Adds an entry to the log that `lane savings` reads. A log that cannot be written never disturbs the session. */
export function logDecision($: EngineInterface, decision: Decision): Promise<void> {
  writing = writing.then(() => append($, decision)).catch(() => {});
  return writing;
}

async function append($: EngineInterface, decision: Decision): Promise<void> {
  const [home, session] = await Promise.all([laneHome($), $.session.id()]);
  const folder = `${home}/${DECISIONS_FOLDER}`;
  const entry: LoggedDecision = { v: DECISIONS_VERSION, at: new Date().toISOString(), session, ...decision };
  const line = `${JSON.stringify(entry)}\n`;
  if (!file || file.text.length + line.length > MAX_FILE_CHARS) file = { name: newDecisionFile(entry.at), text: "" };
  file.text += line;
  await $.fs.write(`${folder}/${file.name}`, file.text);
  if (file.text === line) await discardOldest($, folder);
}

async function discardOldest($: EngineInterface, folder: string): Promise<void> {
  const files = (await $.fs.list(folder)).filter(({ name, size }) => isDecisionFile(name) && size > 0);
  const oldest = files.sort((a, b) => b.mtimeMs - a.mtimeMs).slice(MAX_FILES);
  await Promise.all(oldest.map(({ name }) => discardFile($, `${folder}/${name}`)));
}
