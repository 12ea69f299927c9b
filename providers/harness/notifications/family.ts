import type { Entity, HarnessClient } from "../../../clients/harness";
import { scopeKey } from "../../../clients/harness/contents";
import { V1Documents, type V1Document, type V1Route } from "../../../clients/harness/v1Documents";
import { extend, pick } from "../../core";
import type { Fields, Hooks, Listing, Member, Objection, ResourceDefinition } from "../../core";
import { importForms } from "../shared/entity";
import { inEveryScope } from "../shared/listing";
import { harness } from "../vendor";
import { scopeOf, type centralScope, type CentralScope, type named } from "./fields";

type Known = typeof named & typeof centralScope;

const projectNeedsOrg = ({ org, project }: CentralScope): Objection =>
  !!project && !org && { path: "org", reason: "is required when project is set" };

/** The document, with the scope that was asked for: a reply need not repeat it. */
export async function findCentral(
  client: HarnessClient,
  route: V1Route,
  { identifier, org, project }: CentralScope & { identifier: string },
): Promise<V1Document | undefined> {
  if (project && !org) throw new Error("org is required when project is set.");
  const found = await new V1Documents(client, route, scopeOf({ org, project })).find(identifier);
  return found && { ...found, account: client.accountId, org: org || undefined, project: project || undefined };
}

export const centralListing = (
  route: V1Route,
  isOfType: (document: V1Document) => boolean = () => true,
): Listing<HarnessClient> =>
  inEveryScope(async ({ client, scope }) =>
    (await new V1Documents(client, route, scope).list())
      .filter(isOfType)
      .map(({ identifier }) => ({ identifier, at: { org: scope.orgId, project: scope.projectId } })),
  );

/** A document of the notification service, in whichever of `org` and `project` its inputs have. */
export function centralDocument<I extends Fields & typeof named, O extends Fields>({
  route,
  ...member
}: Member<HarnessClient, I, O, Entity> & { route: V1Route }): ResourceDefinition<I, O> {
  const scope = (["org", "project"] as const).filter((name) => name in member.inputs);
  const documents = (client: HarnessClient, at: CentralScope): V1Documents =>
    new V1Documents(client, route, scopeOf(at));
  // Two types stand for the same rules. A program that imports a rule as one and drops the other must keep the rule.
  const claim = (at: CentralScope, identifier: string): string =>
    `${route.name} ${scopeKey(scopeOf(at))} ${identifier}`;

  const family: Hooks<HarnessClient, Known, Fields, Entity> = {
    identity: [...scope, "identifier"],
    idFrom: ["identifier"],
    importId: importForms(scope, member.inputs),
    validate: projectNeedsOrg,
    holds: false,
    claims: (inputs) => [claim(inputs, inputs.identifier)],

    read: ({ client, id, state }) => findCentral(client, route, { ...pick(state, ...scope), identifier: id }),
    find: async ({ client, inputs }) => (await documents(client, inputs).search(inputs.identifier))?.identifier,
    create: async ({ client, inputs, body }) => (await documents(client, inputs).create(body)).identifier,
    update: ({ client, id, inputs, merged }) => documents(client, inputs).update(id, merged),
    async delete({ client, id, state, entries }) {
      if (entries.release(claim(state, id))) await documents(client, state).delete(id);
    },
  };
  return harness.resource(extend<HarnessClient, Known, I, O, Entity>(family, member));
}
