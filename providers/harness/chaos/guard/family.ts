// A condition or a rule of ChaosGuard. Each has a type for GraphQL and one for the `/v3` routes.
import { randomUUID } from "node:crypto";
import type { Entity, HarnessClient, Scope } from "../../../../clients/harness";
import { ChaosApi, graphqlStore, restStore, type GuardKind, type GuardStore } from "../../../../clients/harness/chaos";
import { extend, objectLookup, string } from "../../../core";
import type { Fields, Hooks, LookupDefinition, Member, NoFields, ResourceDefinition } from "../../../core";
import { agreeOn } from "../../shared/listing";
import { withScope } from "../../shared/scope";
import { PROJECT } from "../../shared/targets";
import { harness } from "../../vendor";
import { idResult, inProject, type labels } from "../fields";
import { idByName, listedInChaos } from "../select";

/** Which objects, and through which API. */
export interface Door {
  kind: GuardKind;
  api: "graphql" | "v3";
}

export const storeOf = ({ kind, api }: Door, client: HarnessClient, scope: Scope): GuardStore =>
  (api === "v3" ? restStore : graphqlStore)(new ChaosApi(client, scope), kind);

type Known = typeof inProject & typeof labels;

export function guardObject<I extends Fields>(
  door: Door,
  member: Member<HarnessClient, I, NoFields, Entity>,
): ResourceDefinition<I, NoFields> {
  const { kind } = door;
  const family: Hooks<HarnessClient, Known, Fields, Entity> = {
    lookalikes: ["name"],
    holds: false,
    importId: "{orgId}/{projectId}/{id}",
    listing:
      door.api === "v3"
        ? listedInChaos([PROJECT], async (api) =>
            (await restStore(api, kind).list()).map((one) => ({ identifier: String(one[kind.idKey]) })),
          )
        : { comesOutAs: `${member.type}V3`, overlaps: agreeOn("id", "orgId", "projectId") },

    async read({ client, id, state }) {
      const found = await storeOf(door, client, state).find(id);
      return found && withScope(found, state);
    },
    async find({ client, inputs }) {
      const all = await storeOf(door, client, inputs).list(inputs.name);
      return all.filter(({ name }) => name === inputs.name).map((one) => String(one[kind.idKey]));
    },
    async create({ client, inputs, body }) {
      // The caller chooses the id. One that was deleted is only marked so, and is not used again.
      const id = `${kind.noun}-${randomUUID()}`;
      await storeOf(door, client, inputs).create(id, body);
      return id;
    },
    update: ({ client, id, inputs, merged }) => storeOf(door, client, inputs).update(id, merged),
    delete: ({ client, id, state }) => storeOf(door, client, state).delete(id),
  };
  return harness.resource(extend<HarnessClient, Known, I, NoFields, Entity>(family, member));
}

export const byId = {
  ...inProject,
  /** Its id, or `org/project/id`. */
  id: string(),
};

export const byIdentity = {
  ...inProject,
  /** Its id. */
  identity: string(),
};

const byName = {
  /** Its name. */
  name: string(),
};

export const lastSegment = (id: string): string => id.slice(id.lastIndexOf("/") + 1);

/** `by` has the scope, and the object's id as `id` or `identity`. */
export function guardLookup<By extends Fields, O extends Fields>(
  door: Door,
  name: string,
  by: By,
  outputs: O,
): LookupDefinition<typeof byName & By, O & By & typeof idResult> {
  const idName = "id" in by ? "id" : "identity";
  const lookup: LookupDefinition<object, object> = objectLookup(harness, {
    name,
    address: { ...byName, ...by } as Fields,
    exactlyOne: [[idName, "name"]],
    outputs: { ...outputs, ...by, ...idResult } as Fields,
    expectable: [],
    async find(client: HarnessClient, wanted) {
      const store = storeOf(door, client, wanted);
      const given = wanted[idName] as string | undefined;
      const id = given
        ? lastSegment(given)
        : idByName(await store.list(wanted.name as string), wanted.name as string, door.kind.idKey);
      const found = id === undefined ? undefined : await store.find(id);
      return found && withScope({ ...found, id, identity: id }, wanted);
    },
  });
  return lookup as LookupDefinition<typeof byName & By, O & By & typeof idResult>;
}
