import { execFileSync } from "node:child_process";
import { expect } from "chai";
import { ROOT, VENDORS } from "./support";

/** The files of each part of the package, and the heavy libraries that only it needs. */
const PARTS = {
  azuredevops: /\/dist\/(\w+\/)?azuredevops\b|\/node_modules\/@azure\//,
  harness: /\/dist\/(\w+\/)?harness\b/,
  cpln: /\/dist\/(\w+\/)?cpln\b/,
  openstack: /\/dist\/(\w+\/)?openstack\b/,
  aws: /\/dist\/(\w+\/)?aws\b|\/node_modules\/(@aws-sdk|@smithy)\//,
  sandbox: /\/dist\/sandbox\/|\/node_modules\/(hono|zod|graphql|commander|node-forge)\//,
  testing: /\/dist\/testing\//,
  nock: /\/node_modules\/nock\//,
  jiti: /\/node_modules\/jiti\//,
};

const A_TYPE = {
  azuredevops: "azuredevops:Project",
  harness: "harness/platform:Pipeline",
  cpln: "cpln:Gvc",
  openstack: "openstack/networking:Network",
  aws: "aws/cloudcontrol:Resource",
};

/** At exit, so that what a dynamic `import` loads counts too. */
function partsLoadedBy(code: string) {
  const report = 'process.on("exit", () => require("fs").writeFileSync(1, Object.keys(require.cache).join("\\n")))';
  const output = execFileSync(process.execPath, ["--eval", `${report}; ${code}`], { cwd: ROOT, encoding: "utf8" });
  const files = output.replaceAll("\\", "/");
  return Object.keys(PARTS).filter((part) => PARTS[part].test(files));
}

describe("what an import loads", () => {
  for (const vendor of VENDORS) {
    it(`is ${vendor} alone, for its entry point and for a provider of one of its types`, () => {
      expect(partsLoadedBy(`require("pulumi-direct/${vendor}")`)).to.deep.equal([vendor]);
      expect(partsLoadedBy(`require("pulumi-direct/runtime").providerFor("${A_TYPE[vendor]}")`)).to.deep.equal([
        vendor,
      ]);
    });
  }

  it("is no vendor, for the kit", () => {
    expect(partsLoadedBy('require("pulumi-direct")')).to.deep.equal([]);
  });

  it("includes the sandbox once it is started, and nock not until a fixture is used", () => {
    const parts = partsLoadedBy('require("pulumi-direct/testing").startSandbox().then((sandbox) => sandbox.close())');
    expect(parts).to.include.members(["testing", "sandbox"]).and.not.include("nock");
  });
});
