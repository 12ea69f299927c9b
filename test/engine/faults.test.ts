import { execFileSync } from "node:child_process";
import { expect } from "chai";
import { exampleFile, useProject } from "./support/project";

describe("faults under the engine", function () {
  this.timeout(600_000);

  describe("with one request in five failing", () => {
    const context = useProject({ faults: { rate: 0.2, seed: 5 } });

    async function objects() {
      const { project } = context;
      project.sandbox.setFaults();
      const list = async (url) => (await project.api("GET", url)).body;
      const projects = (await list("/azuredevops/sandbox/_apis/projects?api-version=7.1")).value;
      const inProjects = (area) =>
        Promise.all(projects.map(({ id }) => list(`/azuredevops/sandbox/${id}/_apis/${area}?api-version=7.1`)));
      const count = (lists) => lists.reduce((sum, { value }) => sum + value.length, 0);
      return {
        projects: projects.length,
        policies: count(await inProjects("policy/configurations")),
        variableGroups: count(await inProjects("distributedtask/variablegroups")),
        gvcs: (await list("/org/sandbox/gvc")).items.length,
        secrets: (await list("/org/sandbox/secret")).items.length,
        workloads: (await list("/org/sandbox/workload")).items.length,
      };
    }

    it("one up of the example converges, and so does one destroy", async () => {
      const { project } = context;
      project.typeScript({ "index.ts": exampleFile("three-vendors", "index.ts") });
      project.env.PULUMI_DIRECT_DEBUG = "1";
      const up = await project.succeed("up");
      expect(new Set(project.requests.map(({ fault }) => fault)).size, "kinds of fault met").to.be.above(5);
      expect(up.output).to.match(/POST http:\S+\/gvc -> /);
      expect(up.output + project.stateText()).not.to.match(
        /example-database-password|example-github-token|sandbox-token/,
      );
      expect(await objects()).to.deep.equal({
        projects: 1,
        policies: 1,
        variableGroups: 1,
        gvcs: 1,
        secrets: 1,
        workloads: 1,
      });
      await project.succeed("up", "--refresh", "--expect-no-changes");

      project.sandbox.setFaults({ rate: 0.2, seed: 6 });
      await project.succeed("destroy");
      expect(Object.values(await objects())).to.deep.equal([0, 0, 0, 0, 0, 0]);
    });
  });

  describe("with the provider killed in the middle of a create", () => {
    let killed = false;
    const context = useProject({
      onRequest({ method }) {
        if (method !== "POST" || killed) return;
        killed = true;
        const table = execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).split("\n");
        const rows = table.map((line) => line.trim().split(/\s+/));
        const childrenOf = (pid) => rows.filter(([, parent]) => parent === String(pid));
        const hosts = childrenOf(context.project.pid).filter((row) =>
          row.join(" ").includes("pulumi-resource-pulumi-nodejs"),
        );
        for (const [pid] of hosts.flatMap(([shell]) => childrenOf(shell))) process.kill(Number(pid), "SIGKILL");
      },
    });

    it("the next run names the auto-named object, and importing it as told recovers", async () => {
      const { project } = context;
      await project.program(`new cpln.Gvc("shop", { description: "Shop" });`).fail("up");
      expect(project.resource("shop")).to.equal(undefined);

      const [option] = /\{ import: "shop-[0-9a-f]{7}" \}/.exec((await project.fail("up")).output);
      await project.program(`new cpln.Gvc("shop", { description: "Shop" }, ${option});`).succeed("up");
      const names = (await project.api("GET", "/org/sandbox/gvc")).body.items.map(({ name }) => name);
      expect(names).to.deep.equal([project.resource("shop").id]);
    });
  });
});
