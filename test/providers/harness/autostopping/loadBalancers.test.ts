// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import * as harness from "../../../../providers/harness";
import { rejection } from "../../../support/rejection";
import { LW, useCostSandbox, writesOf } from "../costSupport";
import { awsProxy, onAws, rdsRule, typeOf } from "./support";

const BALANCERS = `${LW}/autostopping/loadbalancers`;
const edge = awsProxy("edge");
const plain = { ...onAws, name: "edge" };
const machine = { machine_type: "t2.medium", "api-key": edge.apiKey, allocate_static_ip: false };
const certificates = { certSecretId: "cert", keySecretId: "key" };
const gateway = { ...plain, resourceGroup: "shop", azureFuncRegion: "westus" };

describe("Harness AutoStopping load balancers", () => {
  const context = useCostSandbox();
  const up = (type: string, args: object, options = {}) => context.stack.up(typeOf(type), "subject", args, options);

  for (const [type, args, sort, metadata] of [
    [
      "AwsAlb",
      { ...plain, albArn: "arn:1", securityGroups: ["sg-1"] },
      { type: "aws" },
      { albArn: "arn:1", security_groups: ["sg-1"] },
    ],
    [
      "AwsProxy",
      { ...edge, certificates },
      { type: "aws", kind: "autostopping_proxy" },
      { ...machine, certificates: [{ cert_secret_id: "cert", key_secret_id: "key" }] },
    ],
    [
      "AzureGateway",
      { ...gateway, subnetId: "front", frontendIp: "ip", skuSize: "sku2" },
      { type: "azure", kind: "app_gateway" },
      { resource_group: "shop", func_region: "westus", subnet_id: "front", fe_ip_id: "ip", size: "sku2" },
    ],
    [
      "AzureProxy",
      { ...edge, resourceGroup: "shop", subnetId: "front", keypair: "ops" },
      { type: "azure", kind: "autostopping_proxy" },
      { ...machine, resource_group: "shop", subnet_id: "front", keypair: "ops" },
    ],
    [
      "GcpProxy",
      { ...edge, zone: "b", subnetId: "front" },
      { type: "gcp", kind: "autostopping_proxy" },
      { ...machine, zone: "b", subnet_name: "front" },
    ],
  ] as const) {
    it(`sends an ${type}, which its function then finds by the same arguments`, async () => {
      const place = { account_id: "sandbox", name: "edge", cloud_account_id: "aws", region: "us-east-1", vpc: "vpc-1" };
      expect(await writesOf(() => up(type, args))).to.deep.equal([
        { request: `POST ${BALANCERS}`, body: { ...place, ...sort, metadata } },
      ]);
      const { id } = context.stack.outputs("subject");
      expect(await context.call(harness[`get${type}`], args)).to.include({ id, identifier: id });
      expect((await rejection(context.call(harness[`get${type}`], { ...args, vpc: "other" }))).message).to.include(
        "vpc is not",
      );
    });
  }

  it("waits for a proxy's addresses", async () => {
    expect((await up("AwsProxy", edge)).outputs.publicIp).to.match(/^192\.0\.2\./);
  });

  it("keeps a proxy that failed to start in state, and then replaces it", async () => {
    const { message } = await rejection(up("AwsProxy", { ...edge, machineType: "unavailable" }));
    expect(message).to.include("the machine type is not available");
    const { id } = context.stack.outputs("subject");
    expect((await up("AwsProxy", edge)).step).to.equal("replace");
    expect(await context.stack.get(typeOf("AwsProxy"), id)).to.equal(undefined);
  });

  it("mends a gateway that failed to start by an update, and never by a replacement", async () => {
    let hasFailed = true;
    const stack = await context.stackBehind(({ method, url }) => {
      hasFailed &&= method !== "PUT";
      const id = /loadbalancers\/(ap-\d+)\?/.exec(url)?.[1];
      const place = { name: "edge", cloud_account_id: "aws", region: "us-east-1", vpc: "vpc-1" };
      const metadata = { error: "no such size", resource_group: "shop", subnet_id: "front", size: "huge" };
      const response = { id, ...place, type: "azure", kind: "app_gateway", status: "errored", metadata };
      return hasFailed && id ? [200, { success: true, response }] : undefined;
    });
    const upWith = (skuSize: string) =>
      stack.up(typeOf("AzureGateway"), "subject", { ...gateway, subnetId: "front", frontendIp: "ip", skuSize });
    expect((await rejection(upWith("huge"))).message).to.include("no such size");
    const { id } = stack.outputs("subject");
    expect((await upWith("sku2")).outputs).to.include({ id, skuSize: "sku2" });
  });

  it("deletes in the cloud only as the program last said", async () => {
    const { id } = (await up("AwsAlb", plain)).outputs;
    await up("AwsAlb", { ...plain, deleteCloudResourcesOnDestroy: false });
    expect(await writesOf(() => context.stack.destroy())).to.deep.equal([
      { request: `DELETE ${BALANCERS}`, body: { ids: [id], with_resources: false } },
    ]);
    await up("AwsAlb", plain);
    expect((await writesOf(() => context.stack.destroy()))[0].body.with_resources).to.equal(true);
  });

  it("is not deleted while another stack's rule routes through it", async () => {
    const { id } = (await up("AwsProxy", edge)).outputs;
    await context.make(typeOf("RuleRds"), { ...rdsRule("orders"), tcps: [{ proxyId: id }] });
    expect((await rejection(context.stack.destroy())).message).to.include('rule "orders"');
    expect(await context.stack.refresh("subject")).to.include({ id });
  });

  it("is not deleted when the list of its rules fails on a missing rule", async () => {
    const failure = { success: false, errors: ["Error finding service by id 1 : <nil>"] };
    const stack = await context.stackBehind(({ url }) => (url.includes("/rules?") ? [400, failure] : undefined));
    const { id } = (await stack.up(typeOf("AwsAlb"), "subject", plain)).outputs;
    expect((await rejection(stack.destroy())).message).to.include("Error finding service");
    expect(await stack.refresh("subject")).to.include({ id });
  });

  it("refuses a replacement whose delete would take the load balancer that both stand for", async () => {
    const existing = { ...plain, albArn: "arn:1" };
    await up("AwsAlb", existing);
    const moved = up("AwsAlb", { ...existing, vpc: "vpc-2" }, { allowDataLoss: true });
    expect((await rejection(moved)).message).to.include("the load balancer that albArn names");
  });

  it("needs a new gateway's subnet, and not that of one which exists", async () => {
    expect((await rejection(up("AzureGateway", gateway))).message).to.match(/subnetId.*unless appGatewayId/);
    expect((await up("AzureGateway", { ...gateway, vpc: "", appGatewayId: "/gateways/shop" })).step).to.equal("create");
  });
});
