import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path } from "../../../clients/http";
import { pollUpTo, precaution } from "../../../operation";
import { STABLE, string, type Listed, type ValuesOf } from "../../core";
import { callerDescriptor } from "../core/connectionData";
import { notBlank, subjectsByDescriptor } from "../fields";
import { isServiceIdentity } from "../graph/builtIn";
import { identitiesBy, identityOf, type Identity } from "../identities/identities";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { within, type Inside } from "../within";
import { feedPath, locateInScope, ofFeed, type FeedState } from "./feeds";

/** Unconfirmed: a subject that was made a moment ago may not be readable yet. */
const LOOKS_FOR_A_NEW_SUBJECT = 6;

const ROLES = ["reader", "collaborator", "contributor", "administrator"];

const OWN_ROLES = { excludeInheritedPermissions: true };

interface Permission {
  identityDescriptor: string;
  role: string;
}

const address = {
  ...ofFeed,
  /** The graph descriptor of the user or group. */
  identityDescriptor: string({
    ...notBlank,
    required: true,
    replaceOnChange: true,
    inBody: false,
    references: subjectsByDescriptor,
  }),
};

type Address = ValuesOf<typeof address>;

const idOf = ({ feedId = "", identityDescriptor }: Record<string, string>): string =>
  `${feedId.toLowerCase()}/${identityDescriptor}`;
const permissionsOf = ({ projectId, feedId }: Omit<Address, "identityDescriptor">): Path =>
  path`${feedPath(projectId, feedId)}/permissions`;

/** The role of a user or group on a feed. */
export const feedPermission = azuredevops.resource({
  type: "FeedPermission",
  inputs: {
    ...address,
    /** What they may do with the feed. */
    role: string({ required: true, oneOf: ROLES }),
    /** A name to send with the assignment. */
    displayName: string({ ...notBlank, writeOnly: true }),
  },
  outputs: {
    /** The id of the user or group. */
    identityId: string(STABLE),
  },
  holds: false,
  idFrom: ["feedId", "identityDescriptor"],
  identity: ["projectId", "feedId", "identityDescriptor"],
  importId: ["{projectId}/{feedId}/{identityDescriptor}", "{feedId}/{identityDescriptor}"],
  listing: within("Feed", listAssignments),
  lock: ({ feedId }) => `feed ${feedId}`,

  async locate(context) {
    const parts = await locateInScope(context);
    return parts && { ...parts, id: idOf(parts) };
  },

  find: async ({ client, inputs }) => (await assignment(client, inputs)) && idOf(inputs),

  read: ({ client, state }) => assignment(client, state),

  async create({ client, inputs, body }) {
    await assign(client, inputs, body);
    return idOf(inputs);
  },

  update: ({ client, inputs, body }) => assign(client, inputs, body),

  async delete({ client, state }) {
    // There is no delete, only a role that grants nothing: https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/feed/resource_feed_permission.go#L217
    if (await identityOf(client, state.identityDescriptor)) await assign(client, state, { role: "none" });
  },
});

async function assignment(client: AzureDevOps, address: Address): Promise<object | undefined> {
  const identity = await identityOf(client, address.identityDescriptor);
  if (!identity) return undefined;
  const list = (identityDescriptor?: string): Promise<Permission[] | undefined> =>
    ignoreErrors(
      "notFound",
      client.feeds.list<Permission>(permissionsOf(address), { ...OWN_ROLES, identityDescriptor }),
    );
  // A fixture may hold the whole list.
  const all = (await precaution(() => list(identity.descriptor))) ?? (await list());
  const found = all?.find(({ identityDescriptor }) => sameName(identityDescriptor, identity.descriptor));
  return found && found.role !== "none" ? { role: found.role, identityId: identity.id } : undefined;
}

async function listAssignments(context: Inside<FeedState>): Promise<Listed[]> {
  const { client, parent } = context;
  const feed = { projectId: parent.state.projectId, feedId: parent.id };
  const all = await client.feeds.list<Permission>(permissionsOf(feed), OWN_ROLES);
  const granted = all.filter(({ role }) => role !== "none");
  const descriptors = granted.map(({ identityDescriptor }) => identityDescriptor);
  const [identities, caller] = await Promise.all([
    identitiesBy(client, "descriptors", descriptors),
    callerDescriptor(context),
  ]);
  const known = new Map(identities.map((identity) => [identity.descriptor.toLowerCase(), identity]));
  return granted.flatMap(({ identityDescriptor: key, role }): Listed[] => {
    const identity = known.get(key.toLowerCase());
    if (identity && isGivenAtCreation(identity, role, caller)) return [];
    const at = { ...feed, identityDescriptor: identity?.subjectDescriptor ?? key };
    const holder = identity?.providerDisplayName?.split("\\").at(-1) ?? role;
    const listed = {
      id: idOf({ feedId: parent.id, identityDescriptor: at.identityDescriptor }),
      at,
      name: `${parent.state.name} ${holder}`,
    };
    if (!identity?.subjectDescriptor)
      return [{ ...listed, unsupported: "The organization no longer knows its holder." }];
    return [ROLES.includes(role) ? listed : { ...listed, unsupported: `No resource can give the role ${role}.` }];
  });
}

/**
 * A feed's creator and the administrators' groups own it, and build services are its collaborators.
 * https://learn.microsoft.com/azure/devops/artifacts/feeds/feed-permissions
 */
function isGivenAtCreation(identity: Identity, role: string, caller: string | undefined): boolean {
  const { subjectDescriptor = "", providerDisplayName = "" } = identity;
  if (role === "collaborator") return isServiceIdentity(subjectDescriptor);
  const isOwner = subjectDescriptor === caller || /\\Project (Collection )?Administrators$/.test(providerDisplayName);
  return role === "administrator" && isOwner;
}

async function assign(client: AzureDevOps, address: Address, settings: object): Promise<void> {
  const identity = await pollUpTo(LOOKS_FOR_A_NEW_SUBJECT, "the user or group", () =>
    identityOf(client, address.identityDescriptor),
  );
  if (!identity) throw new Error(`identityDescriptor ${address.identityDescriptor} names no user or group.`);
  // A program gives the graph's descriptor, but feeds take the identity's: https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/feed/resource_feed_permission.go#L129
  const permission = { ...settings, identityDescriptor: identity.descriptor, identityId: identity.id };
  await client.feeds.patch(permissionsOf(address), [permission], { idempotent: true });
}
