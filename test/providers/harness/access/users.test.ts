// The expected requests are those of Harness's Go SDK.
import { expect } from "chai";
import { withHidden } from "../../../../testing/lifecycle/hidden";
import { getUsergroup } from "../../../../providers/harness";
import { rejection } from "../../../support/rejection";
import { createWithWarning } from "./warnings";
import { SHOP, useShop, writesOf } from "../support";
import { ASSIGNMENT, USER, USER_GROUP, lookUpIn } from "./support";

const IN_SHOP = "accountIdentifier=sandbox&orgIdentifier=acme&projectIdentifier=shop";
const ann = { ...SHOP, email: "ann@example.com", userGroups: [] };

describe("Harness users", () => {
  const context = useShop();
  const membersOf = async (identifier: string) =>
    (await lookUpIn(context)(getUsergroup, { ...SHOP, identifier })).userEmails;
  beforeEach(async () => {
    for (const identifier of ["web", "ops"]) await context.need(USER_GROUP, { ...SHOP, identifier });
  });

  it("are added with every role binding, in one call", async () => {
    const roleBindings = [{ roleIdentifier: "_project_viewer" }, { roleIdentifier: "_project_admin" }];
    const up = () =>
      context.stack.up(USER, "ann", { ...ann, email: "Ann@Example.com", userGroups: ["web"], roleBindings });
    expect(await writesOf(up)).to.deep.equal([
      {
        request: `POST /ng/api/user/users?${IN_SHOP}`,
        body: { emails: ["ann@example.com"], userGroups: ["web"], roleBindings },
      },
    ]);
    expect(context.stack.outputs("ann").id).to.equal("ann@example.com");
  });

  it("are never taken for a user whose address contains theirs", async () => {
    await context.need(USER, { ...ann, email: "joann@example.com", userGroups: ["web"] });
    await context.stack.up(USER, "ann", ann);
    await context.stack.destroy();
    expect(await membersOf("web")).to.deep.equal(["joann@example.com"]);
  });

  it("lose only the groups and roles that the program dropped", async () => {
    const roleBindings = [{ roleIdentifier: "_project_admin" }];
    const { outputs } = await context.stack.up(USER, "ann", { ...ann, userGroups: ["web"], roleBindings });
    await context.need(USER_GROUP, { ...SHOP, identifier: "oncall", userEmails: [ann.email] });
    const principals = [{ type: "USER", identifier: outputs.identifier }];
    const viewer = { roleIdentifier: "_project_viewer", resourceGroupIdentifier: "_all_project_level_resources" };
    await context.need(ASSIGNMENT, { ...SHOP, ...viewer, principals });
    await context.stack.refresh("ann");
    await context.stack.up(USER, "ann", { ...ann, userGroups: ["ops"] });

    const seen = await context.stack.get(USER, "ann@example.com/acme/shop");
    expect(seen.userGroups).to.have.members(["_project_all_users", "oncall", "ops"]);
    expect(seen.roleBindings).to.deep.equal([{ ...viewer, managedRole: true }]);
  });

  it("keep their new membership when they move from an organization to its project", async () => {
    const inOrganization = { ...ann, projectId: undefined };
    await context.stack.up(USER, "ann", inOrganization);
    await rejection(context.stack.up(USER, "ann", { ...ann, userGroups: ["typo"] }));
    expect(await context.stack.refresh("ann")).to.include({ id: ann.email });
    await context.stack.up(USER, "ann", { ...ann, userGroups: ["web"] });
    expect(await membersOf("web")).to.deep.equal([ann.email]);
  });

  it("may name the group of all users, which Harness looks after", async () => {
    const user = { ...ann, userGroups: ["_project_all_users"] };
    await context.stack.up(USER, "ann", user);
    await context.stack.refresh("ann");
    expect(await context.stack.preview(USER, "ann", user)).to.equal("same");
    expect(await writesOf(() => context.stack.up(USER, "ann", ann))).to.deep.equal([]);
  });

  it("are not added when a group is missing, which Harness would pass over", async () => {
    const { message } = await rejection(context.stack.up(USER, "ann", { ...ann, userGroups: ["typo"] }));
    expect(message).to.include("userGroups names typo");
    expect(await context.stack.get(USER, "ann@example.com/acme/shop")).to.equal(undefined);
  });

  it("are saved to state, with the reason, when a role cannot be given", async () => {
    const up = context.stack.up(USER, "ann", { ...ann, roleBindings: [{ roleIdentifier: "typo" }] });
    expect((await rejection(up)).message).to.match(/Role \[typo\].*does not exist.*saved to state/);
  });

  it("stand for an open invitation, and withdraw it when deleted", async () => {
    const invited = { ...ann, email: "bob+sandbox-invite@example.com", userGroups: ["web"] };
    await context.stack.up(USER, "bob", invited);
    expect(await context.stack.refresh("bob")).to.include({ id: invited.email, identifier: "" });
    expect(await context.stack.preview(USER, "bob", invited)).to.equal("same");
    const change = context.stack.up(USER, "bob", { ...invited, userGroups: [] });
    expect((await rejection(change)).message).to.include("has not accepted the invitation");
    const writes = await writesOf(() => context.stack.destroy());
    expect(writes.map(({ request }) => request).join()).to.match(
      /^DELETE \/ng\/api\/invites\/\w+\?accountIdentifier=sandbox$/,
    );
  });
});

describe("Harness user groups", () => {
  const context = useShop();
  const group = { ...SHOP, identifier: "web", name: "Web" };

  it("go to the second version of the API when they name users by address", async () => {
    await context.need(USER, ann);
    const scope = { accountIdentifier: "sandbox", orgIdentifier: "acme", projectIdentifier: "shop" };
    expect(
      await writesOf(() => context.stack.up(USER_GROUP, "web", { ...group, userEmails: ["ANN@example.com"] })),
    ).to.deep.equal([
      {
        request: `POST /ng/api/v2/user-groups?${IN_SHOP}`,
        body: { ...scope, identifier: "web", name: "Web", users: [ann.email] },
      },
    ]);
  });

  it("keep the members that a program does not manage", async () => {
    await context.stack.up(USER_GROUP, "web", group);
    await context.need(USER, { ...ann, userGroups: ["web"] });
    const { outputs } = await context.stack.up(USER_GROUP, "web", { ...group, description: "The web team" });
    expect(withHidden(outputs).userEmails).to.deep.equal([ann.email]);
  });

  it("give no diff for an empty list of members beside one that is filled", async () => {
    const { identifier } = await context.need(USER, ann);
    for (const members of [
      { users: [identifier], userEmails: [] },
      { users: [], userEmails: [ann.email] },
    ]) {
      await context.stack.up(USER_GROUP, "web", { ...group, ...members });
      expect(withHidden(await context.stack.refresh("web")).users).to.deep.equal([identifier]);
      expect(await context.stack.preview(USER_GROUP, "web", { ...group, ...members })).to.equal("same");
      await context.stack.destroy();
    }
  });

  it("lose their members when the program's list is emptied", async () => {
    await context.need(USER, ann);
    await context.stack.up(USER_GROUP, "web", { ...group, userEmails: [ann.email] });
    expect(
      withHidden((await context.stack.up(USER_GROUP, "web", { ...group, userEmails: [] })).outputs).users,
    ).to.deep.equal([]);
  });

  it("pass over another channel's settings when they are empty", async () => {
    const slack = { type: "SLACK", slackWebhookUrl: "https://hooks.slack.com/x" };
    const notified = { ...group, notificationConfigs: [{ ...slack, groupEmail: "", sendEmailToAllUsers: false }] };
    const [{ body }] = await writesOf(() => context.stack.up(USER_GROUP, "web", notified));
    expect(body.notificationConfigs).to.deep.equal([slack]);
    await context.stack.refresh("web");
    expect(await context.stack.preview(USER_GROUP, "web", notified)).to.equal("same");
  });

  it("name a member that Harness dropped", async () => {
    const { message } = await rejection(context.stack.up(USER_GROUP, "web", { ...group, userEmails: [ann.email] }));
    expect(message).to.match(/left ann@example.com out of the group.*saved to state/);
  });

  it("drop a notification setting of another channel, with a warning", async () => {
    const notificationConfigs = [{ type: "EMAIL", slackWebhookUrl: "https://hooks.slack.com/x" }];
    const warning = "notificationConfigs[0].slackWebhookUrl has no effect for EMAIL";
    const body = await createWithWarning(context.stack, USER_GROUP, { ...group, notificationConfigs }, warning);
    expect(body.notificationConfigs).to.deep.equal([{ type: "EMAIL" }]);
  });
});
