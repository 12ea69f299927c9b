import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect } from "chai";
import { pack } from "../../scripts/install/pack";
import { expectImported } from "./support/imported";
import { ROOT, exampleFile, useProject } from "./support/project";

const run = promisify(execFile);

describe("the examples", function () {
  this.timeout(600_000);

  it("the demo previews, creates, updates one and replaces one, refreshes and destroys", async () => {
    const { stdout } = await run(process.execPath, ["--require", "tsx/cjs", "scripts/demo.ts"], { cwd: ROOT });
    const summaries = [...stdout.matchAll(/^Resources:\n((?: .*\n)+)/gm)].map(([, lines]) =>
      lines.trim().replace(/\s+/g, " "),
    );
    expect(summaries).to.deep.equal([
      "+ 13 to create",
      "+ 13 created",
      "~ 1 updated +-1 replaced 2 changes. 11 unchanged",
      "13 unchanged",
      "- 13 deleted",
    ]);
    expect(fs.existsSync(path.join(ROOT, "Pulumi.sandbox-demo.yaml"))).to.equal(false);
  });

  describe("the README's program", () => {
    const context = useProject();

    it("runs", async () => {
      const { project } = context;
      const [, program] = /```ts\n(.*?)```/s.exec(fs.readFileSync(path.join(ROOT, "README.md"), "utf8"));
      project.typeScript({ "index.ts": program });
      expect((await project.succeed("up")).output).to.match(/cloneUrl: .*_git\/storefront-/);
    });
  });

  describe("an Azure DevOps organization", () => {
    const context = useProject();

    it("is built, shows no change after a refresh, is imported anew, and is destroyed", async () => {
      const { project } = context;
      project.copyExample("azure-organization");
      expect((await project.succeed("up")).output).to.include("+ 59 created");
      expect(project.stateText()).not.to.include("example-registry-password");
      await project.succeed("up", "--refresh", "--expect-no-changes");
      await expectImported(project, "azuredevops", 50, /example-[\w-]*(password|token)/);
      expect((await project.succeed("destroy")).output).to.include("- 59 deleted");
      expect((await project.api("GET", "/azuredevops/sandbox/_apis/projects?api-version=7.1")).body.count).to.equal(0);
    });
  });

  describe("a Harness delivery project", () => {
    const context = useProject();

    it("is set up, shows no change after a refresh, is imported anew, and is destroyed", async () => {
      const { project } = context;
      project.copyExample("harness-delivery");
      expect((await project.succeed("up")).output).to.include("+ 31 created");
      expect(project.stateText()).not.to.match(/example-github_token|example-registry_password|sat\.sandbox/);
      await project.succeed("up", "--refresh", "--expect-no-changes");
      await expectImported(project, "harness", 28, /example-github_token|example-registry_password|sat\.sandbox/);
      expect((await project.succeed("destroy")).output).to.include("- 31 deleted");
    });
  });

  describe("a Harness monitored service", () => {
    const context = useProject();

    it("is set up with its SLO and alert, is imported anew, takes a new target, and is destroyed", async () => {
      const { project } = context;
      project.copyExample("harness-reliability");
      expect((await project.succeed("up")).output).to.include("+ 9 created");
      expect(project.stateText()).not.to.include("example-slack-webhook");
      await project.succeed("up", "--refresh", "--expect-no-changes");
      await expectImported(project, "harness", 8, /example-slack-webhook/);
      expect((await project.succeed("up", "--config", "target=99.5")).steps).to.deep.equal({ availability: "update" });
      expect((await project.succeed("destroy")).output).to.include("- 9 deleted");
    });
  });

  describe("a Control Plane application", () => {
    const context = useProject();

    it("is deployed, shows no change after a refresh, is imported anew, and is destroyed", async () => {
      const { project } = context;
      project.copyExample("cpln-application");
      expect((await project.succeed("up")).output).to.include("+ 13 created");
      expect(project.stateText()).not.to.include("example-database-password");
      const { body } = await project.api("GET", "/org/sandbox/domain/shop.example.com");
      expect(body.spec.ports[0].routes.map(({ prefix }) => prefix)).to.deep.equal(["/api", "/"]);
      await project.succeed("up", "--refresh", "--expect-no-changes");
      await expectImported(project, "cpln", 10, /example-database-password/);
      expect((await project.succeed("destroy")).output).to.include("- 13 deleted");
      expect((await project.api("GET", "/org/sandbox/gvc")).body.items).to.deep.equal([]);
    });
  });

  describe("the packed package", () => {
    const context = useProject({}, { linkPackages: false });

    it("runs the root program in an empty project, under its own sandbox command", async () => {
      const { project } = context;
      const { tarball } = pack(project.folder);
      const installed = path.join(project.folder, "node_modules/pulumi-direct");
      fs.mkdirSync(installed, { recursive: true });
      await run("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"]);
      // Tests reach no registry, so what the package declares is linked in, and nothing else.
      const manifest = JSON.parse(fs.readFileSync(path.join(installed, "package.json"), "utf8"));
      for (const name of Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })) project.link(name);

      project.typeScript({ "index.ts": exampleFile("three-vendors", "index.ts") });
      const command = [
        path.join(installed, manifest.bin["pulumi-direct"]),
        "sandbox",
        "--",
        "pulumi",
        "up",
        "--yes",
        "--skip-preview",
      ];
      const { code, output } = await project.exec(...command);
      expect(code, output).to.equal(0);
      expect(project.requests).to.deep.equal([]);

      expect(project.stateText()).not.to.match(/example-database-password|example-github-token|sandbox-token/);
      const forwarders = project
        .resources()
        .flatMap(({ inputs, outputs }) => [inputs?.__provider, outputs?.__provider])
        .filter(Boolean);
      expect(forwarders).to.have.length(24);
      expect(Math.max(...forwarders.map((text) => Buffer.byteLength(JSON.stringify(text))))).to.be.at.most(300);
      expect(forwarders.join()).not.to.include(project.folder);
    });
  });

  describe("a resource of a user's own API", () => {
    const context = useProject();
    let api;
    after(() => api?.kill());

    it("is created, updated, refreshed and destroyed", async () => {
      const { project } = context;
      api = spawn(process.execPath, [path.join(ROOT, "examples/own-api/api.cjs")]);
      const url = String(await once(api.stdout, "data")).trim();
      const monitors = async () => (await fetch(`${url}/monitors`, { headers: { authorization: "any" } })).json();
      project.env = { ...project.env, PULUMI_DIRECT_SANDBOX: "", UPTIME_URL: url, UPTIME_TOKEN: "uptime-token" };
      project.copyExample("own-api");
      project.link("@types");

      await project.succeed("up");
      expect((await project.succeed("up", "--refresh", "--config", "interval=30")).steps).to.deep.equal({
        shop: "update",
      });
      expect(await monitors()).to.have.nested.property("[0].interval_s", 30);
      expect(project.stateText())
        .to.include("./monitor.ts")
        .and.not.match(/example-password|uptime-token/);
      await project.succeed("destroy");
      expect(await monitors()).to.deep.equal([]);
    });
  });
});
