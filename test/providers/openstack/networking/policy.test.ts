// What Neutron's default policy hides from a member, or denies one (neutron/conf/policies).
import { expect } from "chai";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { scriptedCloud } from "../support/scripted";

/** A member's stack, in which `object` was made from `args`. */
async function stackWith(type: string, key: string, object: object, args: object, lists: object = {}) {
  const { config } = await scriptedCloud(({ url }) => {
    return [200, url.includes("?") ? { [`${key}s`]: [], ...lists } : { [key]: object }];
  });
  const stack = new TestStack(config);
  await stack.up(`openstack/networking:${type}`, "it", args);
  return { stack, preview: (next: object) => stack.preview(`openstack/networking:${type}`, "it", next) };
}

describe("for a login that is no administrator, openstack networking", () => {
  it("keeps a router whose `distributed` it may no longer see", async () => {
    const router: Record<string, unknown> = { id: "r1", name: "edge", status: "ACTIVE", distributed: true };
    const args = { name: "edge", distributed: true };
    const { stack, preview } = await stackWith("Router", "router", router, args);

    delete router.distributed;
    await stack.refresh("it");
    expect(await preview(args)).to.equal("same");
  });

  it("keeps a router whose address it could not ask for again", async () => {
    const info = { network_id: "n1", external_fixed_ips: [{ subnet_id: "s1", ip_address: "192.0.2.5" }] };
    const router = { id: "r1", name: "edge", status: "ACTIVE", external_gateway_info: info };
    const args = { name: "edge", externalNetworkId: "n1" };
    const { preview } = await stackWith("Router", "router", router, args);
    const moved = { ...args, availabilityZoneHints: ["east"] };

    expect((await rejection(preview(moved))).message).to.include("would lose its public address 192.0.2.5");
    const error = await rejection(preview({ ...moved, externalFixedIps: [{ ipAddress: "192.0.2.5" }] }));
    expect(error.message).to.include("only an administrator");
  });

  it("keeps a floating IP that would go first for an address that it cannot pick", async () => {
    const floatingip = { id: "f1", status: "ACTIVE", floating_ip_address: "192.0.2.5", port_id: "p1" };
    const args = { pool: "public", portId: "p1" };
    const networks = [{ id: "n1", name: "public" }];
    const { preview } = await stackWith("FloatingIp", "floatingip", floatingip, args, { networks });

    expect((await rejection(preview({ ...args, address: "192.0.2.6" }))).message).to.include("only an administrator");
  });

  it("does not take a port to be out of a group when another of its groups is hidden", async () => {
    const port = { id: "p1", security_groups: ["ours", "hidden"] };
    const refusal = { type: "SecurityGroupNotFound", message: "Security group hidden does not exist" };
    const { config } = await scriptedCloud(({ method }) =>
      method === "PUT" ? [404, { NeutronError: refusal }] : [200, { port }],
    );
    const stack = new TestStack(config);
    const args = { portId: "p1", securityGroupIds: ["ours"] };
    await stack.up("openstack/networking:PortSecGroupAssociate", "it", args, { import: "p1" });

    expect((await rejection(stack.destroy())).message).to.include(refusal.message);
    expect(stack.outputs("it").id).to.equal("p1");
  });
});

describe("for a project manager, openstack networking", () => {
  const TAGS_BEFORE_2024_2 = ["standard-attr-tag"];
  const TAGS_SINCE_2024_2 = ["standard-attr-tag", "tag-creation"];

  /** The preview of a replacement that keeps the address 192.0.2.5. */
  async function replace(type: "FloatingIp" | "Router", roles: string[], aliases: string[]) {
    const info = { network_id: "n1", external_fixed_ips: [{ subnet_id: "s1", ip_address: "192.0.2.5" }] };
    const { config, token } = await scriptedCloud(() => [
      200,
      {
        floatingip: { id: "f1", status: "ACTIVE", floating_ip_address: "192.0.2.5", floating_network_id: "n1" },
        floatingips: [],
        router: { id: "r1", name: "edge", status: "ACTIVE", external_gateway_info: info },
        routers: [],
        networks: [{ id: "n1", name: "public" }],
        extensions: aliases.map((alias) => ({ alias })),
      },
    ]);
    Object.assign(token, { roles: roles.map((name) => ({ id: name, name })) });
    const args =
      type === "Router"
        ? { name: "edge", externalNetworkId: "n1", externalFixedIps: [{ ipAddress: "192.0.2.5" }] }
        : { pool: "public", address: "192.0.2.5" };
    const stack = new TestStack(config);
    await stack.up(`openstack/networking:${type}`, "it", args);
    return stack.preview(`openstack/networking:${type}`, "it", { ...args, valueSpecs: { description: "new" } });
  }

  it("replaces a floating IP at its address on Neutron 2024.2", async () => {
    expect(await replace("FloatingIp", ["manager", "member"], TAGS_SINCE_2024_2)).to.equal("replace");
  });

  for (const [title, type, roles, aliases] of [
    ["a floating IP on an older Neutron", "FloatingIp", ["manager", "member"], TAGS_BEFORE_2024_2],
    ["a floating IP once the login is only a member", "FloatingIp", ["member"], TAGS_SINCE_2024_2],
    ["a router, whose address takes an administrator", "Router", ["manager", "member"], TAGS_SINCE_2024_2],
  ] as const) {
    it(`keeps ${title}`, async () => {
      expect((await rejection(replace(type, [...roles], aliases))).message).to.include("only an administrator");
    });
  }
});
