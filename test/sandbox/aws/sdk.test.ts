import { writeFileSync } from "node:fs";
import {
  CloudControl,
  Operation,
  OperationStatus,
  waitUntilResourceRequestSuccess,
} from "@aws-sdk/client-cloudcontrol";
import { CloudFormation } from "@aws-sdk/client-cloudformation";
import { expect } from "chai";
import { AwsClient } from "../../../clients/aws";
import { startSandbox } from "../../../testing";
import { DATABASE, described, operationOf, progress, scriptedAws, useAws } from "../../providers/aws/support";
import { rejection } from "../../support/rejection";
import { useScratch } from "../../support/scratch";
import { useIsolatedAws } from "../../clients/aws/support";

const TypeName = "Test::Shop::Database";

const options = (endpoint, { key = "sandbox-token", secret = "sandbox-token", region = "us-east-1" } = {}) => ({
  endpoint,
  region,
  maxAttempts: 1,
  credentials: { accessKeyId: key, secretAccessKey: secret },
});

describe("AWS's own client", () => {
  useIsolatedAws();

  describe("drives the sandbox", () => {
    const aws = useAws();
    const scratch = useScratch();
    let client: CloudControl;
    beforeEach(() => void (client = new CloudControl(options(aws.sandbox.url))));

    async function ended(started) {
      let event = (await started).ProgressEvent;
      while (event.OperationStatus.endsWith("IN_PROGRESS"))
        event = (await client.getResourceRequestStatus(event)).ProgressEvent;
      return event;
    }
    const start = (model, more = {}) =>
      client.createResource({ TypeName, DesiredState: JSON.stringify({ Name: "orders", ...model }), ...more });
    const patch = (...steps) =>
      client.updateResource({ TypeName, Identifier: "orders", PatchDocument: JSON.stringify(steps) });
    const read = async (Identifier = "orders", from = client) =>
      JSON.parse((await from.getResource({ TypeName, Identifier })).ResourceDescription.Properties);
    const nameOf = async (work) => (await rejection(work)).name;

    it("through a resource's life", async () => {
      const { ProgressEvent: first } = await start({ Zones: ["a", "b"], Password: "p" });
      expect(first).to.include({ Operation: "CREATE", OperationStatus: "IN_PROGRESS", Identifier: "orders" });
      expect(first.RetryAfter).to.be.instanceOf(Date);
      expect(await nameOf(read())).to.equal("ResourceNotFoundException");
      await waitUntilResourceRequestSuccess({ client, maxWaitTime: 30, minDelay: 0.01, maxDelay: 0.02 }, first);
      const Arn = "arn:aws:shop:us-east-1:123456789012:database/orders";
      expect(await read('{"Name":"orders"}')).to.deep.equal({
        Name: "orders",
        Arn,
        Engine: "postgres",
        Zones: ["b", "a"],
      });

      await ended(patch({ op: "add", path: "/Size", value: 2 }));
      expect((await read()).Size).to.equal(2);
      expect((await ended(start({}))).ErrorCode).to.equal("AlreadyExists");
      const remove = () => ended(client.deleteResource({ TypeName, Identifier: "orders" }));
      expect([(await remove()).OperationStatus, (await remove()).ErrorCode]).to.deep.equal(["SUCCESS", "NotFound"]);
    });

    it("which refuses what AWS refuses", async () => {
      expect(await nameOf(start({ Size: "big" }))).to.equal("ValidationException");
      expect(await nameOf(start({}, { ClientToken: "a_b" }))).to.equal("ValidationException");
      expect(await nameOf(start({}, { TypeName: "No::Such::Type" }))).to.equal("TypeNotFoundException");
      await ended(start({ Password: "p", Storage: { Kind: "ssd" } }));
      expect(await nameOf(patch())).to.equal("ValidationException");
      expect(await nameOf(patch({ op: "replace", path: "/Password", value: "q" }))).to.equal("ValidationException");
      expect(await nameOf(patch({ op: "add", path: "/Arn", value: "a" }))).to.equal("ValidationException");
      expect(await nameOf(patch({ op: "add", path: "/Storage", value: { Kind: "ssd", Iops: 1 } }))).to.equal(
        "NotUpdatableException",
      );
      expect(await nameOf(patch({ op: "remove", path: "/Storage" }))).to.equal("NotUpdatableException");
      expect(await nameOf(client.getResourceRequestStatus({ RequestToken: "none" }))).to.equal(
        "RequestTokenNotFoundException",
      );
      for (const ResourceRequestStatusFilter of [{ Operations: ["create"] }, { OperationStatuses: ["DONE"] }]) {
        expect(await nameOf(client.listResourceRequests({ ResourceRequestStatusFilter }))).to.equal(
          "ValidationException",
        );
      }
      const everything = { Operations: Object.values(Operation), OperationStatuses: Object.values(OperationStatus) };
      const listed = await client.listResourceRequests({ ResourceRequestStatusFilter: everything });
      expect(listed.ResourceRequestStatusSummaries).to.have.length(1);
      const unsupported = { TypeName: "Test::Shop::Receipt", Identifier: "a", PatchDocument: "[]" };
      expect(await nameOf(client.updateResource(unsupported))).to.equal("UnsupportedActionException");
    });

    it("which loses a write-only value that a patch leaves out", async () => {
      const type = { TypeName: "Test::Shop::Function" };
      const { Identifier } = await ended(client.createResource({ ...type, DesiredState: '{"Code":{}}' }));
      const PatchDocument = '[{"op":"add","path":"/Handler","value":"a"}]';
      expect((await rejection(client.updateResource({ ...type, Identifier, PatchDocument }))).message).to.include(
        "'Code'",
      );
    });

    it("which knows a client token again, and runs one operation on a resource at a time", async () => {
      const [first, again] = [await start({}, { ClientToken: "t" }), await start({}, { ClientToken: "t" })];
      expect(again.ProgressEvent.RequestToken).to.equal(first.ProgressEvent.RequestToken);
      expect(await nameOf(start({ Size: 1 }, { ClientToken: "t" }))).to.equal("ClientTokenConflictException");
      expect(await nameOf(start({}))).to.equal("ConcurrentOperationException");
      expect((await ended(client.cancelResourceRequest(first.ProgressEvent))).OperationStatus).to.equal(
        "CANCEL_COMPLETE",
      );
      expect(await nameOf(read())).to.equal("ResourceNotFoundException");
    });

    it("which pages its lists", async () => {
      for (const Name of ["a", "b", "c"]) await ended(start({ Name }));
      const first = await client.listResources({ TypeName, MaxResults: 2 });
      const second = await client.listResources({ TypeName, NextToken: first.NextToken });
      const ids = [first, second].map((page) => page.ResourceDescriptions.map(({ Identifier }) => Identifier));
      expect([ids, second.NextToken]).to.deep.equal([[["a", "b"], ["c"]], undefined]);
      const requests = async (Operations) =>
        (await client.listResourceRequests({ ResourceRequestStatusFilter: { Operations } }))
          .ResourceRequestStatusSummaries.length;
      expect([await requests(["CREATE"]), await requests(["DELETE"])]).to.deep.equal([3, 0]);
    });

    it("which checks signatures, and keeps accounts and regions apart", async () => {
      await ended(start({}));
      const as = (caller) => nameOf(read("orders", new CloudControl(options(aws.sandbox.url, caller))));
      expect(await as({ secret: "wrong" })).to.equal("InvalidSignatureException");
      expect(await as({ key: "AKIAEXAMPLE" })).to.equal("UnrecognizedClientException");
      expect(await as({ key: "sandbox-token-210987654321" })).to.equal("ResourceNotFoundException");
      expect(await as({ region: "eu-west-1" })).to.equal("ResourceNotFoundException");

      const alter = (next) => (args) => (
        (args.request.body = new TextDecoder().decode(args.request.body).replace("orders", "others")),
        next(args)
      );
      client.middlewareStack.add(alter, { step: "deserialize" });
      expect(await nameOf(read())).to.equal("InvalidSignatureException");
    });

    it("which describes types", async () => {
      const formation = new CloudFormation(options(aws.sandbox.url));
      expect(JSON.parse((await formation.describeType({ Type: "RESOURCE", TypeName })).Schema)).to.deep.equal(DATABASE);
      expect(await nameOf(formation.describeType({ Type: "RESOURCE", TypeName: "No::Such::Type" }))).to.equal(
        "TypeNotFoundException",
      );
    });

    it("which reads a schema however it is saved, and names a file that is none", async () => {
      const saved = JSON.stringify({ ...DATABASE, typeName: "AWS::ECS::Cluster" }, null, 2).replaceAll("\n", "\r\n");
      writeFileSync(scratch("a.json"), `\uFEFF${saved}`);
      const sandbox = await startSandbox({ schemas: scratch("") });
      const asked = new CloudFormation(options(sandbox.url)).describeType({
        Type: "RESOURCE",
        TypeName: "AWS::ECS::Cluster",
      });
      expect(JSON.parse((await asked.finally(() => sandbox.close())).Schema).properties).to.have.property("Engine");
      writeFileSync(scratch("b.json"), '{"typeName":"A::B::C","properties":{}}');
      expect((await rejection(startSandbox({ schemas: scratch("") }))).message).to.match(
        /b\.json is not .*primaryIdentifier/,
      );
    });
  });

  it("sends the same requests as this package", async () => {
    const { url, seen } = await scriptedAws({
      CreateResource: [progress("IN_PROGRESS")],
      GetResourceRequestStatus: [progress("SUCCESS", { Identifier: "a|b" })],
      GetResource: [described("a|b", {})],
      UpdateResource: [progress("SUCCESS")],
      DeleteResource: [progress("SUCCESS")],
    });
    const target = {
      typeName: TypeName,
      typeVersionId: "00000001",
      roleArn: "arn:aws:iam::123456789012:role/a",
      region: "eu-west-1",
    };
    const [DesiredState, PatchDocument, Identifier] = [
      '{"Note":"é \\"ü\\" 😀"}',
      '[{"op":"remove","path":"/Note"}]',
      "a|b",
    ];
    const endpoints = [{ cloudcontrolapi: url, cloudformation: url }];
    const client = new AwsClient({ accessKey: "sandbox-token", secretKey: "sandbox-token", endpoints });
    const api = await client.cloudControl(target);
    await api.create(DesiredState);
    await api.get(Identifier);
    await api.update(Identifier, PatchDocument);
    await api.delete(Identifier);
    await client.schemaOf(target);
    const ours = seen.splice(0);

    const sdk = new CloudControl(options(url, target));
    const type = { TypeName, TypeVersionId: target.typeVersionId, RoleArn: target.roleArn };
    await sdk.createResource({ ...type, DesiredState });
    await sdk.getResourceRequestStatus({ RequestToken: "request-1" });
    await sdk.getResource({ ...type, Identifier });
    await sdk.updateResource({ ...type, Identifier, PatchDocument });
    await sdk.deleteResource({ ...type, Identifier });
    await new CloudFormation(options(url, target)).describeType({
      Type: "RESOURCE",
      TypeName,
      VersionId: target.typeVersionId,
    });

    const essence = (request) => {
      const { method, url: path, headers, body } = request;
      const text = body.replace(/"ClientToken":"[-\da-f]{36}"/, '"ClientToken":"a UUID"');
      const scope = /^AWS4-HMAC-SHA256 Credential=sandbox-token\/\d{8}\/([^,]+)/.exec(headers.authorization)[1];
      return [
        operationOf(request),
        method,
        path,
        headers["content-type"],
        headers["x-amz-target"],
        scope,
        headers["x-amz-target"] ? JSON.parse(text) : text,
      ];
    };
    expect(ours).to.have.length(6);
    expect(ours.map(essence)).to.deep.equal(seen.map(essence));
  });
});
