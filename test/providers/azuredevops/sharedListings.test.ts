import { setTimeout as delay } from "node:timers/promises";
import { expect } from "chai";
import { getGroup, getIdentityGroup } from "../../../providers/azuredevops";
import { descriptorFor } from "../../../providers/azuredevops/graph/entraGroups";
import { KEPT_FOR_MS, READS_BEFORE_KEEPING } from "../../../providers/azuredevops/sharedListings";
import { TestStack } from "../../../testing";
import { rejection } from "../../support/rejection";
import { withAlias } from "./identities/alias";
import { lookUpIn } from "./identities/lookUp";
import { needRepository } from "./needs";
import { expectRefusal, requestsOf, useOrganization, warningsOf } from "./support";

const GROUP = "azuredevops:Group";
const FIRST = [...Array(READS_BEFORE_KEEPING).keys()].map((n) => `first${n}`);
const isListing = (request: string) => /^GET .*\/(configurations|groups)\?/.test(request);
const listingsOf = async (work) => (await requestsOf(work)).filter(({ request }) => isListing(request)).length;
const objectId = (name: string) =>
  `${Buffer.from(name.padEnd(6)).toString("hex").slice(4)}-0000-4000-8000-0000000000ab`;

const KINDS = {
  "policies on one branch": async ({ need, projectId }) => {
    const scopes = [{ repositoryId: await needRepository(need, projectId, "web"), repositoryRef: "refs/heads/main" }];
    return ["azuredevops:BranchPolicyStatusCheck", (name) => ({ projectId, settings: { name, scopes } })];
  },
  "project-wide policies": async ({ projectId }) => [
    "azuredevops:BranchPolicyStatusCheck",
    (name) => ({ projectId, settings: { name, scopes: [{ matchType: "DefaultBranch" }] } }),
  ],
  "checks on one target": async ({ need, projectId }) => {
    const { id } = await need("azuredevops:Environment", { projectId, name: "live" });
    const target = { projectId, targetResourceType: "environment", targetResourceId: id };
    return ["azuredevops:CheckBranchControl", (displayName) => ({ ...target, displayName })];
  },
  "groups with unsearchable names": async () => [GROUP, (name) => ({ displayName: `[${name}]` })],
  "Entra groups by id": async () => [GROUP, (name) => ({ originId: objectId(name) })],
  "Entra groups by address": async () => [GROUP, (name) => ({ mail: `${name}@example.com` })],
};

for (const [kind, prepare] of Object.entries(KINDS)) {
  describe(`azuredevops ${kind}, in a run that keeps their listing`, () => {
    const org = useOrganization();
    const isEntra = kind.startsWith("Entra");
    const isDated = !kind.includes("groups");
    let type, argsFor;
    beforeEach(async () => void ([type, argsFor] = await prepare(org)));

    const up = async (name: string, like = name, stack = org.stack) =>
      (await stack.up(type, name, argsFor(like))).outputs.id;
    const inRun = (work: () => Promise<unknown>) => () =>
      org.stack.inOneRun(async () => {
        for (const name of FIRST) await up(name);
        await work();
      });
    const bySomeoneElse = async (name: string) => {
      const id = await up(name, name, new TestStack(org.config));
      // What is made within one round trip of a create cannot be told from its own.
      await delay(200);
      return id;
    };
    const expectExisting = (work, id: string) => expectRefusal(work, new RegExp(`already exists, with id ${id},`));

    it(
      "lists nothing for a new one",
      inRun(async () => expect(await listingsOf(() => up("new"))).to.equal(0)),
    );

    it(
      "refuses a double of one that the run has made since, though both come at once",
      inRun(async () => {
        const results = await Promise.allSettled([up("one", "twin"), up("two", "twin")]);
        expect(results.map(({ status }) => status)).to.deep.equal(["fulfilled", "rejected"]);
        await expectExisting(() => up("three", "twin"), org.stack.outputs("one").id);
      }),
    );

    it("makes again one that the run has deleted, without listing", async () => {
      await up("old");
      await inRun(async () => {
        await org.stack.destroy("old", { allowDataLoss: true });
        expect(await listingsOf(() => up("again", "old"))).to.equal(0);
      })();
    });

    it(
      "makes again one that someone else has deleted",
      inRun(async () => {
        await org.stack.fork().destroy("first0");
        await up("again", "first0");
        expect(await org.stack.refresh("again")).to.not.equal(undefined);
      }),
    );

    it(
      "refuses a double of what another provider of the run has made",
      inRun(async () => {
        const other = org.stack.fork({ ...org.config, "azuredevops:personalAccessToken": "another-token" });
        Object.assign(other, { journal: org.stack["journal"] });
        const id = await up("theirs", "theirs", other);
        await expectExisting(() => up("theirs"), id);
      }),
    );

    it("does not carry the listing into the next run", async () => {
      await inRun(() => up("new"))();
      const id = await bySomeoneElse("theirs");
      await org.stack.inOneRun(() => expectExisting(() => up("theirs"), id));
    });

    it(
      "sees someone else's once the listing is too old",
      inRun(async () => {
        const id = await bySomeoneElse("theirs");
        const { now } = Date;
        Date.now = () => now() + KEPT_FOR_MS;
        await expectExisting(() => up("theirs"), id).finally(() => (Date.now = now));
      }),
    );

    it(
      "does not take someone else's for its own after a create that was lost on its way",
      inRun(async () => {
        const id = await bySomeoneElse("theirs");
        org.failNext(/^POST/, "error-before");
        const { message } = await rejection(up("theirs"));
        expect(org.stack.outputs("theirs")).to.equal(undefined);
        expect(message).to.include(isEntra ? "already exists" : "may have been created");
        await expectExisting(() => up("theirs"), id);
      }),
    );

    if (isEntra || isDated) {
      it(
        "finds its own after a lost reply",
        inRun(async () => {
          org.failNext(/^POST/, "error-after");
          const requests = await requestsOf(() => up("lost"));
          expect(requests.filter(({ writes }) => writes)).to.have.length(1);
          await expectExisting(() => up("twin", "lost"), org.stack.outputs("lost").id);
        }),
      );
    }

    if (!isEntra) {
      it(
        "follows an update by the run",
        inRun(async () => {
          const id = await up("first0", "edited");
          await expectExisting(() => up("twin", "edited"), id);
          expect(await up("heir", "first0")).to.not.equal(id);
        }),
      );
    }

    if (isDated) {
      it(
        "takes its own and spares someone else's double after a lost reply, and warns",
        inRun(async () => {
          const other = new TestStack(org.config);
          const theirs = await up("theirs", "theirs", other);
          await delay(200);
          org.failNext(/^POST/, "error-after");
          expect(await warningsOf(() => up("theirs"))).to.have.length(1);
          expect(org.stack.outputs("theirs").id).to.not.equal(theirs);
          expect(await other.refresh("theirs")).to.include({ id: theirs });
        }),
      );

      it("tells its own from someone else's when the server's clock is an hour ahead", async () => {
        const later = (key, value) =>
          /^created(Date|On)$/.test(key) ? new Date(Date.parse(value) + 3_600_000).toISOString() : value;
        org.tamper = ({ method }, body) =>
          body && !(method === "POST" && !body["id"]) && JSON.stringify(body).includes('"created')
            ? [200, JSON.parse(JSON.stringify(body), later)]
            : undefined;
        await inRun(async () => {
          await bySomeoneElse("theirs");
          org.failNext(/^POST/, "error-before");
          expect((await rejection(up("theirs"))).message).to.include("may have been created");
        })();
      });
    } else {
      it(
        "does not take over one that someone else has just made",
        inRun(async () => {
          await bySomeoneElse("theirs");
          expect((await rejection(up("theirs"))).message).to.include("already exists");
          expect(org.stack.outputs("theirs")).to.equal(undefined);
        }),
      );
    }

    if (kind === "project-wide policies") {
      it(
        "refuses a double of one that the run has made under the project's name",
        inRun(async () => {
          const { outputs } = await org.stack.up(type, "named", { ...argsFor("twin"), projectId: "Shop" });
          await expectExisting(() => up("twin"), outputs.id);
        }),
      );
    }

    if (kind === "Entra groups by id") {
      it("lists where descriptors do not follow from object ids", async () => {
        const odd = { descriptor: "aadgp.b2Rk", origin: "aad", originId: objectId("oddone") };
        org.tamper = ({ method, url }, body) =>
          isListing(`${method} ${url}?`) ? [200, { value: [...body["value"], odd] }] : undefined;
        await inRun(async () => expect(await listingsOf(() => up("new"))).to.equal(1))();
      });
    }

    if (kind === "Entra groups by address") {
      it("lists where the search does not find Entra groups", async () => {
        org.tamper = ({ url }) => (url.includes("searchFilter=") ? [200, { count: 0, value: [] }] : undefined);
        await inRun(async () => {
          const id = await bySomeoneElse("theirs");
          await expectExisting(() => up("theirs"), id);
        })();
      });

      it("does not take over someone else's by an alias", async () => {
        org.stack = new TestStack(await withAlias(org.config, "alias@example.com", "theirs@example.com"));
        await inRun(async () => {
          const id = await bySomeoneElse("theirs");
          expect((await rejection(up("alias"))).message).to.include(`alias of theirs@example.com, with id ${id}`);
          expect(org.stack.outputs("alias")).to.equal(undefined);
        })();
      });
    }

    if (kind === "groups with unsearchable names") {
      it(
        "does not share the listing with another organization of the run",
        inRun(async () => {
          const url = org.config["azuredevops:orgServiceUrl"].replace(/sandbox$/, "other");
          const config = { ...org.config, "azuredevops:orgServiceUrl": url };
          const id = await up("theirs", "theirs", new TestStack(config));
          const other = Object.assign(new TestStack(config), { journal: org.stack["journal"] });
          expect((await rejection(up("theirs", "theirs", other))).message).to.include(`already exists, with id ${id},`);
        }),
      );
    }
  });
}

describe("an Entra group's descriptor", () => {
  const org = useOrganization();
  // From the examples of Microsoft's vsts-rest-api-specs, MaterializeAADGroupByOID*.json.
  const PREFIX = "aadgp.Uy0xLTktMTU1MTM3NDI0NS0xMjA0NDAwOTY5LTI0MDI5ODY0MTMtMjE3OTQwODYxNi0zLT";
  const EXAMPLES = {
    "77ed2186-aaf6-4299-ac9e-37ba282c2b95": "IyNTAzNzA0MjMtNDEzODM3NTQ5MC0yODk2MDUwMTA2LTY3Mzk4MzM4MQ",
    "7dee3381-2ec2-41c2-869a-7afe9b574095": "IxNjc2NjQyNTMtMzI1Nzg0NDI4OS0yMjU4MjcwOTc0LTI2MDYxODY2NDU",
    "f0d20172-7b96-42f6-9436-941433654b48": "E5MTI3MjIxNjAtMjUyNDcwNjM3MC0yNDg2NjA0ODIwLTg2MjI3NjQyNA",
  };

  it("is the vendor's, in the provider and in the sandbox", async () => {
    for (const [originId, rest] of Object.entries(EXAMPLES)) {
      expect(descriptorFor(originId.toUpperCase())).to.equal(PREFIX + rest);
      expect(await org.call("POST", "_apis/graph/groups", { originId })).to.include({ descriptor: PREFIX + rest });
    }
  });
});

for (const [definition, prefix, key] of [
  [getGroup, "", "descriptor"],
  [getIdentityGroup, "[Shop]\\", "subjectDescriptor"],
] as const) {
  describe(`azuredevops ${definition.declaration.name}, once it keeps the listing`, () => {
    const org = useOrganization();
    const find = async (name) =>
      (await lookUpIn(org)(definition, { projectId: org.projectId, name: prefix + name }))[key];
    const up = async (name, displayName) =>
      (await org.stack.up(GROUP, name, { scope: org.projectId, displayName })).outputs.id;
    beforeEach(async () => {
      await up("staff", "Staff");
      for (let reads = 0; reads < READS_BEFORE_KEEPING; reads++) await find("Readers");
    });

    it("finds a group without listing", async () => {
      const { id } = org.stack.outputs("staff");
      expect(await listingsOf(async () => expect(await find("staff")).to.equal(id))).to.equal(0);
    });

    it("finds a group that was made since", async () => {
      const id = await up("new", "New");
      expect(await find("New")).to.equal(id);
    });

    it("gives the group that has the name now", async () => {
      await up("staff", "Former staff");
      const id = await up("heir", "Staff");
      expect(await find("Staff")).to.equal(id);
    });

    it("does not give a group that was deleted since", async () => {
      await org.stack.destroy("staff");
      expect((await rejection(find("Staff"))).message).to.include("nothing matches");
    });
  });
}
