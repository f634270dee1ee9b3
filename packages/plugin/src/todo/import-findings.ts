import { listNightFindings, readReport } from "@lane-stack/conveyor";
import { describeFinding } from "@lane-stack/gate";
import { InputError, openRepository, shorten } from "@lane-stack/host";
import { type CommandContext, type Report, terminalText } from "@lane-stack/host/cli";
import { BACKLOG_PATH } from "@lane-stack/host/layout";
import { addItems, itemId, type NewItem, toItemText } from "./backlog.js";
import { changeBacklog } from "./backlog-file.js";

const MAX_CHARS = 600;

/** `lane todo import`. An item's source line holds its first id, so one that was reworded or closed is still known. */
export async function run({ cwd, args: [slug], options }: CommandContext<{ night?: boolean }>): Promise<Report> {
  if (slug && options.night) throw new InputError("Name a run or give --night, not both.");
  const repository = await openRepository(cwd);
  const found = options.night ? await readNight(repository.root) : await readRunFindings(cwd, slug);
  const unique = [...new Map(found.map((item) => [itemId(item.text), item]))];
  const { added } = await changeBacklog(repository, (text) => {
    const fresh = unique.filter(([id]) => !text.includes(`(${id})`));
    const items = fresh.map(([, item]) => item);
    return { text: addItems(text, items), added: fresh.map(([id, item]) => ({ id, text: item.text })) };
  });
  const known = unique.length - added.length;
  const total = `Added ${added.length} to ${BACKLOG_PATH}${known > 0 ? `; ${known} there already` : ""}.`;
  return {
    ok: true,
    data: { added, known },
    text: [...added.map(({ id, text }) => `${id}  ${text}`), total].join("\n"),
  };
}

/** Of the work that has shipped or is about to. What a refused attempt got wrong is for its retry to mend. */
async function readRunFindings(cwd: string, slug: string | undefined): Promise<NewItem[]> {
  const report = await readReport({ cwd, run: slug });
  const passed = report.unshipped.filter(({ status }) => ["accepted", "merging", "in-pull-request"].includes(status));
  return [...report.shipped, ...passed].flatMap(({ id, findings, warnings }) => {
    const source = `run ${report.slug}, card ${id}`;
    return [
      ...findings.map((finding) => toItem(describeFinding(finding), `${source}, ${finding.reviewer}`)),
      ...warnings.map((warning) => toItem(warning.replace(/^[^\p{L}]+/u, ""), `${source}, its writer`)),
    ];
  });
}

async function readNight(root: string): Promise<NewItem[]> {
  return (await listNightFindings(root)).map((finding) => {
    const { foundAt, card } = finding;
    const fix = card ? `, with the card ${card.id} in the run ${card.run}` : "";
    return toItem(describeFinding(finding), `the night of ${foundAt.slice(0, 10)}${fix}`);
  });
}

function toItem(words: string, source: string): NewItem {
  const text = asText(words);
  return { kind: "finding", text, details: [`From ${asText(source)} (${itemId(text)})`] };
}

/** An agent's words stay on their line, and cannot become a tag, an image or a link where the file is rendered. */
function asText(words: string): string {
  return shorten(toItemText(terminalText(words)), MAX_CHARS).replace(/\\|<|\](?=[(:[])/g, "\\$&");
}
