// `npm run demo [-- github]`
const [which] = process.argv.slice(2);

if (which === undefined) await (await import("./local.js")).localDemo();
else if (which === "github") await (await import("./github.js")).githubDemo();
else {
  console.error(`There is no demo "${which}". Run "npm run demo", or "npm run demo -- github".`);
  process.exitCode = 2;
}

export {};
