import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fitText, isInside, listFolder, paragraphs, readFrontMatter, userHome } from "@lane-stack/host";
import { PROJECT_FOLDER } from "@lane-stack/host/layout";
import { fenced } from "../task/brief.js";

/** The user's checkout, and the environment that says where their own skills and the plugin's are. */
export interface SkillPlaces {
  root: string;
  env: NodeJS.ProcessEnv;
}

const SKILL_FILE = "SKILL.md";
const PLUGIN_PREFIX = "lane-stack:";
const MAX_SKILLS_CHARS = 24_000;
const MAX_FILE_BYTES = 2 ** 20;

/** The path of each skill's text, by its name. The project's come first, then the user's, then the plugin's. */
export function listSkills({ root, env }: SkillPlaces): Map<string, string> {
  const home = userHome(env);
  const plugin = env.LANE_PLUGIN_DIR;
  const owners = [
    join(root, ".claude"),
    join(root, PROJECT_FOLDER),
    env.CLAUDE_CONFIG_DIR || join(home, ".claude"),
    join(home, PROJECT_FOLDER),
    ...(plugin ? [plugin] : []),
  ];
  const skills = new Map<string, string>();
  for (const owner of owners) {
    for (const folder of listFolder(join(owner, "skills"))) {
      const path = join(owner, "skills", folder, SKILL_FILE);
      const name = folder.toLowerCase();
      if (!existsSync(path)) continue;
      if (!skills.has(name)) skills.set(name, path);
      if (owner === plugin) skills.set(PLUGIN_PREFIX + name, path);
    }
  }
  return skills;
}

/** A skill may be named as it is called, as in `/design`. */
export function findSkill(skills: ReadonlyMap<string, string>, name: string): string | undefined {
  return skills.get(name.trim().replace(/^[/$]/, "").toLowerCase());
}

/** The sections of a brief that hold these skills. A Lane cannot see their folders, so the pages they name follow. */
export function describeSkills(names: readonly string[], places: SkillPlaces): string {
  if (names.length === 0) return "";
  const skills = listSkills(places);
  const found = new Map(names.flatMap((name) => findSkill(skills, name) ?? []).map((path) => [path, readPage(path)]));
  const pages = [...found].flatMap(([path, text]) => listNamedPages(path, text));
  const share = Math.floor(MAX_SKILLS_CHARS / Math.max(1, found.size));
  const show = (skill: string, path: string, text: string): string =>
    `## Skill: ${relative(dirname(dirname(skill)), path)}\n\n${fenced(text)}`;
  const sections = [...found].map(([path, text]) => show(path, path, fitText(text, share, "The rest is left out.")));
  let room = MAX_SKILLS_CHARS - sections.join("").length;
  for (const { skill, path } of pages) {
    const text = readPage(path);
    sections.push(show(skill, path, fitText(text, text.length <= room ? room : 0, "This page is left out.")));
    if (text.length <= room) room -= text.length;
  }
  return paragraphs(sections);
}

function listNamedPages(skill: string, text: string): Array<{ skill: string; path: string }> {
  const folder = dirname(skill);
  const paths = new Set((text.match(/(?<![\w.-])[\w.][\w./-]{0,200}\.md\b/g) ?? []).map((name) => join(folder, name)));
  return [...paths]
    .filter((path) => path !== skill && existsSync(path) && isInside(realpathSync(path), realpathSync(folder)))
    .map((path) => ({ skill, path }));
}

function readPage(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return "This page is left out: it is no file of 1 MB or less.";
  return readFrontMatter(readFileSync(path, "utf8")).body.trim();
}
