import { expect } from "chai";
import { getTeam } from "../../../../providers/azuredevops";
import { SAMPLE_GROUPS, SAMPLE_USERS } from "../../../../sandbox/azuredevops/graph/samples";
import { rejection } from "../../../support/rejection";
import { lookUpIn } from "../identities/lookUp";
import { requestsOf, useOrganization } from "../support";

const [, ann, bob, eve] = SAMPLE_USERS.map(({ descriptor }) => descriptor);
const FIELDS = { GroupMembership: "members", TeamMembers: "members", TeamAdministrators: "administrators" };
const isListing = (request: string) => /direction=down|accesscontrollists(?!.*descriptors=)/.test(request);

for (const [type, field] of Object.entries(FIELDS)) {
  describe(`azuredevops ${type}, on a long list that several resources share`, () => {
    const org = useOrganization();
    const lookUp = lookUpIn(org);
    let crowd: string[];
    const team = () => org.stack.outputs("web");
    const upTeam = (args) =>
      org.stack.up("azuredevops:Team", "web", { projectId: org.projectId, name: "Web", ...args });
    const listed = async () => (await lookUp(getTeam, { projectId: org.projectId, name: "Web" }))[field];
    const up = (name, people, args = {}, stack = org.stack) => {
      const where =
        type === "GroupMembership" ? { group: team().descriptor } : { projectId: org.projectId, teamId: team().id };
      return stack.up(`azuredevops:${type}`, name, { ...where, [field]: people, ...args });
    };
    const byHand = (people) =>
      org.stack.fork().up("azuredevops:Team", "web", { projectId: org.projectId, name: "Web", [field]: people });

    beforeEach(async () => {
      const user = (index) => org.call("POST", "_apis/graph/users", { principalName: `user${index}@example.com` });
      crowd = (await Promise.all([...Array(14).keys()].map(user))).map(({ descriptor }) => descriptor);
      await upTeam({});
      await up("crowd", crowd.slice(4));
      for (const one of crowd.slice(0, 4)) await up(one, [one]);
    });

    it("adds, changes and removes its people without reading the whole list", async () => {
      const requests = await requestsOf(async () => {
        await up("staff", [ann]);
        await up("staff", [bob, eve]);
        expect((await org.stack.refresh("staff"))[field]).to.have.members([bob, eve]);
      });
      expect(await listed()).to.have.members([...crowd, bob, eve]);
      requests.push(...(await requestsOf(() => org.stack.destroy("staff"))));
      expect(await listed()).to.have.members(crowd);
      expect(requests.map(({ request }) => request).filter(isListing)).to.deep.equal([]);
    });

    it("leaves those who were put there by hand just before a create or an update", async () => {
      await byHand([...crowd, ann]);
      await up("staff", [ann]);
      await byHand([...crowd, ann, bob]);
      await up("staff", [ann, bob, eve]);
      await org.stack.destroy("staff");
      expect(await listed()).to.have.members([...crowd, ann, bob]);
    });

    it("sees that someone was taken out", async () => {
      await up("staff", [ann, bob]);
      await byHand([...crowd, bob]);
      expect((await org.stack.refresh("staff"))[field]).to.deep.equal([bob]);
    });

    it("removes all others when its mode becomes overwrite", async () => {
      await up("staff", [ann]);
      await up("staff", [ann], { mode: "overwrite" });
      expect(await listed()).to.deep.equal([ann]);
    });

    it("is gone with its team", async () => {
      await up("staff", [ann]);
      await org.stack.destroy("web");
      expect(await org.stack.refresh("staff")).to.equal(undefined);
    });

    describe("with more than twenty people", () => {
      let many: string[];
      beforeEach(async () => {
        const user = (index) => org.call("POST", "_apis/graph/users", { principalName: `more${index}@example.com` });
        const people = (await Promise.all([...Array(80).keys()].map(user))).map(({ descriptor }) => descriptor);
        many = people.slice(0, 22);
        crowd.push(...people.slice(22));
        await up("more", people.slice(27));
        // The next resource to read the whole list learns that it has grown.
        await up("last", people.slice(22, 27));
      });

      it("asks about them alone, and leaves the one who was there before", async () => {
        await byHand([...crowd, many[21]]);
        const requests = await requestsOf(() => up("staff", many));
        expect(requests.map(({ request }) => request).filter(isListing)).to.deep.equal([]);
        expect(await listed()).to.have.members([...crowd, ...many]);
        await org.stack.destroy("staff");
        expect(await listed()).to.have.members([...crowd, many[21]]);
      });

      if (type === "TeamAdministrators") return;

      it("reads the whole list with a token that may not read identities", async () => {
        await byHand([...crowd, many[21]]);
        org.tamper = ({ url }) => (url.includes("_apis/identities") ? [401, ""] : undefined);
        await up("staff", many);
        await org.stack.destroy("staff");
        org.tamper = undefined;
        expect(await listed()).to.have.members([...crowd, many[21]]);
      });
    });

    if (type !== "GroupMembership") return;

    it("adds someone who is so far only in a nested group", async () => {
      const nested = SAMPLE_GROUPS[1].descriptor;
      await org.call("PUT", `_apis/graph/memberships/${ann}/${nested}`);
      await org.call("PUT", `_apis/graph/memberships/${nested}/${team().descriptor}`);
      await up("staff", [ann]);
      expect(await listed()).to.have.members([...crowd, nested, ann]);
    });

    it("fails when it may not ask", async () => {
      await up("staff", [ann]);
      org.tamper = ({ url }) => (url.includes("direction=up") ? [403, { message: "Access denied." }] : undefined);
      expect((await rejection(org.stack.refresh("staff"))).message).to.include("Access denied");
    });
  });
}
