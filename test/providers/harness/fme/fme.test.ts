import { expect } from "chai";
import { writeProgram } from "../../../../cli/import/program";
import { withOperation, type Exchange } from "../../../../operation/context";
import { declarationOf } from "../../../../providers/core/listing/declarable";
import { walk } from "../../../../providers/core/listing/walk";
import * as harness from "../../../../providers/harness";
import { entryPoint } from "../../../../providers/hosts/dynamic/entryPoint";
import { catalogFor } from "../../../../providers/vendors";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { serve } from "../../../support/server";
import { PROJECT, SHOP, useShop } from "../support";
import { call, settingsOf } from "./calls";
import * as fme from "./support";
import { needId, ruleFor, serving } from "./support";

const STRICT = { allowDataLoss: false };

/** The writes that `work` sends, with `*` for each id that FME made. */
async function writesOf(work: () => Promise<unknown>) {
  const seen: Exchange[] = [];
  await withOperation({ observe: (exchange) => exchange.writes && seen.push(exchange) }, work);
  const masked = (text: string) => text.replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "*");
  return seen.map(({ method, url, body }) => [
    masked(`${method} ${url.split("/internal/api")[1]}`),
    body && JSON.parse(masked(JSON.stringify(body))),
  ]);
}

/** The message of a refusal, without the looks that let a list catch up. */
const refusal = async (work: () => Promise<unknown>) =>
  (await rejection(withOperation({ impatient: true }, work))).message;

describe("Harness FME", () => {
  const context = useShop();
  const up = (type: string, inputs: object) => context.stack.up(type, "subject", inputs);
  let inLive: typeof SHOP & { environmentId: string };
  let beta: typeof SHOP & { trafficTypeId: string; name: string };
  beforeEach(async () => {
    inLive = { ...SHOP, environmentId: await needId(context.need, fme.ENVIRONMENT, "live") };
    beta = { ...SHOP, trafficTypeId: await needId(context.need, fme.TRAFFIC_TYPE, "account"), name: "beta" };
  });

  describe("environments", () => {
    it("change their approval rules part by part, which leaves who may edit alone", async () => {
      const group = { id: "g-1", name: "Administrators", type: "group" };
      await up(fme.ENVIRONMENT, { ...SHOP, name: "Dev", changePermissions: { allowKills: true } });
      const changePermissions = { areApprovalsRequired: true, approvalSkippableBies: [group] };
      const [[request, patch]] = await writesOf(() => up(fme.ENVIRONMENT, { ...SHOP, name: "Dev", changePermissions }));
      expect(request).to.equal("PATCH /v2/environments/ws/*/*");
      expect(patch.map(({ op, path, value }) => [op, path, value])).to.deep.equal([
        ["replace", "/name", "Dev"],
        ["replace", "/production", false],
        ["replace", "/changePermissions/allowKills", false],
        ["replace", "/changePermissions/approvalSkippableBy", [group]],
        ["replace", "/changePermissions/areApprovalsRequired", true],
      ]);
    });

    it("lift only the approval rules that the program had set", async () => {
      const patchFor = async (changePermissions?: object) => {
        const [[, patch]] = await writesOf(() => up(fme.ENVIRONMENT, { ...SHOP, name: "Dev", changePermissions }));
        return Object.fromEntries(patch.slice(2).map(({ path, value }) => [path.split("/")[2], value]));
      };
      const closed = { allowKills: false, approvalSkippableBy: [] };
      await up(fme.ENVIRONMENT, { ...SHOP, name: "Dev" });
      expect(await patchFor({ allowKills: true })).to.deep.equal({ ...closed, allowKills: true });
      const restricted = { areApprovalsRequired: true, areApproversRestricted: true };
      expect(await patchFor(restricted)).to.deep.equal({ ...closed, ...restricted, approvers: [] });
      expect(await patchFor(undefined)).to.deep.equal({
        ...closed,
        areApprovalsRequired: false,
        areApproversRestricted: false,
        approvers: [],
      });
    });

    it("keep their keys when the delete is refused for what is defined in them", async () => {
      const { outputs } = await up(fme.ENVIRONMENT, { ...SHOP, name: "Dev" });
      await context.need(fme.FLAG, beta);
      await context.need(fme.DEFINITION, {
        ...SHOP,
        environmentId: outputs.id,
        flagName: "beta",
        definition: serving(),
      });
      const writes = await writesOf(async () =>
        expect(await refusal(() => context.stack.destroy("subject", STRICT))).to.include('feature flag "beta"'),
      );
      expect(writes).to.deep.equal([]);
    });

    it("say what to do about keys that state does not know", async () => {
      await context.stack.up(
        fme.ENVIRONMENT,
        "subject",
        { ...SHOP, name: "live" },
        { import: `acme/shop/${inLive.environmentId}` },
      );
      await up(fme.ENVIRONMENT, { ...SHOP, name: "live" });
      expect(await refusal(() => context.stack.destroy())).to.include("revoke them in its web app");
    });

    it("of another project are not written to", async () => {
      await context.need(PROJECT, { orgId: "acme", identifier: "web" });
      await context.need(fme.SEGMENT, beta);
      const elsewhere = { ...inLive, projectId: "web", segmentName: "beta" };
      expect(await refusal(() => up(fme.ASSOCIATION, elsewhere))).to.include("has no FME environment");
    });
  });

  it("keeps an SDK key out of the id, and revokes it by its value", async () => {
    let outputs;
    const inputs = { ...inLive, name: "Backend", apiKeyType: "server_side" };
    expect(await writesOf(async () => ({ outputs } = await up(fme.API_KEY, inputs)))).to.deep.equal([
      [
        "POST /v2/apiKeys",
        {
          name: "Backend",
          apiKeyType: "server_side",
          workspace: { type: "workspace", id: "*" },
          environments: [{ type: "environment", id: "*" }],
        },
      ],
    ]);
    expect(outputs.id).to.equal(outputs.keyId).and.not.include(outputs.apiKey);
    await context.stack.destroy();
    const { url, status } = context.requests.at(-1);
    expect([url, status]).to.deep.equal([`/fme/internal/api/v2/apiKeys/${outputs.apiKey}`, 200]);
  });

  it("gives a flag set an auto-name with no hyphen", async () => {
    const { outputs } = await context.stack.up(fme.FLAG_SET, "Front-End", SHOP);
    expect(outputs.name).to.match(/^front_end_[\da-f]{7}$/);
  });

  it("takes a traffic type's name for its id", async () => {
    for (const type of [fme.FLAG, fme.RULE_BASED_SEGMENT]) {
      const inputs = { ...beta, trafficTypeId: "user" };
      await context.stack.up(type, type, inputs);
      await context.stack.refresh(type);
      expect(await context.stack.preview(type, type, inputs)).to.equal("same");
    }
  });

  describe("flag definitions", () => {
    const defined = (definition: string) => ({ ...inLive, flagName: "beta", definition });
    beforeEach(() => context.need(fme.FLAG, beta));

    it("send no allocation that the program does not give", async () => {
      expect(await writesOf(() => up(fme.DEFINITION, defined(serving())))).to.deep.equal([
        ["POST /v2/splits/ws/*/beta/environments/*", JSON.parse(serving())],
      ]);
    });

    it("compare by what they serve", async () => {
      const treatments = (keys: string[]) => [{ name: "on", keys }, { name: "off" }];
      await up(fme.DEFINITION, defined(serving({ treatments: treatments(["a", "b"]) })));
      const preview = (text: string) => context.stack.preview(fme.DEFINITION, "subject", defined(text));
      const respelt = serving({ treatments: treatments(["b", "a"]), rules: [], title: "Tidy", killed: false });
      const saved = `\uFEFF${JSON.stringify(JSON.parse(respelt), null, 2).replaceAll("\n", "\r\n")}`;
      expect(await preview(saved)).to.equal("same");
      expect(await preview(serving({ treatments: treatments(["a"]) }))).to.equal("update");
      expect(await preview(serving({ treatments: treatments(["a", "b"]), trafficAllocation: 0 }))).to.equal("update");
    });

    it("leave the allocation and the flag sets alone when unset", async () => {
      const flagSets = [{ id: await needId(context.need, fme.FLAG_SET, "web"), type: "flag_set" }];
      await up(fme.DEFINITION, defined(serving({ trafficAllocation: 0, flagSets })));
      const [[, body]] = await writesOf(() => up(fme.DEFINITION, defined(serving({ defaultTreatment: "on" }))));
      expect(body).to.deep.include({
        defaultTreatment: "on",
        trafficAllocation: 0,
        flagSets: [{ id: "*", type: "flag_set" }],
      });
    });

    it("see a change to a key that the program has only now set", async () => {
      await up(fme.DEFINITION, defined(serving({ impressionsDisabled: true })));
      await up(fme.DEFINITION, defined(serving()));
      await context.stack.refresh("subject");
      const [[, body]] = await writesOf(() => up(fme.DEFINITION, defined(serving({ impressionsDisabled: false }))));
      expect(body).to.include({ impressionsDisabled: false });
    });

    it("drop a baseline whose treatment is gone, and give a delete its note", async () => {
      await up(fme.DEFINITION, defined(serving()));
      const renamed = {
        treatments: [{ name: "a" }, { name: "b" }],
        defaultTreatment: "a",
        defaultRule: [{ treatment: "a", size: 100 }],
      };
      const [[, body]] = await writesOf(() =>
        up(fme.DEFINITION, defined(JSON.stringify({ ...renamed, title: "A&B" }))),
      );
      expect(body).not.to.have.property("baselineTreatment");
      const [[request]] = await writesOf(() => context.stack.destroy());
      expect(request).to.equal("DELETE /v2/splits/ws/*/beta/environments/*?title=A%26B");
    });

    it("are checked at preview", async () => {
      const problems = {
        "{": "is not valid JSON",
        "[]": "must be a JSON object",
        '{"treatments":[]}': "must have defaultTreatment",
      };
      for (const [text, problem] of Object.entries(problems)) {
        expect(await refusal(() => context.stack.preview(fme.DEFINITION, "subject", defined(text)))).to.include(
          `definition ${problem}`,
        );
      }
    });

    it("warn of a key that is not sent", async () => {
      const lines: string[] = [];
      const preview = () => context.stack.preview(fme.DEFINITION, "subject", defined(serving({ killed: true })));
      await withOperation({ report: (line) => lines.push(line) }, preview);
      expect(lines.join()).to.include("killed");
    });
  });

  describe("segment keys", () => {
    const members = (keys: string[]) => ({ ...inLive, segmentName: "beta", keys });
    beforeEach(async () => {
      await context.need(fme.SEGMENT, beta);
      await context.stack.up(fme.ASSOCIATION, "association", { ...inLive, segmentName: "beta" });
    });

    it("are read from every page, and not overwritten unasked", async () => {
      const keys = Array.from({ length: 250 }, (_, index) => `key${index}`);
      const { id } = await context.need(fme.SEGMENT_KEYS, members(keys));
      expect((await context.stack.get(fme.SEGMENT_KEYS, id as string)).keys).to.have.members(keys);
      expect(await refusal(() => up(fme.SEGMENT_KEYS, members(["mine"])))).to.include("already exists");
    });

    it("that others added outlast the resource, and keep the segment active", async () => {
      await up(fme.SEGMENT_KEYS, members(["mine"]));
      const unaware = context.stack.state.get("subject");
      await up(fme.SEGMENT_KEYS, members(["mine", "theirs"]));
      context.stack.state.set("subject", unaware);
      expect(await writesOf(() => context.stack.destroy("subject"))).to.deep.equal([
        ["PUT /v2/segments/*/beta/removeKeys", { keys: ["mine"] }],
      ]);
      expect(await refusal(() => context.stack.destroy("association", STRICT))).to.include("the segment's keys");
      await context.stack.destroy("association", { allowDataLoss: true });
      expect(await context.stack.get(fme.ASSOCIATION, unaware.id)).to.equal(undefined);
    });
  });

  it("defines a rule-based segment after it enables it", async () => {
    await context.need(fme.RULE_BASED_SEGMENT, beta);
    const definitionJson = JSON.stringify({ rules: [ruleFor("gold")], comment: "Gold" });
    expect(
      await writesOf(() => up(fme.RULE_BASED_ASSOCIATION, { ...inLive, segmentName: "beta", definitionJson })),
    ).to.deep.equal([
      ["POST /v2/rule-based-segments/*/beta", undefined],
      [
        "PUT /v2/rule-based-segments/ws/*/beta/environments/*",
        { ...JSON.parse(definitionJson), excludedKeys: [], excludedSegments: [] },
      ],
    ]);
  });

  describe("refuses to delete", () => {
    const kept = () => refusal(() => context.stack.destroy("subject", STRICT));

    it("a flag or a segment that an environment defines", async () => {
      const kinds = [
        [fme.FLAG, fme.DEFINITION, { flagName: "beta", definition: serving() }],
        [fme.SEGMENT, fme.ASSOCIATION, { segmentName: "beta" }],
        [fme.LARGE_SEGMENT, fme.LARGE_ASSOCIATION, { segmentName: "beta" }],
        [fme.RULE_BASED_SEGMENT, fme.RULE_BASED_ASSOCIATION, { segmentName: "beta", definitionJson: "{}" }],
      ] as const;
      for (const [type, definitionType, definition] of kinds) {
        await up(type, beta);
        await context.need(definitionType, { ...inLive, ...definition });
        expect(await kept()).to.include('its definition in environment "live"');
        context.stack.state.clear();
      }
    });

    it("a flag set that has flags", async () => {
      const { outputs } = await up(fme.FLAG_SET, { ...SHOP, name: "web" });
      await context.need(fme.FLAG, beta);
      const definition = serving({ flagSets: [{ id: outputs.id, type: "flag_set" }] });
      await context.need(fme.DEFINITION, { ...inLive, flagName: "beta", definition });
      expect(await kept()).to.include('feature flag "beta" in environment "live"');
    });

    it("a traffic type that has attributes or segments", async () => {
      const { id: trafficTypeId } = (await up(fme.TRAFFIC_TYPE, { ...SHOP, name: "device" })).outputs;
      await context.need(fme.ATTRIBUTE, {
        ...SHOP,
        trafficTypeId,
        identifier: "os",
        displayName: "OS",
        dataType: "string",
      });
      await context.need(fme.SEGMENT, { ...beta, trafficTypeId });
      await context.need(fme.FLAG, beta);
      expect(await kept()).to.include('delete FME segment "beta", attribute "os",');
    });

    it("a project that has flags, in any of the sandbox's accounts", async () => {
      const config = {
        ...context.config,
        "harness:accountId": "a1",
        "harness:fmeAdminApiEndpoint": `${context.sandbox.url}/fme/accounts/a1`,
      };
      const [owner, other] = [new TestStack(config), new TestStack(config)];
      await owner.up(PROJECT, "web", { orgId: "default", identifier: "web" });
      await other.up(fme.FLAG, "flag", { orgId: "default", projectId: "web", trafficTypeId: "user", name: "beta" });
      expect(await refusal(() => owner.destroy("web", STRICT))).to.include('FME feature flag "beta"');
      await owner.destroy("web", { allowDataLoss: true });
      expect(await other.refresh("flag")).to.equal(undefined);
    });
  });

  describe("at a host of its own", () => {
    it("gets the key, and drops nothing when it hides a project's workspace", async () => {
      await up(fme.FLAG, beta);
      const { url, seen } = await serve(() => [200, { objects: [], offset: 0, limit: 50, totalCount: 0 }]);
      const moved = new TestStack({ ...context.config, "harness:fmeAdminApiEndpoint": url });
      moved.state.set("subject", context.stack.state.get("subject"));
      expect(await refusal(() => moved.refresh("subject"))).to.include(
        "FME shows no workspace for the project acme/shop",
      );
      expect(seen[0].url).to.include("/internal/api/v2/workspaces?organizationIdentifier=acme&projectIdentifier=shop");
      expect(seen[0].headers["x-api-key"]).to.equal("sandbox-token");
    });

    it("stops a project's delete by a refusal only if the settings name it", async () => {
      const intercept = async (request, send) =>
        request.url.pathname.startsWith("/fme/")
          ? { status: 403, headers: {}, bytes: Buffer.from("{}") }
          : send(request);
      const destroy = async (fmeAdminApiEndpoint: unknown, identifier: string) => {
        const stack = new TestStack({ ...context.config, "harness:fmeAdminApiEndpoint": fmeAdminApiEndpoint });
        await stack.up(PROJECT, "web", { orgId: "acme", identifier });
        await withOperation({ intercept, report: () => undefined }, () => stack.destroy("web", STRICT));
      };
      expect(await refusal(() => destroy(`${context.sandbox.url}/fme`, "kept"))).to.include("could not be checked");
      await destroy(undefined, "deleted");
      expect(await context.stack.get(PROJECT, "acme/deleted")).to.equal(undefined);
    });

    it("is by default at /fme beside the gateway", async () => {
      const config = { ...context.config, "harness:fmeAdminApiEndpoint": undefined };
      expect(await call({ config }, "fme.getTrafficType", { ...SHOP, name: "account" })).to.include({
        id: beta.trafficTypeId,
      });
    });
  });

  it("is imported under the bridged package's lower-case modules, with references between its objects", async () => {
    await context.need(fme.FLAG, beta);
    await context.need(fme.DEFINITION, { ...inLive, flagName: "beta", definition: serving() });
    const catalog = catalogFor("harness");
    const types = catalog.resources.filter(({ type }) => type.startsWith("harness/fme"));
    const { found, skipped } = await walk(catalog, settingsOf(context.config), { types });
    const adopted = new Map(found.filter(({ builtIn }) => !builtIn).map((one) => [one, declarationOf(one)]));
    const text = [...writeProgram("harness", found, adopted).files.values()].join("\n");
    expect(skipped).to.deep.equal([]);
    expect(text).to.match(/new harness\.fmefeatureflag\.Definition\([^;]*environmentId: \w+\.id/);
    expect(text).not.to.include('name: "user"');
    expect(entryPoint(harness)).to.have.nested.property("fmefeatureflag.Definition");
  });

  it("finds each kind of object by its name", async () => {
    const get = (name: string, args: object) => call(context, `fme.${name}`, args);
    const [flagSet, large] = [
      await context.need(fme.FLAG_SET, { ...SHOP, name: "web", description: "Web" }),
      await context.need(fme.LARGE_SEGMENT, { ...beta, description: "Early" }),
    ];
    const { environmentId } = inLive;
    expect(await get("getEnvironment", { ...SHOP, name: "live" })).to.include({
      id: environmentId,
      environmentId,
      production: false,
    });
    expect(await get("getFlagSet", { ...SHOP, name: "web" })).to.include({ flagSetId: flagSet.id, description: "Web" });
    expect(await get("getLargeSegment", { ...SHOP, name: "beta" })).to.include({
      ...beta,
      id: large.largeSegmentId,
      description: "Early",
    });
    expect(await get("getTrafficType", { ...SHOP, name: "user" })).to.include({ displayAttributeId: "name" });
    expect(await refusal(() => get("getEnvironment", { ...SHOP, name: "other" }))).to.include("nothing matches");

    const workspace = await get("getWorkspace", SHOP);
    expect(workspace).to.include({
      ...SHOP,
      workspaceId: workspace.id,
      type: "workspace",
      requiresTitleAndComments: false,
    });
    expect(await get("workspace", { name: workspace.name })).to.deep.equal(workspace);
    for (const args of [{}, { orgId: "acme" }, { ...SHOP, name: "shop" }]) {
      expect(await refusal(() => get("getWorkspace", args))).to.include("either name, or both");
    }
  });
});
