import fs from "node:fs";
import path from "node:path";
import { expect } from "chai";
import { COMMAND } from "../cli/support";
import { ROOT, useProject } from "./support/project";
import { engineVersion, needsEngine } from "./support/version";

/** A project whose bridged resources our plugin serves. `scripts/checkPython.ts` does the same with the real SDKs. */
function usePlugin(...args: Parameters<typeof useProject>) {
  const context = useProject(...args);
  before(async () => {
    const { code, output } = await context.project.exec(COMMAND, "plugin", "add", "cpln", "azuredevops");
    expect(code, output).to.equal(0);
  });
  return context;
}

describe("the plugin under the engine", function () {
  this.timeout(300_000);

  describe("a program's life", () => {
    const context = usePlugin();
    const program = (round: string) => `
      const gvc = new bridged.cpln.Gvc("shop", { description: "${round}", env: { PORT: 8080, KEY: pulumi.secret("marker-env") } });
      new bridged.cpln.Secret("token", { opaque: { payload: "marker-payload" }, tags: { gvc: gvc.name } }, { protect: true });
      const provider = new bridged.cpln.Provider("other", { org: "other", token: "sandbox-token-marker" });
      const elsewhere = new bridged.cpln.Gvc("elsewhere", { name: "elsewhere" }, { provider });
      exports.read = new bridged.cpln.Gvc("read", { selfLink: undefined }, { id: elsewhere.id, provider }).selfLink;`;

    it("begins with a preview that equals its up, and keeps secrets out of state", async () => {
      const { project } = context;
      const [preview, up] = [await project.program(program("one")).succeed("preview"), await project.succeed("up")];
      expect(preview.writes).to.deep.equal([]);
      expect(up.steps).to.deep.equal({ ...preview.steps, read: "read" });
      expect(up.output).to.match(/pulumi-direct: version \S+ serves cpln/);
      const { id, outputs } = project.resource("shop");
      expect([id, outputs.name]).to.match(/^(shop-[0-9a-f]{7}),\1$/);
      expect((await project.api("GET", `/org/sandbox/gvc/${id}`)).body.spec.env).to.deep.include({
        name: "PORT",
        value: "8080",
      });
      expect((await project.api("GET", "/org/other/gvc/elsewhere")).status).to.equal(200);
      expect(project.resource("trial-test").outputs.read).to.equal("/org/other/gvc/elsewhere");
      expect(project.stateText()).not.to.include("marker");
    });

    it("shows an edit field by field, with outputs that stay known", async () => {
      const { steps, output } = await context.project.program(program("two")).succeed("preview", "--diff");
      expect(steps).to.include({ shop: "update" }).and.not.have.property("token");
      expect(output)
        .to.include('description: "one" => "two"')
        .and.not.match(/marker|__d/);
    });

    it("writes nothing in read-only mode", async () => {
      context.project.env.PULUMI_DIRECT_READ_ONLY = "1";
      const { writes, output } = await context.project.fail("up");
      delete context.project.env.PULUMI_DIRECT_READ_ONLY;
      expect([writes, output.includes("PULUMI_DIRECT_READ_ONLY")]).to.deep.equal([[], true]);
    });

    it("repairs drift", async () => {
      const { project } = context;
      const { id } = project.resource("token");
      await project.api("PATCH", `/org/sandbox/secret/${id}`, { tags: { gvc: "by hand" } });
      expect((await project.succeed("up", "--refresh")).steps).to.include({ shop: "update", token: "update" });
      await project.succeed("preview", "--refresh", "--expect-no-changes");
    });
  });

  describe("what it lacks", () => {
    const context = usePlugin();
    for (const [what, program, cause] of [
      ["a type", `new bridged.cpln.Unported("it", {});`, "no resource type cpln:index/unported:Unported"],
      ["a field", `new bridged.cpln.Gvc("it", { loadBalancer: { warp: 9 } });`, "loadBalancer.warp"],
      [
        "a function",
        `pulumi.runtime.invoke("cpln:index/getWarp:getWarp", {});`,
        "no function cpln:index/getWarp:getWarp",
      ],
      ["a setting", `new bridged.cpln.Provider("it", { orgg: "acme" });`, "did you mean org?"],
    ]) {
      it(`is named, if it is ${what}`, async () => {
        const { output, writes } = await context.project.program(program).fail("up");
        expect(output).to.include(cause);
        expect(writes).to.deep.equal([]);
      });
    }
  });

  describe("a project", () => {
    const context = usePlugin();
    const declare = (options: object = {}, description = "one") =>
      context.project.program(
        `new bridged.azuredevops.Project("shop", { name: "shop", description: "${description}" }, ${JSON.stringify(options)});`,
      );
    const projects = async () =>
      (await context.project.api("GET", "/azuredevops/sandbox/_apis/projects?api-version=7.1&stateFilter=all")).body
        .value;

    it("is saved half-made when its time runs out, and finished by the next up", async () => {
      const { project } = context;
      project.sandbox.setFaults({ kinds: ["throttle"], rate: 1, match: /^GET .*\/operations\// });
      const { output } = await declare({ customTimeouts: { create: "2s" } }).fail("up");
      project.sandbox.setFaults();
      expect(output, output).to.include("customTimeouts");
      expect(project.resource("shop").initErrors).to.have.length(1);
      await declare().succeed("up");
      expect((await projects()).map(({ id }) => id)).to.deep.equal([project.resource("shop").id]);
    });

    it("is not deleted by a replacement that the engine alone decides on", async () => {
      const forced = await declare({ deleteBeforeReplace: true }).fail("up", "--replace", "**::shop");
      const onChanges = await declare({ deleteBeforeReplace: true, replaceOnChanges: ["description"] }, "two").fail(
        "up",
      );
      for (const { output, writes } of [forced, onChanges])
        expect([output.includes("PULUMI_DIRECT_ALLOW_DATA_LOSS=Project:shop"), writes], output).to.deep.equal([
          true,
          [],
        ]);
    });

    it("moves to the dynamic provider and back with no write", async () => {
      const { project } = context;
      const inputs = `{ name: "shop", description: "one" }`;
      const there = await project.program(`new azuredevops.Project("shop", ${inputs});`).succeed("up");
      expect([there.steps, there.writes]).to.deep.equal([{ shop: "update" }, []]);
      const back = await declare({ aliases: [{ type: project.resource("shop").type }] }).succeed("up");
      expect(back.writes).to.deep.equal([]);
      await project.succeed("up", "--refresh", "--expect-no-changes");
      await project.succeed("destroy");
      expect(await projects()).to.deep.equal([]);
    });
  });

  describe("a run that is interrupted", () => {
    let interrupts = false;
    const context = usePlugin({
      onRequest({ url }) {
        if (!interrupts || !url.includes("/operations/")) return;
        interrupts = false;
        process.kill(context.project.pid, "SIGINT");
      },
    });

    it("stops waiting, and keeps the object in state", async () => {
      const { project } = context;
      interrupts = true;
      project.sandbox.setFaults({ kinds: ["throttle"], rate: 1, match: /^GET .*\/operations\// });
      await project.program(`new bridged.azuredevops.Project("shop", { name: "shop" });`).fail("up");
      expect(project.resource("shop").initErrors).to.have.length(1);
    });
  });

  describe("objects that were made by hand", () => {
    const context = usePlugin();
    before(async () => {
      for (const name of ["one", "two", "three"]) await context.project.api("POST", "/org/sandbox/gvc", { name });
    });

    it("are adopted by the import option, by the importer's file, and under PULUMI_DIRECT_ADOPT", async () => {
      const { project } = context;
      const gvc = (name: string, options = "") =>
        `new bridged.cpln.Gvc("${name}", { name: "${name}" }, { ${options} });`;
      const from = project.requests.length;
      await project.program(gvc("one", `import: "one"`)).succeed("up");

      project.env.PULUMI_DIRECT_ADOPT = "true";
      const { output } = await project.program(gvc("one") + gvc("two")).succeed("preview");
      expect(output).to.include("it exists, with id two");
      await project.succeed("up");
      delete project.env.PULUMI_DIRECT_ADOPT;

      project.write("stack.json", (await project.exec("pulumi", "stack", "export")).output);
      await project.exec(COMMAND, "import", "cpln", "--except", "stack.json", "--json", "import.json");
      await project.succeed("import", "--file", "import.json", "--generate-code=false", "--yes");
      project.program(gvc("one") + gvc("two") + gvc("three", "protect: true"));
      await project.succeed("up", "--refresh", "--expect-no-changes");
      expect(project.requests.slice(from).filter(({ method }) => method !== "GET")).to.deep.equal([]);
    });

    it("are managed as the program has them from the first run on", async () => {
      const { project } = context;
      const env = [{ name: "KEY", value: "marker-env" }];
      await project.api("POST", "/org/sandbox/gvc", { name: "zone", tags: { team: "web" }, spec: { env } });
      const others = ["one", "two", "three"]
        .map((name) => `new bridged.cpln.Gvc("${name}", { name: "${name}" });`)
        .join("");
      let options = `{ import: "zone" }`;
      const declare = (more: string) =>
        project.program(
          `${others} new bridged.cpln.Gvc("zone", { name: "zone", env: { KEY: pulumi.secret("marker-env") }, ${more} }, ${options});`,
        );
      if (engineVersion() <= 125) {
        const { output } = await declare(`tags: { team: "web" }`).fail("up");
        expect(output).to.include("would store env.KEY of the imported object in plain text");
        expect(project.stateText()).not.to.include("marker-env");
        [options, project.env.PULUMI_DIRECT_ADOPT] = ["{}", "true"];
      }
      expect((await declare(`tags: { team: "web" }`).succeed("up")).writes).to.deep.equal([]);
      delete project.env.PULUMI_DIRECT_ADOPT;
      expect(project.stateText()).not.to.include("marker-env");
      await declare("").succeed("up");
      expect((await project.api("GET", "/org/sandbox/gvc/zone")).body.tags).to.deep.equal({});
    });

    describe("with `pulumi do`", () => {
      needsEngine(281);

      it("are listed", async () => {
        const plugin = path.join(ROOT, "plugins/cpln/pulumi-resource-cpln");
        const { output } = await context.project.succeed(
          "do",
          "--package",
          plugin,
          "cpln:index/gvc:Gvc",
          "list",
          "--all",
        );
        expect(output.match(/"id": "\w+"/g)).to.deep.equal(
          ["one", "three", "two", "zone"].map((id) => `"id": "${id}"`),
        );
      });
    });
  });

  describe("under `pulumi-direct sandbox`", () => {
    const context = usePlugin();

    it("writes to the sandbox, whatever the config names", async () => {
      const { project } = context;
      delete project.env.PULUMI_DIRECT_SANDBOX;
      await project.succeed("config", "set", "cpln:endpoint", project.sandbox.url);
      project.program(`new bridged.cpln.Gvc("shop", { name: "shop" });`);
      const up = ["pulumi", "up", "--yes", "--skip-preview"];
      const { code, output } = await project.exec(COMMAND, "sandbox", "--state", "sandbox.json", "--", ...up);
      expect([code, project.requests], output).to.deep.equal([0, []]);
      expect(fs.readFileSync(path.join(project.folder, "sandbox.json"), "utf8")).to.include(`"name":"shop"`);
    });
  });
});
