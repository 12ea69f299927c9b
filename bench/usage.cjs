// Loaded into each Node process of a run. The engine kills a provider, so its usage is noted all along.
const { renameSync, writeFileSync } = require("node:fs");
const { setInterval } = require("node:timers");

const role = /cmd[\\/](dynamic-provider|run)\b/.exec(process.argv[1])?.[1];

function note() {
  const file = `${process.env.USAGE_FOLDER}/${role}-${process.pid}`;
  writeFileSync(`${file}.part`, JSON.stringify(process.resourceUsage()));
  renameSync(`${file}.part`, `${file}.json`);
}

if (role) {
  setInterval(note, 100).unref();
  process.on("exit", note);
}
