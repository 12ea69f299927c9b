import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";

// Pulumi's mocks are global, so the program has a process of its own.
const PROGRAM = `
  const pulumi = require("@pulumi/pulumi");
  pulumi.runtime.setMocks({ newResource: ({ inputs }) => ({ id: "1", state: inputs }), call: () => ({}) }).then(() => {
    const azuredevops = require("pulumi-direct/azuredevops");
    Error.stackTraceLimit = 7;
    new azuredevops.Project("shop");
    const limits = [Error.stackTraceLimit];
    function declareNameless() { new azuredevops.Project(""); }
    try {
      declareNameless();
    } catch ({ stack }) {
      console.log(JSON.stringify({ limits: [...limits, Error.stackTraceLimit], stack }));
    }
  });`;

describe("declaring a resource", () => {
  it("leaves the program its stack traces, and gives one for a declaration that fails", async () => {
    const cwd = path.resolve(__dirname, "../../../..");
    const { limits, stack } = JSON.parse(
      (await promisify(execFile)(process.execPath, ["-e", PROGRAM], { cwd })).stdout,
    );
    expect(limits).to.deep.equal([7, 7]);
    expect(stack).to.include("Missing resource name").and.include("at declareNameless");
  });
});
