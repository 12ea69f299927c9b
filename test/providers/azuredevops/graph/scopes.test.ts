import { expect } from "chai";
import { rejection } from "../../../support/rejection";
import { useOrganization } from "../support";

describe("a group's scope", () => {
  const org = useOrganization();

  it("is not remembered past its project's deletion", async () => {
    const scope = (await org.stack.up("azuredevops:Project", "brief", {})).outputs.id;
    const group = () => org.stack.up("azuredevops:Group", "developers", { scope, displayName: "Developers" });
    await group();
    await org.stack.destroy("developers");
    await org.stack.destroy("brief");
    expect((await rejection(group())).message).to.include(`scope: no project has the id ${scope}`);
  });
});
