// npm test, or with --slow the rest: `npm run test:slow`. CONTRIBUTING.md says what each runs.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

/** These run in both, the quick run with a sample of their cases. */
const LIFECYCLES = /^providers\/(?!openstack)\w+\/lifecycle\./;
const SLOW = [
  /^providers\/openstack\/lifecycle\./,
  /^engine\/(?!stored\.)/,
  /^(contract|bridged|growth)\//,
  /\/(lifecycleCheck|tarball|realSchemas)\./,
  // Each of these makes hundreds of objects, or every type of a vendor.
  /^providers\/.*\/(listing|loss|longLists|rosters|sharedListings|kinds)\./,
];

const isSlow = process.argv.includes("--slow");
const tests = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .map((file) => file.replaceAll("\\", "/"))
  .sort();
// The lifecycles are the longest, so they come first.
const files = [
  ...tests.filter((file) => LIFECYCLES.test(file)),
  ...tests.filter((file) => !LIFECYCLES.test(file) && SLOW.some((slow) => slow.test(file)) === isSlow),
].map((file) => `test/${file}`);
const mocha = require.resolve("mocha/bin/mocha.js");
const { status } = spawnSync(process.execPath, [mocha, "--parallel", "--jobs", "3", ...files], {
  stdio: "inherit",
  env: { ...process.env, QUICK: isSlow ? undefined : "1" },
});
process.exitCode = status ?? 1;
