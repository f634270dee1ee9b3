/** For each family of programs, the files that tell it what to run and how strict to be. */
const SETTINGS: ReadonlyArray<readonly [programs: string, files: string]> = [
  [
    "npm npx pnpm yarn bun bunx turbo nx lerna",
    "package.json .npmrc .yarnrc* .pnpmfile.cjs pnpm-workspace.yaml bunfig.toml node_modules",
  ],
  ["turbo nx", "turbo.json nx.json project.json"],
  ["deno", "deno.json deno.jsonc"],
  ["vitest", "vitest.* vite.config.*"],
  ["jest", "jest.* package.json .babelrc* babel.config.*"],
  ["mocha", ".mocharc* mocha.opts package.json"],
  ["ava", "ava.config.* package.json"],
  ["playwright cypress karma", "playwright.config.* cypress.config.* karma.conf.*"],
  ["nyc c8", ".nycrc* .c8rc*"],
  ["tsc vue-tsc", "tsconfig*.json"],
  ["eslint", "eslint.config.* .eslintrc* .eslintignore"],
  [
    "biome oxlint prettier stylelint",
    "biome.json* .oxlintrc* .prettierrc* .prettierignore prettier.config.* .stylelintrc*",
  ],
  [
    "pytest unittest tox nox coverage",
    "pytest.ini .pytest.ini pytest.toml conftest.py tox.ini noxfile.py setup.cfg .coveragerc pyproject.toml",
  ],
  ["pytest unittest", "pytest.py unittest.py sitecustomize.py usercustomize.py"],
  [
    "ruff mypy flake8 pylint pyright",
    "ruff.toml .ruff.toml mypy.ini .flake8 .pylintrc pyrightconfig.json setup.cfg pyproject.toml",
  ],
  ["cargo", ".cargo/config* clippy.toml .config/nextest.toml"],
  ["ctest", "CTestCustom.cmake CMakePresets.json"],
  ["golangci-lint", ".golangci.*"],
  ["rspec rake rubocop", ".rspec Rakefile .rubocop.yml"],
  ["phpunit phpstan", "phpunit.xml* phpstan.neon*"],
  ["make", "Makefile makefile GNUmakefile *.mk"],
  ["just", "justfile Justfile"],
  ["task", "Taskfile.*"],
  ["mvn mvnw", "pom.xml .mvn/*.config"],
  ["gradle gradlew", "build.gradle* settings.gradle*"],
];

const SETTINGS_NAME =
  /^(?:\.([\w-]+?)(?:rc(?:\.\w+)?|ignore|\.(?:ya?ml|toml|json|ini|cfg))|([\w-]+)\.(?:conf(?:ig)?\.\w+|ini))$/;
const NO_TOOL = new Set(["git", "npm", "docker", "env"]);

const EVERY_SETTING = toPatterns(SETTINGS);

/** Patterns for the settings of these programs, or of all that are known. */
export function settingsPatterns(programs?: ReadonlySet<string>): readonly string[] {
  if (!programs) return EVERY_SETTING;
  return toPatterns(SETTINGS.filter(([family]) => family.split(" ").some((program) => programs.has(program))));
}

function toPatterns(settings: typeof SETTINGS): string[] {
  return settings.flatMap(([, files]) => files.split(" ")).map((file) => `**/${file}`);
}

/** Whether the file is named as most tools name their settings, after a word of a check: `.foorc`, `foo.config.js`. */
export function isNamedAfterProgram(path: string, programs?: ReadonlySet<string>): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const tool = SETTINGS_NAME.exec(name)?.slice(1).find(Boolean);
  return tool !== undefined && !NO_TOOL.has(tool) && (programs?.has(tool) ?? true);
}
