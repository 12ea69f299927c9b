import { expect } from "chai";
import { getOrchestrator } from "../../../../providers/harness";
import { rejection } from "../../../support/rejection";
import { useCostSandbox } from "../costSupport";
import { ORCHESTRATOR, cluster } from "./support";

describe("Harness's getOrchestrator", () => {
  const context = useCostSandbox();

  it("reads an orchestrator by its id, and holds it to the other arguments", async () => {
    const { id } = await context.make(ORCHESTRATOR, cluster("shop"));
    expect(await context.call(getOrchestrator, { id, name: "shop" })).to.include({ id, ...cluster("shop") });
    expect((await rejection(context.call(getOrchestrator, { id, name: "cart" }))).message).to.include("name is not");
  });

  it("says that a name is not enough", async () => {
    expect((await rejection(context.call(getOrchestrator, cluster("shop")))).message).to.include("id is required");
  });
});
