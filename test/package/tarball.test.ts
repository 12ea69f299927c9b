import fs from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect } from "chai";
import { pack } from "../../scripts/install/pack";
import { ROOT, manifest } from "./support";

const MEGABYTE = 1e6;
const IMPORT = /(?:\b(?:require|import)\(|^(?:import|export) .*\bfrom )"((?:@[\w.-]+\/)?\w[^"/]*)/gm;

describe("the tarball", () => {
  let folder, packed, files, built;
  before(() => {
    folder = fs.mkdtempSync(path.join(tmpdir(), "pulumi-direct-pack-"));
    packed = pack(folder);
    files = packed.files.map((file) => file.path);
    built = files
      .filter((file) => /^dist\/.*\.(js|ts)$/.test(file))
      .map((file) => fs.readFileSync(path.join(ROOT, file), "utf8"));
  });
  after(() => fs.rmSync(folder, { recursive: true, force: true }));

  it("holds the built scripts and types, and nothing stray", () => {
    const others = files.filter((file) => !/^dist\/.*\.(js|d\.ts)$/.test(file));
    const ofPlugins = ["azuredevops", "harness", "cpln", "openstack"].flatMap((vendor) => [
      `dist/schemas/${vendor}.json`,
      `plugins/${vendor}/pulumi-resource-${vendor}`,
      `plugins/${vendor}/pulumi-resource-${vendor}.cmd`,
    ]);
    expect(others).to.have.members(["package.json", "README.md", "LICENSE", ...ofPlugins]);
    expect(files.filter((file) => /^dist\/(test|scripts|bench|examples|fixtures)\//.test(file))).to.deep.equal([]);
    expect(files).to.include.members(Object.values(manifest.exports).map((file) => file.slice(2)));
  });

  it("holds the command, ready to run", () => {
    const command = manifest.bin["pulumi-direct"];
    expect(files).to.include(command);
    expect(fs.readFileSync(path.join(ROOT, command), "utf8")).to.match(/^#!\/usr\/bin\/env node\n/);
  });

  it("is small", () => {
    expect(packed.size).to.be.below(2.5 * MEGABYTE);
    expect(packed.unpackedSize).to.be.below(15 * MEGABYTE);
  });

  it("does not name the folder that it was built in", () => {
    expect(built.filter((text) => text.includes(`${ROOT}/node_modules`) || text.includes(`"${ROOT}/`))).to.have.length(
      0,
    );
  });

  it("declares every package that it imports, and no other", () => {
    const imported = new Set(built.flatMap((text) => [...text.matchAll(IMPORT)].map(([, name]) => name)));
    const packages = [...imported].filter((name) => !isBuiltin(name) && !name.startsWith("node:"));
    expect(packages).to.have.members(Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }));
  });
});
