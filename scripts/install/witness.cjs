// Preloaded into every Node process of a row. It notes what really runs the program and the dynamic provider.
const { appendFileSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

const [, sdkFolder, role] = /^(.*@pulumi\/pulumi)\/cmd\/(run|dynamic-provider)\//.exec(process.argv[1]) ?? [];

function note(more) {
  const sdk = require(`${sdkFolder}/package.json`).version;
  const seen = { role, node: process.versions.node, sdk, sdkFolder, ...more };
  appendFileSync(process.env.WITNESS_LOG, `${JSON.stringify(seen)}\n`);
}

// The engine kills a provider, which so has no exit to wait for.
if (isMainThread && role === "dynamic-provider") note();
if (isMainThread && role === "run") {
  process.on("exit", () => {
    const compiler = Object.keys(require.cache).find((file) => file.endsWith("/typescript.js"));
    note({ typescript: require.cache[compiler]?.exports.version });
  });
}
