import { execFile } from "node:child_process";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { expect } from "chai";
import { TestStack } from "../../../../testing";
import { rejection } from "../../../support/rejection";
import { needAzureEndpoint } from "../needs";
import { throughProxy } from "../pipelines/proxy";
import { useOrganization, writesOf } from "../support";

const TYPE = "azuredevops:VariableGroupVariable";
const WRITER = path.join(__dirname, "variableWriter.ts");
const GROUP = "azuredevops:VariableGroup";

describe("azuredevops VariableGroupVariable", () => {
  const org = useOrganization();
  const group = (value = "1") => ({ projectId: org.projectId, name: "release", variables: [{ name: "own", value }] });
  const inGroup = async (args = group()) => ({
    projectId: org.projectId,
    variableGroupId: (await org.stack.up(GROUP, "group", args)).outputs.id,
  });
  const pathOf = ({ variableGroupId }) => `_apis/distributedtask/variablegroups/${variableGroupId}`;
  const stored = (at) => org.call("GET", `${org.projectId}/${pathOf(at)}`);

  it("loses nothing when variables and their group are written in parallel", async () => {
    const at = await inGroup();
    const up = (name) => org.stack.up(TYPE, name, { ...at, name, value: name.toUpperCase() });
    await Promise.all([up("a"), up("b"), org.stack.up(GROUP, "group", group("2")), up("c")]);
    expect((await stored(at)).variables).to.deep.equal({
      a: { value: "A" },
      b: { value: "B" },
      c: { value: "C" },
      own: { value: "2" },
    });
    expect(await org.stack.preview(GROUP, "group", group("2"))).to.equal("same");

    const regroup = org.stack.up(GROUP, "group", { ...group("2"), description: "new" });
    await Promise.all([org.stack.destroy("a"), regroup, org.stack.destroy("b"), up("d")]);
    const after = await stored(at);
    expect(after.variables).to.have.keys("c", "d", "own");
    expect(after.description).to.equal("new");
  });

  it("is quiet beside its group with no ignoreChanges, and both are destroyed", async () => {
    const args = { ...(await inGroup()), name: "key2", value: "val2" };
    await org.stack.up(TYPE, "key2", args);
    const writes = await writesOf(async () => {
      await Promise.all([org.stack.refresh("group"), org.stack.refresh("key2")]);
      expect((await org.stack.up(GROUP, "group", group())).step).to.equal("same");
      expect((await org.stack.up(TYPE, "key2", args)).step).to.equal("same");
    });
    expect(writes).to.deep.equal([]);
    await org.stack.up(GROUP, "group", group("2"));
    expect((await stored(args)).variables).to.deep.equal({ key2: { value: "val2" }, own: { value: "2" } });
    await org.stack.destroy();
    expect(await stored(args)).to.equal(null);
  });

  it("stays when the program moves it into the group's own variables", async () => {
    const at = await inGroup();
    await org.stack.up(TYPE, "moved", { ...at, name: "moved", value: "2" });
    const variables = [...group().variables, { name: "MOVED", value: "2" }];
    await org.stack.inOneRun(() => inGroup({ ...group(), variables }).then(() => org.stack.destroy("moved")));
    expect((await stored(at)).variables).to.have.keys("MOVED", "own");
  });

  describe("that an earlier refresh took into its group's state", () => {
    const ignoring = { ignoreChanges: ["variables"] };
    async function absorbed() {
      const args = { ...(await inGroup()), name: "key2", value: "val2" };
      await org.stack.up(TYPE, "key2", args);
      await inGroup({ ...group(), variables: [...group().variables, { name: "key2", value: "val2" }] });
      return args;
    }

    it("is deleted with its resource, and the group that ignores its variables does not bring it back", async () => {
      const args = await absorbed();
      await org.stack.inOneRun(async () => {
        await org.stack.up(GROUP, "group", group(), ignoring);
        await org.stack.destroy("key2");
      });
      expect((await stored(args)).variables).to.have.keys("own");
      const edit = () => org.stack.up(GROUP, "group", { ...group(), description: "new" }, ignoring);
      await edit();
      expect(await writesOf(edit)).to.deep.equal([]);
      await org.stack.refresh("group");
      expect(await writesOf(edit)).to.deep.equal([]);
      expect((await edit()).step).to.equal("same");
      expect((await stored(args)).variables).to.have.keys("own");
    });

    it("is spared by the group once it has claimed the variable", async () => {
      const args = await absorbed();
      await org.stack.inOneRun(() => org.stack.up(TYPE, "key2", args).then(() => inGroup()));
      expect((await stored(args)).variables).to.have.keys("key2", "own");
    });

    it("is made again after the group has removed the variable", async () => {
      const args = await absorbed();
      await org.stack.inOneRun(() => inGroup().then(() => org.stack.up(TYPE, "key2", args)));
      expect((await stored(args)).variables).to.have.keys("key2", "own");
    });
  });

  it("is not taken in by a group whose own variables were all deleted", async () => {
    const at = await inGroup();
    await org.stack.up(TYPE, "a", { ...at, name: "a", value: "1" });
    const { name, variableGroupProjectReferences } = await stored(at);
    await org.call("PUT", pathOf(at), { name, variableGroupProjectReferences, variables: { a: { value: "1" } } });
    await org.stack.refresh("group");
    await org.stack.refresh("group");
    await inGroup();
    expect((await stored(at)).variables).to.have.keys("a", "own");
  });

  it("is written again when another machine erases it with an older copy of the group", async () => {
    const at = await inGroup();
    const { name, variables, variableGroupProjectReferences } = await stored(at);
    const older = { name, variableGroupProjectReferences, variables: { ...variables, theirs: { value: "3" } } };
    let puts = 0;
    const config = await throughProxy(org.config, async ({ method }, forward) => {
      const answer = await forward();
      if (method === "PUT" && puts++ === 0) await org.call("PUT", pathOf(at), older);
      return answer;
    });
    await new TestStack(config).up(TYPE, "ours", { ...at, name: "ours", value: "2" });
    expect((await stored(at)).variables).to.have.keys("ours", "own", "theirs");
  });

  it("loses none of twenty that two providers write at once over a slow line", async () => {
    const at = await inGroup();
    let writes = 0;
    const config = await throughProxy(org.config, async ({ method }, forward) => {
      await delay(method === "PUT" && ++writes % 5 === 0 ? 440 : 40);
      return forward();
    });
    const names = [...Array(20).keys()].map((n) => `v${n}`);
    const provider = (own: string[]) =>
      promisify(execFile)(process.execPath, ["--import", "tsx", WRITER, JSON.stringify({ config, at, names: own })]);
    await Promise.all([provider(names.slice(0, 10)), provider(names.slice(10))]);
    expect((await stored(at)).variables).to.have.keys("own", ...names);
    expect(writes).to.be.within(2, 20);
  }).timeout(180_000);

  it("sends null for the group's other secrets, which keeps them", async () => {
    const at = await inGroup();
    await org.stack.up(TYPE, "token", { ...at, name: "token", secretValue: "hidden-1" });
    const [write] = await writesOf(() => org.stack.up(TYPE, "empty", { ...at, name: "empty", value: "" }));
    expect(write.body.variables).to.deep.equal({
      own: { value: "1" },
      token: { value: null, isSecret: true },
      empty: { value: "", isSecret: false },
    });
  });

  it("hides a secret again that was made plain on the server", async () => {
    const at = await inGroup();
    const args = { ...at, name: "token", secretValue: "hidden-1" };
    await org.stack.up(TYPE, "token", args);
    const { name, variableGroupProjectReferences } = await stored(at);
    await org.call("PUT", pathOf(at), { name, variableGroupProjectReferences, variables: { token: { value: "x" } } });
    await org.stack.refresh("token");
    expect((await org.stack.up(TYPE, "token", args)).step).to.equal("update");
    expect((await stored(at)).variables.token).to.deep.equal({ value: null, isSecret: true });
  });

  it("does not take over a variable whose name differs only in case", async () => {
    const error = await rejection(org.stack.up(TYPE, "own", { ...(await inGroup()), name: "OWN", value: "2" }));
    expect(error.message).to.include("already exists");
  });

  it("refuses a group that is linked to a Key Vault", async () => {
    const keyVault = { name: "shop-vault", serviceEndpointId: await needAzureEndpoint(org.need, org.projectId) };
    const at = await inGroup({ ...group(), variables: [{ name: "sample-expiring" }], keyVault });
    const error = await rejection(org.stack.up(TYPE, "a", { ...at, name: "a", value: "1" }));
    expect(error.message).to.match(/variableGroupId: .*Key Vault/);
  });
});
