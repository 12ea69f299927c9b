// The expected requests are those of Harness's Go SDK and of its MCP server.
import { expect } from "chai";
import { withOperation } from "../../../../operation/context";
import { gitopsApplicationset } from "../../../../providers/harness/gitops";
import { specAsRead, specForWrite } from "../../../../providers/harness/gitops/applicationSet/wireForms";
import { rejection } from "../../../support/rejection";
import { useShop, writesOf } from "../support";
import { AGENT, APPLICATION_SET, IN_SHOP, REPO_URL, agent, applicationSet } from "./support";

const PATH =
  "/gitops/api/v1/applicationset?accountIdentifier=sandbox&routingId=sandbox&orgIdentifier=acme&projectIdentifier=shop&agentIdentifier=account.argo";

const bytes = (value: unknown) => ({ raw: Buffer.from(JSON.stringify(value)).toString("base64") });

/** A value for every input under a field. Each text is `digit`, which suits the numbers among them too. */
function whole(field, digit: string) {
  if (field.kind === "string") return digit;
  if (field.kind === "boolean") return field.default ?? digit === "1";
  if (field.kind === "map") return { key: `value ${digit}` };
  // The second of a pair of generators need not be whole too.
  if (field.kind === "list") return [whole(field.item, digit), ...(field.minItems === 2 ? [{ clusters: [{}] }] : [])];
  const inputs = Object.entries<{ readOnly?: boolean }>(field.fields).filter(([, child]) => !child.readOnly);
  return Object.fromEntries(inputs.map(([name, child]) => [name, whole(child, digit)]));
}

describe("A Harness GitOps application set", () => {
  const context = useShop();
  beforeEach(() => context.need(AGENT, agent()));
  const up = (args: object) => context.stack.up(APPLICATION_SET, "set", args);

  it("is sent as Harness expects it, and updated with its uid and the project that Harness chose", async () => {
    const template = {
      metadata: { name: "web-{{stage}}" },
      spec: { source: { repoURL: REPO_URL }, destination: { namespace: "shop" } },
    };
    const generators = [{ list: { elements: [bytes({ stage: "live" })] } }];
    expect(await writesOf(() => up(applicationSet()))).to.deep.equal([
      {
        request: `POST ${PATH}`,
        body: { applicationset: { metadata: { name: "web" }, spec: { template, generators } } },
      },
    ]);
    const steps = [{ maxUpdate: "2" }, { maxUpdate: "10%" }];
    const [{ request, body }] = await writesOf(() =>
      up(applicationSet({ strategy: { type: "RollingSync", rollingSyncs: [{ steps }] } })),
    );
    expect(request).to.equal(`PUT ${PATH}`);
    expect(body.applicationset.metadata.uid).to.equal(context.stack.outputs("set").id);
    expect(body.applicationset.spec.template.spec.project).to.equal("default");
    expect(body.applicationset.spec.strategy.rollingSync.steps).to.deep.equal([
      { maxUpdate: { type: "0", intVal: 2 } },
      { maxUpdate: { type: "1", strVal: "10%" } },
    ]);
  });

  it("writes, reads and changes every input of its spec, at every depth", async () => {
    for (const digit of ["1", "2"]) {
      const spec = whole(gitopsApplicationset.inputs.applicationset.fields.spec, digit);
      delete spec.template.spec.sources;
      const { outputs } = await up(applicationSet(spec));
      const read = await context.stack.get(APPLICATION_SET, `acme/shop/account.argo/${outputs.id}`);
      // A read leaves out a flag that is false.
      const text = (value) =>
        JSON.parse(JSON.stringify(value, (key, item) => (item === false || key === "enabled" ? undefined : item)));
      expect(text(read.applicationset.spec)).to.deep.equal(text(spec));
    }
  });

  it("sends a merge inside a matrix as plain JSON in bytes", async () => {
    const inner = [
      { lists: [{ elements: [{ stage: "live" }] }] },
      {
        pullRequests: [
          { requeueAfterSeconds: "60", template: { spec: { source: [{ helm: { valuesObject: { tier: "gold" } } }] } } },
        ],
      },
    ];
    const generators = [
      {
        matrices: [
          {
            generators: [{ clusters: [{ enabled: true }] }, { merges: [{ mergeKeys: ["stage"], generators: inner }] }],
          },
        ],
      },
    ];
    const [{ body }] = await writesOf(() => up(applicationSet({ generators })));
    const [clusters, { merge }] = body.applicationset.spec.generators[0].matrix.generators;
    expect(clusters).to.deep.equal({ clusters: {} });
    expect(JSON.parse(Buffer.from(merge.raw, "base64").toString())).to.deep.equal({
      mergeKeys: ["stage"],
      generators: [
        { list: { elements: [{ stage: "live" }] } },
        {
          pullRequest: {
            requeueAfterSeconds: 60,
            template: { spec: { source: { helm: { valuesObject: { tier: "gold" } } } } },
          },
        },
      ],
    });
  });

  it("keeps through an update what no input can say", async () => {
    const generators = [
      { list: { elements: [bytes({ replicas: 3, raw: "yes" })] } },
      { plugin: { configMapRef: { name: "stages" }, input: { parameters: { depth: bytes(2) } } } },
    ];
    const template = {
      metadata: { name: "web-{{stage}}" },
      spec: { source: { repoURL: REPO_URL }, destination: { namespace: "shop" } },
    };
    const reply = await fetch(`${context.sandbox.url}/gateway${PATH}`, {
      method: "POST",
      headers: { "x-api-key": "sandbox-token" },
      body: JSON.stringify({
        applicationset: { metadata: { name: "web" }, spec: { generators, template, templatePatch: "spec: {}" } },
      }),
    });
    const declared = { generators: [{ lists: [{ elements: [{ replicas: "3", raw: "yes" }] }] }, {}] };
    const importId = `acme/shop/account.argo/${((await reply.json()) as { identifier: string }).identifier}`;
    await context.stack.up(APPLICATION_SET, "set", applicationSet(declared), { import: importId });
    const [{ body }] = await writesOf(() => up(applicationSet({ ...declared, goTemplate: true })));
    expect(body.applicationset.spec).to.deep.include({ generators, templatePatch: "spec: {}" });
  });

  it("reads a reply in the form of a write too", () => {
    const spec = {
      generators: [
        { matrix: { generators: [{ list: { elements: [{ raw: "yes" }] } }, { merge: { mergeKeys: ["stage"] } }] } },
      ],
      strategy: { rollingSync: { steps: [{ maxUpdate: 0 }, { maxUpdate: "10%" }] } },
    };
    expect(specAsRead(specForWrite(spec))).to.deep.equal(spec);
    expect(specAsRead(spec)).to.deep.equal(spec);
  });

  it("is not replaced while that would delete what its applications deployed", async () => {
    await up(applicationSet());
    const { message } = await rejection(up(applicationSet({}, { name: "shop" })));
    expect(message).to.include("all that its applications deployed");
    const syncPolicy = { preserveResourcesOnDeletion: true };
    await up(applicationSet({ syncPolicy }));
    expect((await up(applicationSet({ syncPolicy }, { name: "shop" }))).step).to.equal("replace");
  });

  it("takes over one of the same name only with upsert", async () => {
    const { id } = await context.need(APPLICATION_SET, applicationSet());
    expect((await rejection(up(applicationSet()))).message).to.include(`already exists, with id ${id}`);
    expect((await up({ ...applicationSet({ goTemplate: true }), upsert: true })).outputs.id).to.equal(id);
  });

  it("refuses a cluster generator that is switched off, which would still deploy to every cluster", async () => {
    const { message } = await rejection(up(applicationSet({ generators: [{ clusters: [{ enabled: false }] }] })));
    expect(message).to.include("generators[0].clusters[0].enabled");
  });

  it("is looked for by its name, and no longer name is taken for it", async () => {
    await context.need(APPLICATION_SET, applicationSet({}, { name: "web2" }));
    const terms: unknown[] = [];
    const observe = ({ url, body }) => url.includes("/applicationsets") && terms.push(body.searchTerm);
    await withOperation({ observe }, () => up(applicationSet()));
    expect(terms).to.deep.equal(["web"]);
  });

  it("keeps its agent", async () => {
    await context.stack.up(AGENT, "agent", { ...agent("own"), orgId: IN_SHOP.orgId, projectId: IN_SHOP.projectId });
    await context.need(APPLICATION_SET, { ...applicationSet(), agentId: "own" });
    expect((await rejection(context.stack.destroy())).message).to.include('application set "web" in acme/shop');
  });
});
