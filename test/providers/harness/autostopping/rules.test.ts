// The expected requests are those of Harness's Go SDK, as its Terraform provider calls it.
import { expect } from "chai";
import * as harness from "../../../../providers/harness";
import { rejection } from "../../../support/rejection";
import type { Answer } from "../../../support/server";
import { LW, useCostSandbox, writesOf } from "../costSupport";
import { rdsRule, typeOf } from "./support";

const RULES = `${LW}/autostopping/v2/rules`;
const base = { name: "shop", cloudConnectorId: "aws" };
const vm = { ...base, filter: { vmIds: ["i-1"] } };
const k8s = { ...base, k8sConnectorId: "cluster", k8sNamespace: "default", ruleYaml: "spec:\n  port: 80\n" };
const ecs = { ...base, container: { cluster: "main", service: "cart", region: "us-east-1", taskCount: 3 } };
const group = { id: "asg-1", name: "workers", desired: 2, min: 1, max: 4 };
const scaleGroup = { ...base, scaleGroup: { ...group, onDemand: 1, zone: "b" } };

describe("Harness AutoStopping rules", () => {
  const context = useCostSandbox();
  const { make, call } = context;
  const up = (args: object) => context.stack.up(typeOf("RuleVm"), "subject", { ...vm, ...args });
  const serviceSentBy = async (work: () => Promise<unknown>) => (await writesOf(work))[0].body.service;

  it("sends a rule for machines, with its health check beside the routing", async () => {
    const { id } = await make(typeOf("RuleRds"), rdsRule("orders"));
    const routings = [{ sourceProtocol: "https", targetProtocol: "http", sourcePort: 443, targetPort: 80, path: "/a" }];
    const args = {
      useSpot: true,
      depends: [{ ruleId: Number(id) }],
      filter: { tags: [{ key: "team", value: "web" }] },
      https: [{ proxyId: "ap-1", routings, healths: [{ protocol: "http", port: 80, statusCodeFrom: 200 }] }],
      tcps: [{ proxyId: "ap-2", proxyCloudConnectorId: "network", sshes: [{ connectOn: 2222 }], rdps: [{}] }],
    };
    const port = { protocol: "https", target_protocol: "http", port: 443, target_port: 80 };
    const service = {
      name: "shop",
      account_identifier: "sandbox",
      cloud_account_id: "aws",
      kind: "instance",
      fulfilment: "spot",
      idle_time_mins: 15,
      opts: { dry_run: false },
      health_check: { protocol: "http", port: 80, status_code_from: 200 },
      routing: {
        instance: { filter: { tags: { team: "web" } } },
        http: { proxy: { id: "ap-1" }, ports: [{ ...port, routing_rules: [{ path_match: "/a" }] }] },
        tcp: {
          proxy: { id: "ap-2", cloud_account_id: "network" },
          ssh_conf: { source: 2222, target: 22 },
          rdp_conf: { target: 3389 },
        },
      },
    };
    expect(await writesOf(() => up(args))).to.deep.equal([
      { request: `POST ${RULES}`, body: { service, deps: [{ dep_id: Number(id), delay_secs: 5 }] } },
    ]);
  });

  for (const [type, args, kind, fulfilment, routing] of [
    [
      "RuleEcs",
      ecs,
      "containers",
      "ondemand",
      { container_svc: { cluster: "main", service: "cart", region: "us-east-1", task_count: 3 } },
    ],
    ["RuleRds", rdsRule("shop"), "database", "ondemand", { database: { id: "shop", region: "us-east-1" } }],
    [
      "RuleScaleGroup",
      scaleGroup,
      "clusters",
      "ondemand",
      { instance: { scale_group: { ...group, on_demand: 1, availability_zones: ["b"] } } },
    ],
    [
      "RuleK8s",
      k8s,
      "k8s",
      "kubernetes",
      { k8s: { RuleJson: '{"spec":{"port":80}}', ConnectorID: "cluster", Namespace: "default" } },
    ],
  ] as const) {
    it(`sends a ${type}, which its function then finds`, async () => {
      expect(await serviceSentBy(() => make(typeOf(type), args))).to.deep.include({ kind, fulfilment, routing });
      expect(await call(harness[`get${type}`], { name: "shop" })).to.include({
        ...base,
        identifier: "1",
        idleTimeMins: 15,
      });
    });
  }

  it("keeps the ports that Harness chose through an update, and gives them as connect", async () => {
    const tcps = [{ proxyId: "ap-1", sshes: [{}], forwardRules: [{ port: 5432 }] }];
    const { connect } = (await up({ tcps })).outputs;
    expect(connect).to.have.keys("ssh", "5432");
    expect((await serviceSentBy(() => up({ tcps, idleTimeMins: 5 }))).routing.tcp).to.deep.include({
      ssh_conf: { source: connect.ssh, target: 22 },
      custom_ports: [{ source: connect[5432], target: 5432 }],
    });
  });

  it("keeps what was set in Harness and has no input", async () => {
    const { id } = (await up({})).outputs;
    const { service } = (await context.byHand("GET", `${RULES}/${id}`)).response;
    await context.byHand("PUT", `${RULES}/${id}`, {
      service: { ...service, disabled: true, opts: { hide_progress_page: true } },
    });
    const sent = await serviceSentBy(() => up({ dryRun: true }));
    expect(sent).to.deep.include({ disabled: true, opts: { hide_progress_page: true, dry_run: true } });
  });

  it("ends a dry run that was started in Harness only once a preview shows that", async () => {
    const { id } = (await up({})).outputs;
    const { service } = (await context.byHand("GET", `${RULES}/${id}`)).response;
    await context.byHand("PUT", `${RULES}/${id}`, { service: { ...service, opts: { dry_run: true } } });
    await up({ idleTimeMins: 5 });
    expect(await context.stack.refresh("subject")).to.include({ idleTimeMins: 5, dryRun: true });
    await up({ idleTimeMins: 5 });
    expect(await context.stack.refresh("subject")).to.include({ dryRun: false });
  });

  it("moves a proxy that names no connector along with the rule's, and keeps one that is named", async () => {
    const routing = { https: [{ proxyId: "ap-1" }], tcps: [{ proxyId: "ap-1", proxyCloudConnectorId: "aws" }] };
    await up(routing);
    const { http, tcp } = (await serviceSentBy(() => up({ ...routing, cloudConnectorId: "other" }))).routing;
    expect([http.proxy, tcp.proxy]).to.deep.equal([{ id: "ap-1" }, { id: "ap-1", cloud_account_id: "aws" }]);
  });

  it("takes a manifest with another layout, line ends or a byte-order mark for the same", async () => {
    const ruleYaml = "spec:\n  port: 80\n  ratio: 1.10\n  on: '8'\n";
    await context.stack.up(typeOf("RuleK8s"), "subject", { ...k8s, ruleYaml });
    await context.stack.refresh("subject");
    const preview = (text: string) => context.stack.preview(typeOf("RuleK8s"), "subject", { ...k8s, ruleYaml: text });
    expect(await preview(ruleYaml)).to.equal("same");
    expect(await preview('\uFEFFspec:\r\n  { on: "8", ratio: 1.1, port: 80 }\r\n')).to.equal("same");
    expect(await preview(ruleYaml.replace("'8'", "8"))).to.equal("update");
    expect((await rejection(preview("a: 1\n---\nb: 2"))).message).to.match(/ruleYaml.*one mapping/);
  });

  it("refuses a filter that names no machines, and a second HTTP block", async () => {
    expect((await rejection(up({ filter: { regions: ["us-east-1"] } }))).message).to.match(/filter.*vmIds or tags/);
    expect((await rejection(up({ https: [{ proxyId: "a" }, { proxyId: "b" }] }))).message).to.match(/https.*at most/);
  });

  it("does not read a rule of another kind as its own", async () => {
    const { id } = await make(typeOf("RuleRds"), rdsRule("orders"));
    expect((await rejection(context.stack.get(typeOf("RuleVm"), id))).message).to.include("of the kind database");
  });

  it("takes an older server's 500 for a missing rule, and fails on a refusal that comes as a 200", async () => {
    let answer: Answer;
    const stack = await context.stackBehind(() => answer);
    await stack.up(typeOf("RuleVm"), "subject", vm);
    answer = [200, { success: false, response: null, errors: ["not allowed"] }];
    expect((await rejection(stack.refresh("subject"))).message).to.include("not allowed");
    answer = [500, { success: false, errors: ["Error finding service by id 1 : <nil>"] }];
    expect(await stack.refresh("subject")).to.equal(undefined);
  });

  it("is not taken for gone on a null, a denial, or the words for a missing orchestrator", async () => {
    let answer: Answer;
    const stack = await context.stackBehind(() => answer);
    await stack.up(typeOf("RuleK8s"), "subject", k8s);
    for (const [reply, message] of [
      [[200, { success: true, response: null }], "does not hold the object"],
      [[400, { success: false, errors: ["invalid cluster id"] }], "invalid cluster id"],
      [[403, { success: false, errors: ["Error finding service by id 1 : <nil>"] }], "Error finding service"],
    ] as [Answer, string][]) {
      answer = reply;
      expect((await rejection(stack.refresh("subject"))).message).to.include(message);
    }
  });

  it("finds a rule by its id, its exact name or a pattern, and never picks one of several", async () => {
    for (const name of ["shop", "shop-eu"]) await make(typeOf("RuleVm"), { ...vm, name });
    const idOf = async (args: object) => (await call(harness.getRuleVm, args)).id;
    expect([
      await idOf({ identifier: "2" }),
      await idOf({ name: "shop" }),
      await idOf({ name: "(?i)-EU$" }),
    ]).to.deep.equal(["2", "1", "2"]);
    expect((await rejection(idOf({ name: "^sh" }))).message).to.include("more than one matches: 1, 2");
    expect((await rejection(idOf({ name: "shop", idleTimeMins: 1 }))).message).to.include("idleTimeMins is not");
    expect((await rejection(idOf({ name: "shop (" }))).message).to.match(/name .* must be a regular expression/);
    expect((await rejection(idOf({}))).message).to.include("needs identifier or name");
  });

  it("lists rules by kind and by name", async () => {
    const list = async (args: object) => (await call(harness.getAutoStoppingRules, args)).rules;
    expect(await list({})).to.deep.equal([]);
    await up({});
    for (const name of ["shop-db", "orders"]) await make(typeOf("RuleRds"), rdsRule(name));
    expect(await list({ kind: "database", name: "^shop" })).to.deep.equal([
      { id: 2, name: "shop-db", kind: "database", cloudConnectorId: "aws" },
    ]);
    expect((await rejection(list({ name: "(" }))).message).to.include("name must be a regular expression");
  });
});
