// A delete's check, when one of its lists is answered unlike the others.
import { expect } from "chai";
import { withOperation } from "../../../operation/context";
import { TestStack } from "../../../testing";
import { rejection } from "../../support/rejection";
import * as fme from "./fme/support";
import { AGENT, CLUSTER, IN_SHOP, MAPPING, agent, cluster } from "./gitops/support";
import { PLAYBOOK } from "./iacm/support";
import { PROJECT, SHOP, useShop } from "./support";

const STRICT = { allowDataLoss: false };
const OPS = { orgId: "acme", projectId: "ops" };
const FME_NOT_FOUND = { code: 404, message: "Not found", details: "", transactionId: "t1" };

/** Runs `work` with this answer to each request whose path matches, and gives what it reported. */
async function answering(paths: RegExp, status: number, body: object, work: () => Promise<unknown>) {
  const lines: string[] = [];
  const reply = { status, headers: { "content-type": "application/json" }, bytes: Buffer.from(JSON.stringify(body)) };
  const intercept = async (request, send) => (paths.test(request.url.pathname) ? reply : send(request));
  await withOperation({ intercept, impatient: true, report: (line) => lines.push(line) }, work);
  return lines.join("\n");
}

describe("A list of Harness's", () => {
  const context = useShop();
  const upProject = (stack = context.stack) => stack.up(PROJECT, "subject", { orgId: "acme", identifier: "ops" });
  const destroy = (stack = context.stack) => stack.destroy("subject", STRICT);

  describe('that says "not found"', () => {
    it("hides nothing else of a project", async () => {
      await upProject();
      await context.need(PLAYBOOK, { ...OPS, identifier: "site", name: "Site", repositoryPath: "site.yml" });
      const { message } = await rejection(answering(/v2\/workspaces$/, 404, FME_NOT_FOUND, destroy));
      expect(message).to.include('Ansible playbook "site"');
    });

    it("hides nothing else of an agent", async () => {
      await context.stack.up(AGENT, "subject", agent());
      await context.need(CLUSTER, cluster());
      const { message } = await rejection(answering(/gpgkeys$/, 404, { code: 5, message: "no documents" }, destroy));
      expect(message).to.include('cluster "prod"');
    });

    it("of FME's workspaces drops no flag from state", async () => {
      await context.stack.up(fme.FLAG, "subject", { ...SHOP, trafficTypeId: "user", name: "beta" });
      for (const step of [() => context.stack.refresh("subject"), () => context.stack.destroy("subject")]) {
        const { message } = await rejection(answering(/v2\/workspaces$/, 404, FME_NOT_FOUND, step));
        expect(message).to.include("FME shows no workspace");
      }
    });
  });

  describe("that takes a permission or a route of its own", () => {
    it("does not keep a project from a key that may not view Ansible", async () => {
      await upProject();
      const warnings = await answering(/\/ansible\//, 403, { name: "ForbiddenError", message: "denied" }, destroy);
      expect(warnings).to.include("Ansible inventories");
      expect(await context.stack.get(PROJECT, "acme/ops")).to.equal(undefined);
    });

    it("does not keep a project on a server that has no Ansible", async () => {
      await upProject();
      await answering(/\/ansible\//, 404, { name: "fault", message: "404 page not found" }, destroy);
      expect(await context.stack.get(PROJECT, "acme/ops")).to.equal(undefined);
    });

    it("keeps a project when it fails in another way", async () => {
      await upProject();
      const { message } = await rejection(answering(/\/ansible\//, 400, { name: "fault", message: "no" }, destroy));
      expect(message).to.include("could not be checked");
    });

    it("counts FME's flags for a key that may not view its segments", async () => {
      const stack = new TestStack({ ...context.config, "harness:fmeAdminApiEndpoint": undefined });
      await upProject(stack);
      await stack.up(fme.FLAG, "flag", { ...OPS, trafficTypeId: "user", name: "beta" });
      const denied = () => answering(/segments\/ws/, 403, { code: 403, message: "Forbidden" }, () => destroy(stack));
      expect((await rejection(denied())).message).to.include('FME feature flag "beta"');
      await stack.destroy("flag");
      expect(await denied()).to.include("FME large segments");
      expect(await context.stack.get(PROJECT, "acme/ops")).to.equal(undefined);
    });

    it("does not keep a mapping or an agent from a key that may not view GnuPG keys or application sets", async () => {
      await context.stack.up(AGENT, "agent", agent());
      await context.stack.up(MAPPING, "mapping", { ...IN_SHOP, argoProjectName: "shop" });
      const denied = { code: 7, message: "permission denied" };
      const warnings = await answering(/(gpgkeys|applicationsets)$/, 403, denied, () => context.stack.destroy());
      expect(warnings).to.include("GnuPG keys").and.include("application sets");
      expect(context.stack.state.size).to.equal(0);
    });
  });
});
