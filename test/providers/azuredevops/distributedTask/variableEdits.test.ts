import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect } from "chai";
import { withOperation } from "../../../../operation/context";
import { TestStack, recordFixture, replayFixture } from "../../../../testing";
import { throughProxy } from "../pipelines/proxy";
import { useOrganization, writesOf } from "../support";

const TYPE = "azuredevops:VariableGroupVariable";
const NAMES = ["a", "b", "c", "d"];

describe("azuredevops VariableGroupVariable, several at once", () => {
  const org = useOrganization();
  let at;
  beforeEach(async () => {
    const group = { projectId: org.projectId, name: "release", variables: [{ name: "own", value: "1" }] };
    at = { projectId: org.projectId, variableGroupId: (await org.need("azuredevops:VariableGroup", group)).id };
  });
  const stored = async () =>
    (await org.call("GET", `Shop/_apis/distributedtask/variablegroups/${at.variableGroupId}`)).variables;
  const up = (name, stack = org.stack, args: object = { value: name }) =>
    stack.up(TYPE, name, { ...at, name, ...args });
  const upAll = (stack = org.stack) => Promise.all(NAMES.map((name) => up(name, stack)));
  const failuresOf = async (steps) => (await Promise.allSettled(steps)).map((result) => result["reason"]?.message);

  it("go in one write, and so do their deletes", async () => {
    expect((await writesOf(upAll)).length).to.be.within(1, 2);
    expect(await stored()).to.have.keys("own", ...NAMES);
    expect(await writesOf(() => Promise.all(NAMES.map((name) => org.stack.destroy(name))))).to.have.length(1);
    expect(await stored()).to.have.keys("own");
  });

  it("do not both get one name", async () => {
    const failures = await failuresOf([up("a"), up("A"), up("b")]);
    expect(failures.map((message) => !!message?.includes("already exists"))).to.deep.equal([false, true, false]);
    expect(await stored()).to.deep.equal({ own: { value: "1" }, a: { value: "a" }, b: { value: "b" } });
  });

  it("fail only for their own fault", async () => {
    const config = await throughProxy(org.config, ({ body }, forward) =>
      body.includes('"c"') ? [400, { message: "The value is not valid." }] : forward(),
    );
    const stack = new TestStack(config);
    const failures = await failuresOf(NAMES.map((name) => up(name, stack)));
    expect(failures.map(Boolean)).to.deep.equal([false, false, true, false]);
    expect(await stored()).to.have.keys("own", "a", "b", "d");
  });

  it("show none of each other's secrets when the server echoes the write", async () => {
    const config = await throughProxy(org.config, ({ method, body }, forward) =>
      method === "PUT" ? [503, { message: JSON.stringify(JSON.parse(body).variables) }] : forward(),
    );
    const stack = new TestStack(config);
    const step = (name) => withOperation({ impatient: true }, () => up(name, stack, { secretValue: `hidden-${name}` }));
    const failures = await failuresOf(NAMES.map(step));
    expect(failures.filter((message) => message.split("[secret]").length > 2)).to.not.be.empty;
    expect(failures.join()).to.not.include("hidden-");
  });

  for (const kind of ["error-before", "error-after"]) {
    it(`are all made after an ${kind} of their write`, async () => {
      org.failNext(/^PUT/, kind as never);
      await upAll();
      expect(await stored()).to.have.keys("own", ...NAMES);
    });
  }

  it("all say that they may exist when the reads after their write are refused", async () => {
    let hasWritten = false;
    const config = await throughProxy(org.config, ({ method }, forward) => {
      if (hasWritten) return [403, { message: "Access denied." }];
      hasWritten = method === "PUT";
      return forward();
    });
    const stack = new TestStack(config);
    const failures = await failuresOf(NAMES.map((name) => up(name, stack)));
    const warned = NAMES.filter((_, index) => failures[index].includes("may have been created"));
    expect(await stored()).to.have.keys("own", ...warned);
    expect(warned.length).to.be.above(1);
  });

  it("do not undo an unanswered write of their turn while reads lag behind it", async () => {
    const lagging = await org.call("GET", `Shop/_apis/distributedtask/variablegroups/${at.variableGroupId}`);
    let [reads, lostAt] = [0, 0];
    const config = await throughProxy(org.config, async ({ method }, forward) => {
      // The first step looks alone. The others' look is slow, so that they miss its write.
      if (method === "GET" && ++reads === 2) await delay(200);
      if (method === "GET") return Date.now() < lostAt + 600 ? [200, lagging] : forward();
      const answer = await forward();
      if (lostAt) return answer;
      lostAt = Date.now();
      return [503, ""];
    });
    const writes = await writesOf(() => upAll(new TestStack(config)));
    expect(writes.filter(({ body }) => !body.variables.a)).to.deep.equal([]);
    expect(await stored()).to.have.keys("own", ...NAMES);
  });

  it("go one by one in a fixture, whose writes are pinned", async () => {
    const folder = mkdtempSync(path.join(tmpdir(), "fixture-"));
    const file = path.join(folder, "variables.yaml");
    const work = (config) => upAll(new TestStack(config));
    try {
      const recording = () => recordFixture(file, { origin: "sandbox", config: org.config }, work);
      expect(await writesOf(recording)).to.have.length(NAMES.length);
      expect(await replayFixture(file, work)).to.have.length(NAMES.length);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
