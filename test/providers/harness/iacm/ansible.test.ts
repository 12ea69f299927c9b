// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import fc from "fast-check";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import { getIacmAnsibleInventory, getIacmAnsiblePlaybook } from "../../../../providers/harness/iacm";
import { rejection } from "../../../support/rejection";
import { PROJECT, SHOP, useShop, writesOf } from "../support";
import { INVENTORY, PLAYBOOK, variable } from "./support";

const ANSIBLE = "/iacm/api/orgs/acme/projects/shop/ansible";
const SERVERS = `${ANSIBLE}/inventory/servers`;
const port = { key: "port", value: "22", value_type: "string" };

const servers = { ...SHOP, identifier: "servers", name: "Servers", type: "manual" };
const withGroups = (groups: Record<string, string[]>) => ({
  ...servers,
  groups: Object.entries(groups).map(([identifier, hosts]) => ({ identifier, name: identifier.toUpperCase(), hosts })),
});
const site = { ...SHOP, identifier: "site", name: "Site", repositoryPath: "site.yml" };

describe("Ansible in Harness IaCM", () => {
  const context = useShop();
  const up = (args: object) => context.stack.up(INVENTORY, "inventory", args);
  const call = (definition, identifier: string) =>
    runLookup(
      definition,
      { endpoint: `${context.sandbox.url}/gateway`, accountId: "sandbox", platformApiKey: "sandbox-token" },
      { ...SHOP, identifier },
    );
  const byHand = (method: string, part: string, body: object) =>
    fetch(`${context.sandbox.url}/gateway${SERVERS}/${part}`, {
      method,
      headers: { "x-api-key": "sandbox-token" },
      body: JSON.stringify(body),
    });

  it("sends a playbook with its variables by key and its tags as JSON text, and reads it", async () => {
    const vars = [variable("port", "22")];
    expect(
      await writesOf(() =>
        context.stack.up(PLAYBOOK, "playbook", { ...site, tags: ["url:https://example.com"], vars }),
      ),
    ).to.deep.equal([
      {
        request: `POST ${ANSIBLE}/playbook`,
        body: {
          identifier: "site",
          name: "Site",
          repository_path: "site.yml",
          tags: '{"url":"https://example.com"}',
          vars: { port },
          env_vars: {},
        },
      },
    ]);
    expect(await call(getIacmAnsiblePlaybook, "site")).to.deep.include({
      id: "site",
      tags: ["url:https://example.com"],
      vars: [{ ...vars[0], fileName: "" }],
    });
  });

  it("sends an inventory whole, and then only the parts that change", async () => {
    const group = { identifier: "web", name: "WEB", hosts: ["a", "b"] };
    expect(await writesOf(() => up(withGroups({ web: ["a", "b"] })))).to.deep.equal([
      {
        request: `POST ${ANSIBLE}/inventory`,
        body: { identifier: "servers", name: "Servers", type: "manual", groups: [group] },
      },
    ]);
    expect(await writesOf(() => up({ ...withGroups({ web: ["a", "b"], db: ["c"] }), name: "Hosts" }))).to.deep.equal([
      { request: `POST ${SERVERS}/groups`, body: { identifier: "db", name: "DB" } },
      { request: `POST ${SERVERS}/hosts`, body: { host_address: "c", groups: ["db"] } },
      { request: `PUT ${SERVERS}`, body: { name: "Hosts", data: "" } },
    ]);
  });

  it("gets from any groups of hosts to any others", async () => {
    const layouts = fc.dictionary(fc.constantFrom("web", "db", "cache"), fc.subarray(["a", "b", "c"]));
    for (const layout of fc.sample(layouts, { seed: 1, numRuns: 25 })) {
      await up(withGroups(layout));
      const groups = (await call(getIacmAnsibleInventory, "servers")).groups as {
        identifier: string;
        hosts: string[];
      }[];
      expect(Object.fromEntries(groups.map(({ identifier, hosts }) => [identifier, hosts]))).to.deep.equal({
        ...layout,
      });
    }
  });

  it("keeps what no input can say through an update, and refuses a replacement that would lose it", async () => {
    await up(withGroups({ web: ["a"] }));
    await byHand("POST", "hosts", { host_address: "b", groups: ["web"], vars: [port] });
    await byHand("PUT", "vars", { vars: [], env_vars: [port] });
    const moved = { ...withGroups({ web: ["a"], db: ["b"] }), vars: [variable("user", "admin")] };
    await up(moved);
    const { message } = await rejection(up({ ...moved, identifier: "hosts" }));
    expect(message).to.include('would lose the variables of the host "b", its environment variables');
  });

  it("reads each block of an inventory as a list of one", async () => {
    const source = { identifier: "web", name: "web", connectorType: "workspace", connectorIdentifier: "network" };
    await up({
      ...servers,
      type: "dynamic",
      dynamicGroups: [{ ...source, configuration: { resourceType: "aws_instance" } }],
    });
    await context.need(INVENTORY, {
      ...servers,
      identifier: "found",
      type: "plugin",
      pluginOptions: { sourceType: "inline" },
    });
    expect((await call(getIacmAnsibleInventory, "servers")).dynamicGroups[0].configurations[0].resourceType).to.equal(
      "aws_instance",
    );
    expect((await call(getIacmAnsibleInventory, "found")).pluginOptions[0].sourceType).to.equal("inline");
  });

  it("keeps a project that has someone else's inventory or playbook", async () => {
    await context.stack.up(PROJECT, "project", { orgId: "acme", identifier: "ops" });
    await context.need(INVENTORY, { ...servers, projectId: "ops" });
    await context.need(PLAYBOOK, { ...site, projectId: "ops" });
    expect((await rejection(context.stack.destroy())).message).to.include(
      'Ansible inventory "servers", Ansible playbook "site"',
    );
  });
});
