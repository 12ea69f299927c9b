import fs from "node:fs";
import path from "node:path";
import { expect } from "chai";
import { TYPE_PREFIX } from "../../providers/hosts/dynamic/forwarder";
import { TestStack, sandboxConfig, startSandbox, type LoggedRequest, type Sandbox } from "../../testing";
import { useScratch } from "../support/scratch";
import { direct } from "./support";

const HOSTILE = '`${process.exit(9)}` */ "; \\ \u202e\u001b[2J';
const PIPELINE = `pipeline:
  identifier: deploy
  name: Deploy
  orgIdentifier: retail
  projectIdentifier: shop
  stages:
    - stage:
        identifier: wait
        name: Wait
        type: Custom
        spec:
          execution:
            steps:
              - step: { identifier: wait, name: Wait, type: Wait, spec: { duration: 1m } }
`;

describe("pulumi-direct import", () => {
  const scratch = useScratch();
  const requests: LoggedRequest[] = [];
  let sandbox: Sandbox;
  let ids: Record<string, string>;
  let stack: TestStack;

  before(async () => {
    sandbox = await startSandbox({ onRequest: (request) => void requests.push(request) });
    const types = ["azuredevops:Project", "cpln:Gvc", "harness/platform:Project"];
    stack = new TestStack(Object.assign({}, ...types.map((type) => sandboxConfig(type, sandbox.url))));
    ids = {};
    const make = async (type: string, name: string, args: object) => {
      const { outputs } = await stack.up(type, name, args);
      ids[name] = outputs.id;
      return outputs;
    };
    const { id: projectId } = await make("azuredevops:Project", "shop", { name: "Web Shop", description: HOSTILE });
    await make("azuredevops:Project", "depot", { name: "Depot" });
    await make("azuredevops:Git", "api", { projectId, name: "api", initialization: { initType: "Clean" } });
    const variables = [{ name: "password", secretValue: "never-shown-marker", isSecret: true }];
    await make("azuredevops:VariableGroup", "release", { projectId, name: "release", variables });

    await make("cpln:Gvc", "gvc", { name: "shop" });
    await make("cpln:Secret", "token", { name: "token", opaque: { payload: "shown-marker" } });
    await make("cpln:Identity", "runner", { name: "runner", gvc: "shop" });

    await make("harness/platform:Organization", "retail", { identifier: "retail", name: "Retail" });
    await make("harness/platform:Project", "delivery", { identifier: "shop", name: "Shop", orgId: "retail" });
    const scope = { orgId: "retail", projectId: "shop" };
    await make("harness/platform:Pipeline", "deploy", {
      ...scope,
      identifier: "deploy",
      name: "Deploy",
      yaml: PIPELINE,
    });
  });
  after(() => sandbox.close());
  afterEach(() => sandbox.setFaults(undefined));

  async function run(...args: string[]) {
    const from = requests.length;
    // As for a real account, but for Harness, whose walk would then wait for the limit of 400 calls a minute.
    const switches = args[0] === "harness" ? {} : { PULUMI_DIRECT_SANDBOX: undefined };
    const result = await direct(["import", ...args], { env: { ...sandbox.env, ...switches } });
    return { ...result, requests: requests.slice(from) };
  }
  const filesIn = (folder: string): Record<string, string> =>
    Object.fromEntries(
      (fs.readdirSync(scratch(folder), { recursive: true }) as string[])
        .filter((file) => path.extname(file))
        .map((file) => [file, fs.readFileSync(scratch(`${folder}/${file}`), "utf8")]),
    );
  async function programOf(vendor: string, folder = "out", ...flags: string[]) {
    const result = await run(vendor, "--out", scratch(folder), ...flags);
    expect(result.code, result.stderr).to.equal(0);
    const files = filesIn(folder);
    return { ...result, files, all: Object.values(files).join("\n") };
  }
  const listed = async (...args: string[]) =>
    (await run(...args, "--list")).stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split("\t"));

  it("writes a file for each project, with references, protection and no defaults, and only reads", async () => {
    const { files, requests } = await programOf("azuredevops");
    expect(files).to.include.keys("index.ts", "project-web-shop.ts", "project-depot.ts");
    expect(files["project-depot.ts"].replace(/\s+/g, " ")).to.include(
      `new azuredevops.Project( "depot", { name: "Depot" }, { import: "${ids.depot}", protect: true }, );`,
    );
    const shop = files["project-web-shop.ts"];
    expect(shop).to.include("projectId: webShopProject.id").and.not.include(`projectId: "`);
    expect(shop).to.include(String.raw`\u202e\u001b[2J`);
    expect(shop).not.to.match(/new azuredevops\.(Group|Team)\(/);
    expect(requests.filter(({ method, url }) => method !== "GET" && !/query/i.test(url))).to.deep.equal([]);
  });

  it("writes no secret, shown or not, and says where each goes", async () => {
    for (const [vendor, key] of [
      ["azuredevops", "webShopReleaseVariablesPasswordSecretValue"],
      ["cpln", "tokenOpaquePayload"],
    ]) {
      const { all, stderr } = await programOf(vendor, vendor);
      expect(all + stderr).not.to.include("shown-marker");
      expect(all).to.include(`secret("${key}")`);
      expect(stderr).to.include(key);
    }
  });

  it("puts long YAML in a file of its own", async () => {
    const { files, all } = await programOf("harness");
    const [document] = Object.keys(files).filter((file) => file.endsWith(".yaml"));
    expect(files[document]).to.equal(PIPELINE);
    expect(all).to.include(`textOf("${document}")`);
  });

  it("gives the same bytes again, through throttling", async () => {
    const { files } = await programOf("cpln");
    sandbox.setFaults({ kinds: ["throttle"], rate: 0.3, seed: 3, limit: 3 });
    const again = await programOf("cpln", "again");
    expect(again.requests.some(({ status }) => status === 429)).to.equal(true);
    expect(again.files).to.deep.equal(files);
  });

  it("overwrites nothing unasked, and then writes nothing else either", async () => {
    fs.mkdirSync(scratch("out"));
    fs.writeFileSync(scratch("out/index.ts"), "// mine");
    const { code, stderr } = await run("cpln", "--out", scratch("out"));
    expect([code, filesIn("out")]).to.deep.equal([1, { "index.ts": "// mine" }]);
    expect(stderr).to.include("index.ts");
    expect((await programOf("cpln", "out", "--force")).files["index.ts"]).not.to.equal("// mine");
  });

  it("keeps to a scope and a type, and refers to what it leaves out", async () => {
    const { all } = await programOf("azuredevops", "out", "--scope", "Web Shop", "--type", "VariableGroup");
    expect(all.match(/new azuredevops\.\w+/g)).to.deep.equal(["new azuredevops.VariableGroup"]);
    expect(all).to.include("azuredevops.Project.get(").and.not.include(ids.depot);
  });

  it("lists what exists, and marks what the service made", async () => {
    const lines = await listed("azuredevops", "--scope", ids.shop, "--type", "Git", "--type", "Group");
    expect(lines).to.deep.include(["Git", `${ids.shop}/${ids.api}`, "api"]);
    expect(lines.find(([, , name]) => name.endsWith("Contributors")).at(-1)).to.equal("built in");
  });

  it("leaves out what our stacks and bridged ones manage", async () => {
    const exported = (file: string, resource: object) => {
      fs.writeFileSync(scratch(file), JSON.stringify({ deployment: { resources: [{ urn: "urn", ...resource }] } }));
      return ["--except", scratch(file)];
    };
    const { id, inputs, outputs } = stack.state.get("gvc");
    const flags = [
      ...exported("ours.json", { type: `${TYPE_PREFIX}cpln:Gvc`, id, inputs, outputs }),
      ...exported("bridged.json", { type: "cpln:index/secret:Secret", id: "token", outputs: { name: "token" } }),
    ];
    expect((await listed("cpln", ...flags)).map(([type]) => type)).to.deep.equal(["Identity"]);

    const elsewhere = { ...outputs, __direct: { ...(outputs.__direct as object), account: "https://elsewhere" } };
    const other = await run(
      "cpln",
      "--list",
      ...exported("other.json", { type: `${TYPE_PREFIX}cpln:Gvc`, id, outputs: elsewhere }),
    );
    expect(other.stdout).to.include("Gvc\tshop");
    expect(other.stderr).to.include("https://elsewhere");
  });

  it("writes Pulumi's bulk import file, under the bridged tokens", async () => {
    await run("cpln", "--type", "Identity", "--json", scratch("import.json"));
    expect(JSON.parse(fs.readFileSync(scratch("import.json"), "utf8"))).to.deep.equal({
      resources: [
        { type: "cpln:index/identity:Identity", name: "runnerIdentity", logicalName: "shop-runner", id: "shop:runner" },
      ],
    });
  });

  it("names what it could not read, and fails", async () => {
    sandbox.setFaults({ kinds: ["html"], rate: 1, match: /\/identity/ });
    const { code, stdout, stderr } = await run("cpln", "--list", "--type", "Identity", "--type", "Secret");
    expect([code, stdout]).to.deep.equal([1, "Secret\ttoken\ttoken\n"]);
    expect(stderr).to.include('every Identity in Gvc "shop"');
  });

  it("names the types that cannot be listed", async () => {
    expect((await run("azuredevops", "--list", "--type", "Workitem", "--type", "Project")).stderr).to.include(
      "every Workitem",
    );
  });

  for (const [args, cause] of [
    [["cpln"], "one of --out, --json and --list"],
    [["cpln", "--list", "--type", "Gvcs"], "did you mean Gvc?"],
    [["cpln", "--list", "--scope", "missing"], 'there is no Gvc "missing"'],
    [["aws", "--list"], "Allowed choices"],
  ] as const) {
    it(`refuses ${args.join(" ")}`, async () => {
      const { code, stderr } = await run(...args);
      expect(code).to.equal(1);
      expect(stderr).to.include(cause);
    });
  }
});
