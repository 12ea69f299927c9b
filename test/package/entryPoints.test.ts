import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";
import ts from "typescript";

const ROOT = path.resolve(__dirname, "../..");
const node = async (script: string, ...flags: string[]) =>
  JSON.parse((await promisify(execFile)(process.execPath, [...flags, "-e", script], { cwd: ROOT })).stdout);

describe("the built package", () => {
  describe("in an editor", () => {
    const file = path.join(ROOT, "program.ts");
    const source = `
      import * as azuredevops from "pulumi-direct/azuredevops";
      import * as cpln from "pulumi-direct/cpln";
      const scope: azuredevops.types.input.BranchPolicyMinReviewersSettingsScope = { matchType: "DefaultBranch" };
      const policy = new azuredevops.BranchPolicyMinReviewers("p", { projectId: "p", settings: { reviewerCount: 2, scopes: [scope] } });
      export const blocks = policy.blocking;
      new azuredevops.Project("p", { descripton: "x" });
      new cpln.Gvc("g", { locations: "one" });`;
    const service = ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: undefined,
      getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.NodeNext, types: [] }),
      getScriptFileNames: () => [file],
      getScriptVersion: () => "1",
      getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(name === file ? source : ts.sys.readFile(name)),
      getDefaultLibFileName: ts.getDefaultLibFilePath,
    });
    const hover = (word: string) =>
      ts.displayPartsToString(service.getQuickInfoAtPosition(file, source.indexOf(word)).documentation);

    it("shows a field's description, nested and as an output", () => {
      expect(hover("reviewerCount")).to.match(/approvals/i);
      expect(hover("projectId")).to.include("A change replaces the resource.");
      expect(hover("blocking")).to.include("Default: `true`.");
    });

    it("marks a misspelt field and a wrong type, and nothing else", () => {
      const errors = service
        .getSemanticDiagnostics(file)
        .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
      expect(errors).to.have.length(2);
      expect(errors[0]).to.include("Did you mean to write 'description'?");
      expect(errors[1]).to.include("Type 'string' is not assignable");
    });
  });

  it("can be imported by name from an ES module", async () => {
    const script = `import { platform, Provider } from "pulumi-direct/harness"; console.log(JSON.stringify([platform.Project.name, Provider.name]))`;
    expect(await node(script, "--input-type=module")).to.deep.equal(["Project", "Provider"]);
  });

  it("leaves resources and functions to Pulumi's mocks in a unit test", async () => {
    const script = `
      const pulumi = require("@pulumi/pulumi");
      pulumi.runtime.setMocks({ newResource: ({ type, inputs }) => ({ id: type, state: inputs }), call: ({ token }) => ({ id: token }) }).then(async () => {
        const azuredevops = require("pulumi-direct/azuredevops");
        const { id } = await azuredevops.getProject({ name: "a" });
        new azuredevops.Project("p").id.apply((type) => console.log(JSON.stringify([id, type])));
      });`;
    expect(await node(script)).to.deep.equal([
      "azuredevops:index/getProject:getProject",
      "pulumi-nodejs:dynamic/azuredevops:Project",
    ]);
  });
});
