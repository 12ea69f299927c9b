import type { HarnessClient } from "../../../clients/harness";
import { RepoParts, type RepoAddress, type RepoPart, type RepoPartKind } from "../../../clients/harness/repoParts";
import { extend, hasUnknown, integer, STABLE, string } from "../../core";
import type { Fields, Hooks, Member, ResourceDefinition } from "../../core";
import { projectNeedsOrganization } from "../shared/entity";
import { listedIn } from "../shared/listing";
import { atEveryScope, expectAddress } from "../shared/references";
import { queryScope, withScope } from "../shared/scope";
import { harness } from "../vendor";

const REPO = "platform.Repo";

export const partAddress = {
  /** The resource's id. Unique among its kind in the repository, whatever its case. */
  identifier: string({
    required: true,
    replaceOnChange: true,
    ignoreCase: true,
    maxLength: 100,
    pattern: [/^(?!\.+$)[\w.-]+$/, "hold only letters, digits and -_."],
  }),
  /** The identifier of its repository. */
  repoIdentifier: string({
    required: true,
    minLength: 1,
    replaceOnChange: true,
    ignoreCase: true,
    inBody: false,
    references: { type: REPO, output: "identifier" },
  }),
  /** The identifier of the repository's organization. Unset, the repository belongs to the account. */
  orgId: queryScope.orgId,
  /** The identifier of the repository's project, in the organization `orgId`. */
  projectId: queryScope.projectId,
};

export const description = string({ maxLength: 1024, cleared: "" });

export const created = integer(STABLE);

/** A part, with the address that a reply does not repeat. */
export const placed = (part: RepoPart | undefined, repo: RepoAddress): RepoPart | undefined =>
  part && { ...withScope(part, repo), identifier: part.identifier, repoIdentifier: repo.repoIdentifier };

type PartMember<I extends Fields, O extends Fields> = Member<HarnessClient, I, O, RepoPart> & {
  kind: RepoPartKind;
  /** For a kind that has several types: whether one is of the member's. */
  isOfType?(part: RepoPart): boolean;
};

/** A rule or a webhook of a repository. */
export function repoPart<I extends Fields & typeof partAddress, O extends Fields>({
  kind,
  isOfType = () => true,
  ...member
}: PartMember<I, O>): ResourceDefinition<I, O> {
  const parts = (client: HarnessClient, repo: RepoAddress): RepoParts => new RepoParts(client, kind, repo);

  /** A repository that is renamed takes its parts along. The time of its creation tells one from a namesake. */
  async function renamed(
    client: HarnessClient,
    id: string,
    state: Partial<RepoAddress> & { created?: unknown },
    repoIdentifier: string | undefined,
  ): Promise<RepoPart | undefined> {
    if (!repoIdentifier || repoIdentifier === state.repoIdentifier || !state.created) return undefined;
    const repo = { orgId: state.orgId, projectId: state.projectId, repoIdentifier };
    const there = await parts(client, repo).find(id);
    return there?.created === state.created ? placed(there, repo) : undefined;
  }

  const family: Hooks<HarnessClient, typeof partAddress, Fields, RepoPart> = {
    identity: ["orgId", "projectId", "repoIdentifier", "identifier"],
    idFrom: ["identifier"],
    importId: atEveryScope("{repoIdentifier}/{id}"),
    validate: projectNeedsOrganization,
    holds: false,
    listing: listedIn([REPO], async ({ client, scope, parent }) => {
      const repoIdentifier = String(parent.state.identifier ?? parent.id);
      const all = await parts(client, { ...scope, repoIdentifier }).list();
      return all.filter(isOfType).map(({ identifier }) => ({ identifier, at: { repoIdentifier } }));
    }),
    async judge({ client, id, state, inputs, changed }) {
      if (!changed.includes("repoIdentifier") || hasUnknown(inputs.repoIdentifier)) return {};
      return (await renamed(client, id, state, inputs.repoIdentifier)) ? { inPlace: ["repoIdentifier"] } : {};
    },

    async read({ client, id, state, wanted }) {
      expectAddress(state, "repoIdentifier");
      const found = placed(await parts(client, state).findKnown(id), state);
      if (found && !isOfType(found)) throw new Error(`${id} is of type ${String(found.type)}, which this is not for.`);
      return found ?? renamed(client, id, state, wanted?.repoIdentifier);
    },
    find: async ({ client, inputs }) => (await parts(client, inputs).find(inputs.identifier))?.identifier,
    create: async ({ client, inputs, body }) => (await parts(client, inputs).create(body)).identifier,
    update: ({ client, id, inputs, body }) => parts(client, inputs).update(id, body),
    delete: ({ client, id, state }) => parts(client, state).delete(id),
  };
  return harness.resource(extend<HarnessClient, typeof partAddress, I, O, RepoPart>(family, member));
}
