// Copied into a row's project: every entry point must give an ES module, by name, all that it gives `require`.
const assert = require("node:assert/strict");

async function main() {
  for (const subpath of Object.keys(require("pulumi-direct/package.json").exports)) {
    if (subpath.endsWith(".json")) continue;
    const name = `pulumi-direct${subpath.slice(1)}`;
    const [required, imported] = [Object.entries(require(name)), await import(name)];
    assert.notEqual(required.length, 0, `${name} exports nothing`);
    for (const [key, value] of required) assert.ok(value && imported[key] === value, `${name} lacks ${key}`);
  }
}

main();
