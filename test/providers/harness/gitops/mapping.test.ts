import { expect } from "chai";
import { rejection } from "../../../support/rejection";
import { useShop, writesOf } from "../support";
import { AGENT, APPLICATION, APPLICATION_SET, CLUSTER, IN_SHOP, MAPPING, REPOSITORY } from "./support";
import { agent, application, applicationSet, cluster, repository } from "./support";

const mapping = { ...IN_SHOP, argoProjectName: "shop" };

describe("The mapping of an Argo CD project", () => {
  const context = useShop();
  beforeEach(async () => {
    await context.need(AGENT, agent());
    await context.need(CLUSTER, cluster());
    await context.need(REPOSITORY, repository());
    await context.stack.up(MAPPING, "mapping", mapping);
  });

  it("is neither deleted nor replaced while Harness would remove objects with it", async () => {
    const set = applicationSet();
    Object.assign(set.applicationset.spec.template.spec, { project: "shop" });
    await context.need(APPLICATION_SET, set);
    await context.need(APPLICATION, application({ project: "shop" }));
    await context.need(CLUSTER, { ...cluster("test"), ...IN_SHOP });
    await context.need(REPOSITORY, { ...repository("charts", { project: "shop" }), ...IN_SHOP });
    const lost = 'application "web", application set "web", cluster "test", repository "charts"';
    expect(
      (await rejection(context.stack.preview(MAPPING, "mapping", { ...mapping, argoProjectName: "other" }))).message,
    ).to.include(lost);
    expect((await rejection(context.stack.destroy())).message).to.include(lost);

    await context.stack.up(MAPPING, "mapping", { ...mapping, blockIfReferenced: false });
    expect(await writesOf(() => context.stack.destroy())).to.have.length(1);
  });

  it("is deleted beside the objects of another Argo CD project", async () => {
    await context.need(APPLICATION, application({ project: "other" }));
    expect(await writesOf(() => context.stack.destroy())).to.have.length(1);
  });
});
