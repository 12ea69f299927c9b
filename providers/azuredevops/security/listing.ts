import type { AzureDevOps } from "../../../clients/azuredevops";
import type { ListContext, Listed, Listing, Values } from "../../core";
import { identitiesBy, type Identity } from "../identities/identities";
import { AccessControlList } from "./accessControl";
import { DEFAULT_GRANTS, administers, bareNameOf, mayBeDefault } from "./defaultGrants";
import { actionsOf } from "./namespaces";

/** For a token that another type lists. */
export const ANOTHER_TYPE = "another type";

type Target = Values | typeof ANOTHER_TYPE | undefined;

/** Where to look for entries: on one token, and perhaps on those below it. */
export interface Search {
  namespace: string;
  token: string;
  /** The inputs that name the token itself. */
  top: Values | typeof ANOTHER_TYPE;
  /** The inputs that name a token below, from what it adds to `token`. `undefined` means that none do. */
  below?(rest: string): Target | Promise<Target>;
  /** Whether the service sets up its default groups on this token below, as it does at the top. */
  hasDefaults?(rest: string): boolean;
}

/** An entry that a person has set. */
interface Grant {
  token: string;
  rest: string;
  descriptor: string;
  identity: Identity | undefined;
}

const NO_TARGET = "Its token names something that is gone, or that only SecurityPermissions can be declared for.";
const NO_PRINCIPAL = "It is for a user or group that is no longer in the organization.";

/** `searches` is given the id of the parent, if there is one. */
export function entriesIn(
  within: Listing<AzureDevOps>["within"],
  searches: (id: string, context: ListContext<AzureDevOps>) => Search[] | Promise<Search[]>,
): Listing<AzureDevOps> {
  return {
    within,
    async run(context) {
      const listed: Listed[] = [];
      let hasDefaults = false;
      for (const search of await searches(context.parent?.id ?? "", context)) {
        const found = await context.once(`grants ${search.namespace} ${search.token}`, () =>
          grantsAt(context.client, search),
        );
        const targets = new Map<string, Target>([["", search.top]]);
        for (const grant of found.grants) {
          if (!targets.has(grant.rest)) targets.set(grant.rest, await search.below?.(grant.rest));
          const target = targets.get(grant.rest);
          if (target !== ANOTHER_TYPE) listed.push(asListed(grant, target));
        }
        hasDefaults ||= found.hasDefaults && search.top !== ANOTHER_TYPE;
      }
      const id = context.parent?.id ?? "the organization";
      return hasDefaults
        ? [...listed, { id, name: context.parent?.state.name?.toString(), unsupported: DEFAULT_GRANTS }]
        : listed;
    },
  };
}

function asListed({ token, descriptor, identity }: Grant, target: Values | undefined): Listed {
  const principal = identity?.isActive === false ? undefined : identity?.subjectDescriptor;
  if (!identity || !principal) return { id: `${token}/${descriptor}`, unsupported: NO_PRINCIPAL };
  const id = `${token}/${principal}`;
  const name = [bareNameOf(identity), target?.branchName ?? target?.path].filter(Boolean).join(" ");
  return target ? { id, name, at: { ...target, principal } } : { id, name, unsupported: NO_TARGET };
}

async function grantsAt(client: AzureDevOps, search: Search): Promise<{ grants: Grant[]; hasDefaults: boolean }> {
  const top = new AccessControlList(client, search.namespace, search.token);
  const lists = search.below
    ? await top.withDescendants()
    : [{ token: top.token, inherits: true, entries: await top.entries() }];
  const actions = await actionsOf(client, search.namespace);
  const all = lists.flatMap(({ token, inherits, entries }) => {
    const rest = token.slice(search.token.length).replace(/^[/:]|[/:]$/g, "");
    // Unconfirmed: turning inheritance off copies the inherited entries here. Only they then let anyone in.
    const isWhereDefaultsAre = !rest || !inherits || !!search.hasDefaults?.(rest);
    return entries
      .filter(({ allow, deny }) => allow || deny)
      .map((entry) => ({
        token,
        rest,
        descriptor: entry.descriptor,
        administers: administers(actions, entry),
        isWhereDefaultsAre,
      }));
  });
  // Each branch has an entry for its creator, and those need no look-up.
  // https://learn.microsoft.com/en-us/azure/devops/repos/git/branch-permissions#set-permissions
  const undecided = all.filter((entry) => !mayBeDefault(entry));
  const identities = await identitiesBy(client, "descriptors", [
    ...new Set(undecided.map(({ descriptor }) => descriptor)),
  ]);
  const known = new Map(identities.map((identity) => [identity.descriptor.toLowerCase(), identity]));
  const grants = undecided
    .map((entry) => ({ ...entry, identity: known.get(entry.descriptor.toLowerCase()) }))
    .filter((entry) => !mayBeDefault(entry, entry.identity));
  return { grants, hasDefaults: grants.length < all.length };
}
