// Applies the waiting changesets. The plugin has every other package bundled inside it, which changesets cannot see,
// so whatever is released, the plugin is released with it.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";

if (readdirSync(".changeset").some((name) => name.endsWith(".md") && name !== "README.md")) {
  writeFileSync(
    ".changeset/bundled.md",
    '---\n"@lane-stack/plugin": patch\n---\n\nBundle the newest Lane Stack packages.\n',
  );
  execFileSync("changeset", ["version"], { stdio: "inherit" });
}
