import { devNull } from "node:os";
import { expect } from "chai";
import { useProject } from "./support/project";

const ISOLATED = { AWS_EC2_METADATA_DISABLED: "true", AWS_CONFIG_FILE: devNull, AWS_SHARED_CREDENTIALS_FILE: devNull };
const writesOf = (project) =>
  project.requests
    .splice(0)
    .map(({ operation }) => operation)
    .filter((name) => /^(Create|Update|Delete)/.test(name));

describe("AWS under the engine", function () {
  this.timeout(300_000);

  describe("an ECS cluster with tags", () => {
    const context = useProject();

    it("is made, has a tag changed in place after a refresh, and is destroyed", async () => {
      const { project } = context;
      Object.assign(project.env, ISOLATED);
      project.copyExample("aws-cluster");
      // This config is shared with @pulumi/aws, and the account's id is stored as a number.
      const shared = [
        "aws:region=eu-west-1",
        "aws:allowedAccountIds[0]=123456789012",
        "aws:defaultTags.tags.team=shop",
      ];
      const { output } = await project.succeed("up", "--config-path", ...shared.flatMap((pair) => ["--config", pair]));
      expect(output).to.include("arn:aws:ecs:eu-west-1:123456789012:cluster/shop").and.include("STANDARD");
      expect(writesOf(project)).to.deep.equal(["CreateResource", "CreateResource"]);

      const { steps } = await project.succeed("up", "--refresh", "--config", "costCenter=Sales");
      expect([steps, writesOf(project)]).to.deep.equal([{ cluster: "update" }, ["UpdateResource"]]);
      expect(JSON.parse(project.resource("cluster").outputs.properties).Tags).to.deep.include({
        Key: "CostCenter",
        Value: "Sales",
      });

      await project.succeed("destroy");
      expect(writesOf(project)).to.deep.equal(["DeleteResource", "DeleteResource"]);
    });
  });

  describe("an explicit provider", () => {
    const context = useProject();
    const program = (provider) => `
      const aws = require("pulumi-direct/aws");
      const app = new pulumi.ComponentResource("test:index:App", "app", {}, { providers: [${provider}] });
      const desiredState = pulumi.secret(JSON.stringify({ Name: "key", Type: "String", Value: "value-marker" }));
      const parameter = new aws.cloudcontrol.Resource("key", { typeName: "AWS::SSM::Parameter", desiredState }, { parent: app });
      exports.arn = pulumi.unsecret(parameter.properties.apply((text) => JSON.parse(text).Arn));`;

    it("is an error when it is @pulumi/aws's, and decides the account when it is ours", async () => {
      const { project } = context;
      Object.assign(project.env, ISOLATED);
      const refused = await project
        .program(program('new pulumi.ProviderResource("aws", "theirs", {})'))
        .fail("preview");
      expect(refused.output).to.include("is not pulumi-direct's aws Provider");
      expect(project.requests).to.deep.equal([]);

      const ours =
        'new aws.Provider("ours", { region: "eu-north-1", assumeRoles: [{ roleArn: "arn:aws:iam::210987654321:role/ci" }] })';
      expect((await project.program(program(ours)).succeed("up")).output).to.include(
        ":eu-north-1:210987654321:parameter/key",
      );
      expect(project.stateText()).not.to.include("value-marker");
    });
  });
});
