import { expect } from "chai";
import { rejection } from "../../../support/rejection";
import { useOrganization, writesOf } from "../support";
import { needEndpoint, needPipeline, ON_GITHUB } from "./needs";

describe("azuredevops pipelines whose project is given by name", () => {
  const org = useOrganization();
  const projectName = async () => (await org.call("GET", `_apis/projects/${org.projectId}`)).name;

  it("makes a pipeline there, and keeps the name through a refresh", async () => {
    const buildDefinitionId = await needPipeline(org.need, org.projectId, "earlier");
    const buildCompletionTriggers = [{ buildDefinitionId, branchFilters: [{ includes: ["main"] }] }];
    const args = { projectId: await projectName(), name: "ci", repository: ON_GITHUB, buildCompletionTriggers };
    const [{ body }] = await writesOf(() => org.stack.up("azuredevops:BuildDefinition", "ci", args));
    expect(body.triggers[0].definition.project).to.deep.equal({ id: org.projectId });
    await org.stack.refresh("ci");
    expect(await org.stack.preview("azuredevops:BuildDefinition", "ci", args)).to.equal("same");
  });

  it("keeps a pipeline when the name gives way to the id or back, and replaces it in another project", async () => {
    const up = (projectId) => org.stack.up("azuredevops:BuildDefinition", "ci", { projectId, repository: ON_GITHUB });
    const { id, name } = (await up(await projectName())).outputs;
    for (const projectId of [org.projectId, await projectName()]) {
      expect((await up(projectId)).outputs).to.include({ id, name, projectId });
      expect((await up(projectId)).step).to.equal("same");
    }
    await org.need("azuredevops:Project", { name: "Other" });
    expect((await up("Other")).step).to.equal("replace");
  });

  for (const [type, more] of [
    ["PipelineAuthorization", {}],
    ["ResourceAuthorization", { authorized: true }],
  ] as const) {
    it(`keeps the grant of a ${type} when the name gives way to the id`, async () => {
      const resourceId = await needEndpoint(org.need, org.projectId, "service");
      for (const projectId of [await projectName(), org.projectId]) {
        await org.stack.up(`azuredevops:${type}`, "grant", { projectId, type: "endpoint", resourceId, ...more });
        const granted = await org.call(
          "GET",
          `${org.projectId}/_apis/pipelines/pipelinepermissions/endpoint/${resourceId}`,
        );
        expect(granted.allPipelines).to.include({ authorized: true });
      }
    });
  }

  it("asks for the id to authorize a repository, whose address holds it", async () => {
    const args = { projectId: "Shop", type: "repository", resourceId: "web" };
    const preview = org.stack.preview("azuredevops:PipelineAuthorization", "grant", args);
    expect((await rejection(preview)).message).to.include("projectId must be an id (a GUID)");
  });
});
