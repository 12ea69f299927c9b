// ChaosGuard's conditions and rules. GraphQL and the `/v3` routes serve the same objects.
import { allPages, path, type Path } from "../../http";
import type { Entity } from "../collection";
import { PAGE_SIZE, searchTerm, type ChaosApi, type Operation } from "./api";

export interface GuardKind {
  noun: "condition" | "rule";
  /** The key of its id, which the caller chooses. */
  idKey: "conditionId" | "ruleId";
  route: Path;
  /** What a write takes, besides its id. */
  writable: readonly string[];
  graphql: { name: string; input: string; selection: string; isListBare: boolean };
}

const INFRA_SPEC = "infraSpec { operator infraIds }";

export const CONDITIONS: GuardKind = {
  noun: "condition",
  idKey: "conditionId",
  route: path`/v3/chaosguard-conditions`,
  writable: ["name", "description", "tags", "infraType", "faultSpec", "k8sSpec", "machineSpec"],
  graphql: {
    name: "Condition",
    input: "ConditionRequest!",
    isListBare: false,
    selection: `
      conditionId name description tags infraType faultSpec { operator faults { faultType name } }
      k8sSpec {
        ${INFRA_SPEC} chaosServiceAccountSpec { operator serviceAccounts }
        applicationSpec { operator workloads { namespace kind label services applicationMapId env { name value } namespaceLabels } }
      }
      machineSpec { ${INFRA_SPEC} } rules { ruleId name }
    `,
  },
};

export const RULES: GuardKind = {
  noun: "rule",
  idKey: "ruleId",
  route: path`/v3/chaosguard-rules`,
  writable: ["name", "description", "tags", "isEnabled", "conditionIds", "userGroupIds", "timeWindows"],
  graphql: {
    name: "Rule",
    input: "RuleInput!",
    isListBare: true,
    selection: `
      ruleId name description tags isEnabled userGroupIds conditions { conditionId }
      timeWindows { timeZone startTime endTime duration recurrence { type spec { until value } } }
    `,
  },
};

/** The conditions or the rules of a project, in the form of the `/v3` routes. */
export interface GuardStore {
  find(id: string): Promise<Entity | undefined>;
  /** Each has its id and its name at least. With a `name`, others may still be listed. */
  list(name?: string): Promise<Entity[]>;
  create(id: string, entity: Entity): Promise<unknown>;
  /** Replaces the whole entity. */
  update(id: string, entity: Entity): Promise<unknown>;
  delete(id: string): Promise<unknown>;
}

function requestOf({ idKey, writable }: GuardKind, id: string, entity: Entity): Entity {
  // A rule must have a list of user groups, even an empty one.
  const complete: Entity = { ...entity, userGroupIds: entity.userGroupIds ?? [] };
  return { [idKey]: id, ...Object.fromEntries(writable.map((key) => [key, complete[key]])) };
}

export function restStore(api: ChaosApi, kind: GuardKind): GuardStore {
  const { route, idKey, noun } = kind;
  return {
    find: (id) => api.find(path`${route}/${id}`, idKey),
    list: (name) => api.list(route, `${noun}s`, { search: searchTerm(name) }),
    create: (id, entity) => api.post(route, requestOf(kind, id, entity)),
    update: (id, entity) => api.put(path`${route}/${id}`, requestOf(kind, id, entity)),
    delete: (id) => api.delete(path`${route}/${id}`),
  };
}

export function graphqlStore(api: ChaosApi, kind: GuardKind): GuardStore {
  const { noun, idKey } = kind;
  const { name, input, selection, isListBare } = kind.graphql;
  const byId = { [idKey]: "String!" };
  const write = (verb: string, parameters: Record<string, string>): Operation => ({
    field: `${verb}${name}`,
    parameters,
    selection: "message",
  });

  async function page(page: number, term: string | undefined): Promise<Entity[]> {
    const item = `${noun} { ${idKey} name }`;
    const parameters = { request: `List${name}Request!` };
    const operation = { field: `list${name}`, parameters, selection: isListBare ? item : `${noun}s { ${item} }` };
    const request = { pagination: { page, limit: PAGE_SIZE }, filter: term && { name: term } };
    const reply = await api.query<Entity>(operation, { request });
    return (((isListBare ? reply : reply?.[`${noun}s`]) ?? []) as Entity[]).map((one) => one[noun] as Entity);
  }

  return {
    async find(id) {
      const operation = { field: `get${name}`, parameters: byId, selection: `${noun} { ${selection} }` };
      const found = (await api.query(operation, { [idKey]: id }))?.[noun] as Entity | null | undefined;
      const conditionIds = (found?.conditions as Entity[] | null | undefined)?.map(({ conditionId }) => conditionId);
      return found ? { ...found, conditionIds } : undefined;
    },
    list: (wanted) =>
      allPages<Entity, number>(async (at = 0) => {
        const items = await page(at, searchTerm(wanted));
        return { items, next: items.length === PAGE_SIZE ? at + 1 : undefined };
      }),
    create: (id, entity) => api.mutate(write("add", { request: input }), { request: requestOf(kind, id, entity) }),
    update: (id, entity) =>
      api.mutate(write("update", { request: input }), { request: requestOf(kind, id, entity) }, { idempotent: true }),
    delete: (id) => api.mutate(write("delete", byId), { [idKey]: id }, { idempotent: true }),
  };
}
