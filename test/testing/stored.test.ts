import path from "node:path";
import { expect } from "chai";
import { TestStack, replayFixture } from "../../testing";
import { readFixture, writeFixture } from "../../testing/fixtures/file";
import { useScratch } from "../support/scratch";

const work = async (config) => {
  const stack = new TestStack(config);
  const { outputs } = await stack.up("cpln:Secret", "database", {
    name: "database",
    opaque: { payload: "stored-payload" },
  });
  await stack.destroy();
  return outputs;
};

const permissions = async (config) => {
  const stack = new TestStack(config);
  const projectId = (await stack.up("azuredevops:Project", "shop", { name: "shop" })).outputs.id;
  const group = await stack.up("azuredevops:Group", "developers", { scope: projectId, displayName: "Developers" });
  const target = { projectId, principal: group.outputs.descriptor };
  await stack.up("azuredevops:ProjectPermissions", "access", { ...target, permissions: { DELETE: "Deny" } });
  await stack.up("azuredevops:ProjectPermissions", "access", { ...target, permissions: { DELETE: "Allow" } });
  const outputs = await stack.refresh("access");
  await stack.destroy();
  return outputs;
};

describe("a fixture stored in format 1", () => {
  const inScratch = useScratch();

  it("replays though it repeats reads that are now sent once", async () => {
    const outputs = await replayFixture(path.join(__dirname, "stored/format-1-repeated-reads.yaml"), permissions);
    expect(outputs.permissions).to.deep.equal({ DELETE: "Allow" });
  });

  it("replays though its steps overlapped, and shared a read that each now sends", async () => {
    const fixture = readFixture(path.join(__dirname, "stored/format-1-repeated-reads.yaml"));
    const repeats = fixture.exchanges.filter(({ request }) => request.includes("subjectDescriptors=")).slice(1);
    const file = inScratch("shared.yaml");
    writeFixture(file, { ...fixture, exchanges: fixture.exchanges.filter((one) => !repeats.includes(one)) });
    expect((await replayFixture(file, permissions)).permissions).to.deep.equal({ DELETE: "Allow" });
  });

  it("replays", async () => {
    const outputs = await replayFixture(path.join(__dirname, "stored/format-1.yaml"), work);
    expect(outputs)
      .to.include({ selfLink: "/org/sandbox/secret/database" })
      .and.nested.include({ "opaque.payload": "stored-payload" });
  });
});
