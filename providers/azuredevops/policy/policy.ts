import { path, type Path } from "../../../clients/http";
import { asObject, boolean, toWire, type Fields, type NoFields, type ResourceDefinition } from "../../core";
import { isAsDeclared } from "../asDeclared";
import { locateInProject } from "../core/projects";
import { inProjectByIdOrName } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";

interface Scope {
  repositoryId?: string | null;
  refName?: string | null;
  matchKind?: string | null;
}

interface Configuration {
  id: number;
  type: { id: string; displayName?: string };
  isDeleted?: boolean;
  settings: { scope?: Scope[] };
}

const common = {
  ...inProjectByIdOrName,
  /** Whether the policy is in force. */
  enabled: boolean({ wire: "isEnabled", default: true }),
  /** Whether it blocks what breaks it, rather than only warning. */
  blocking: boolean({ wire: "isBlocking", default: true }),
};

export type PolicyDefinition<I> = ResourceDefinition<typeof common & I, NoFields>;

export interface Policy<I extends Fields> {
  type: string;
  /** The vendor's id for this kind of policy, the same in every organization. */
  policyType: string;
  /** The fields that make up the configuration's `settings`, its `scope` included. */
  inputs: I;
  /** A scope can have several of this kind, so only one that is the same in every way collides. */
  several?: boolean;
}

const configurationsIn = (projectId: string): Path => path`/${projectId}/_apis/policy/configurations`;

/** A kind of policy. Branch and repository policies are all configurations of one API. */
export function policy<I extends Fields>({ type, policyType, inputs: own, several }: Policy<I>): PolicyDefinition<I> {
  const fields = { ...common, ...own };
  return azuredevops.resource<typeof common, NoFields, Configuration>({
    type,
    inputs: fields,
    identity: ["projectId", ...(Object.keys(own) as never[])],
    importId: "{projectId}/{id}",
    locate: locateInProject,

    async find({ client, inputs }) {
      const { projectId } = inputs;
      const wanted = (toWire(asObject(fields), inputs).settings as Configuration["settings"]).scope ?? [];
      const isWanted = (scope: Scope): boolean => wanted.some((other) => sameScope(scope, other));
      const collides = (other: Configuration): boolean | undefined =>
        several ? isAsDeclared(fields, { ...other, projectId }, inputs) : other.settings.scope?.some(isWanted);
      const all = await client.policy.list<Configuration>(configurationsIn(projectId), { policyType });
      return all.find((other) => !other.isDeleted && collides(other))?.id.toString();
    },

    async read({ client, id, state }) {
      const found = await client.policy.find<Configuration>(path`${configurationsIn(state.projectId)}/${id}`);
      if (!found || found.isDeleted) return undefined;
      if (sameName(found.type.id, policyType)) return found;
      throw new Error(`policy ${id} is of another kind: ${found.type.displayName ?? found.type.id}.`);
    },

    async create({ client, inputs, body }) {
      const configuration = { ...body, type: { id: policyType } };
      return (await client.policy.post<Configuration>(configurationsIn(inputs.projectId), configuration)).id.toString();
    },

    update: ({ client, id, inputs, merged }) =>
      client.policy.put(path`${configurationsIn(inputs.projectId)}/${id}`, merged),

    delete: ({ client, id, state }) => client.policy.delete(path`${configurationsIn(state.projectId)}/${id}`),
  }) as PolicyDefinition<I>;
}

function sameScope(a: Scope, b: Scope): boolean {
  return (
    sameName(a.repositoryId ?? "", b.repositoryId ?? "") &&
    (a.refName ?? "") === (b.refName ?? "") &&
    sameName(a.matchKind ?? "Exact", b.matchKind ?? "Exact")
  );
}
