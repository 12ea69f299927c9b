import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { scopeKey } from "../../../clients/harness/contents";
import { listReliabilityObjects } from "../../../clients/harness/contents/reliability";
import { ReliabilityObjects, type ReliabilityRoute } from "../../../clients/harness/reliability";
import { extend, getOwn } from "../../core";
import type { Fields, Hooks, Member, NoFields, ResourceDefinition, Values } from "../../core";
import { addressHooks } from "../shared/entity";
import { identifier, projectScope } from "../shared/fields";
import { inProjects } from "../shared/listing";
import { expectAddress } from "../shared/references";
import { harness } from "../vendor";
import { keepingRules, linkedRules } from "./linkedRules";

export const address = {
  /** What other entities call it, and the resource's id. Unique among its kind in its project. */
  identifier: identifier(),
  /** The identifier of its project's organization. */
  orgId: { ...projectScope.orgId, inBody: true, wire: "orgIdentifier" },
  /** The identifier of its project. */
  projectId: { ...projectScope.projectId, inBody: true, wire: "projectIdentifier" },
};

/** The options of `request`. The bridged package reads none of it, so a program that imported the object may lack it. */
export const wholeRequest = { wire: [], serverDefault: true, changesWith: ["request"] };

type ReliabilityMember<I extends Fields> = Member<HarnessClient, I, NoFields, Entity> & {
  route: ReliabilityRoute;
  /** A read, with the program's own text for each spec that it shows. `request` is the program's. */
  withDeclaredSpecs(live: Entity, request: Values): Entity;
  /** The lists that Harness cannot do without, though they may be empty. */
  withLists?(body: Entity): Entity;
};

/** An object of Service Reliability Management, whose settings are all in the input `request`. */
export function reliabilityObject<I extends Fields & typeof address>({
  route,
  withDeclaredSpecs,
  withLists = (body) => body,
  ...member
}: ReliabilityMember<I>): ResourceDefinition<I, NoFields> {
  const objects = (client: HarnessClient, scope: Scope): ReliabilityObjects =>
    new ReliabilityObjects(client, route, scope);

  const family: Hooks<HarnessClient, typeof address, Fields, Entity> = {
    ...addressHooks(address),
    listing: inProjects(({ client, scope }) => listReliabilityObjects(client, route, scope)),
    // Between a write that ends a link and the rule's return, no other write may miss the rule.
    lock: (scope) => `reliability in ${scopeKey(scope)}`,

    async read({ client, id, state, wanted }) {
      expectAddress(state, "orgId", "projectId");
      const live = await objects(client, state).find(id);
      return live && withDeclaredSpecs(live, Object(getOwn(wanted, "request") ?? getOwn(state, "request")));
    },
    find: async ({ client, inputs }) => (await objects(client, inputs).find(inputs.identifier))?.identifier,
    async create({ client, inputs, body }) {
      if (!getOwn(inputs, "request")) throw new Error("request is required to create it.");
      return (await objects(client, inputs).create(withLists(body))).identifier;
    },
    update({ client, id, inputs, live, merged }) {
      const unlinked = linkedRules(live).filter((rule) => !linkedRules(merged).includes(rule));
      return keepingRules(client, inputs, unlinked, () => objects(client, inputs).update(id, withLists(merged)));
    },
    async delete({ client, id, state }) {
      const unlinked = linkedRules(await objects(client, state).find(id));
      await keepingRules(client, state, unlinked, () => objects(client, state).delete(id));
    },
  };
  return harness.resource(extend<HarnessClient, typeof address, I, NoFields, Entity>(family, member));
}
