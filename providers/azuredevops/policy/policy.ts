import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import {
  asObject,
  boolean,
  extend,
  toWire,
  type Fields,
  type Hooks,
  type MemberHooks,
  type ResourceDefinition,
} from "../../core";
import { isAsDeclared } from "../asDeclared";
import { locateInProject } from "../core/projects";
import { inProjectByIdOrName, namesOf } from "../fields";
import { sameName } from "../names";
import { judgeProject, resolvedProject, resolveProject } from "../pipelines/projectByName";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { configurationsIn, listsFor, policiesAround, type Configuration, type Scope } from "./configurations";
import { policyListing } from "./listing";

const common = {
  ...inProjectByIdOrName,
  /** Whether the policy is in force. */
  enabled: boolean({ wire: "isEnabled", default: true }),
  /** Whether it blocks what breaks it, rather than only warning. */
  blocking: boolean({ wire: "isBlocking", default: true }),
};

const listings = new SharedListings<Configuration>({
  noun: "policy",
  idOf: ({ id }) => id.toString(),
  createdAt: ({ createdDate }) => createdDate,
});

export type PolicyDefinition<I> = ResourceDefinition<typeof common & I, typeof resolvedProject>;

/** `I` is the fields that make up the configuration's `settings`, its `scope` included. */
export interface Policy<I extends Fields> extends MemberHooks<
  AzureDevOps,
  NoInfer<typeof common & I>,
  typeof resolvedProject,
  Configuration
> {
  type: string;
  /** The vendor's id for this kind of policy, the same in every organization. */
  policyType: string;
  /** A scope can have several of this kind, so only one that is the same in every way collides. */
  several?: boolean;
}

/** A kind of policy. Branch and repository policies are all configurations of one API. */
export function policy<I extends Fields>(kind: Policy<I> & { inputs: I }): PolicyDefinition<I> {
  const { policyType, several, ...member } = kind;
  const fields = { ...common, ...member.inputs };
  const family: Hooks<AzureDevOps, typeof common, Fields, Configuration> = {
    importId: "{projectId}/{id}",
    locate: locateInProject,
    listing: policyListing(policyType),
    holds: false,
    judge: judgeProject,

    find(context) {
      const { client, inputs } = context;
      const { projectId } = inputs;
      const wanted = (toWire(asObject(fields), inputs).settings as Configuration["settings"]).scope ?? [];
      const isWanted = (scope: Scope): boolean => wanted.some((other) => sameScope(scope, other));
      const collides = (other: Configuration): boolean | undefined =>
        several ? isAsDeclared(fields, { ...other, projectId }, inputs) : other.settings.scope?.some(isWanted);
      // A policy that is the same in every way has every scope, so one of them finds it.
      const scopes = several ? wanted.slice(0, 1) : wanted;
      return listings.find(context, {
        project: projectId,
        filter: listsFor(policyType, scopes),
        list: () => policiesAround(client, projectId, policyType, scopes),
        read: (id) => client.policy.find(path`${configurationsIn(projectId)}/${id}`),
        matches: (other) => !other.isDeleted && sameName(other.type.id, policyType) && !!collides(other),
      });
    },

    async read({ client, id, state }) {
      const { projectId, resolvedProjectId } = await resolveProject(client, state);
      const found = await client.policy.find<Configuration>(path`${configurationsIn(projectId)}/${id}`);
      // A deleted policy can still be read: https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/policy/branch/common.go#L282
      if (!found || found.isDeleted) return undefined;
      if (sameName(found.type.id, policyType)) return { ...found, resolvedProjectId };
      throw new Error(`policy ${id} is of another kind: ${found.type.displayName ?? found.type.id}.`);
    },

    async create(context) {
      const { client, inputs, body } = context;
      const configuration = { ...body, type: { id: policyType } };
      const send = async (): Promise<Configuration> => ({
        ...configuration,
        ...(await client.policy.post<Configuration>(configurationsIn(inputs.projectId), configuration)),
      });
      return (await listings.create(context, inputs.projectId, send)).id.toString();
    },

    async update(context) {
      const { client, id, inputs, live, merged } = context;
      const { projectId } = await resolveProject(client, { ...inputs, resolvedProjectId: live.resolvedProjectId });
      await listings.change(context, projectId, { ...live, ...merged }, () =>
        client.policy.put(path`${configurationsIn(projectId)}/${id}`, merged),
      );
    },

    async delete(context) {
      const { client, id, state } = context;
      const { projectId } = await resolveProject(client, state);
      await listings.change(context, projectId, undefined, () =>
        client.policy.delete(path`${configurationsIn(projectId)}/${id}`),
      );
    },
  };
  const identity = ["projectId" as const, ...namesOf(member.inputs)];
  return azuredevops.resource(extend(family, { identity, ...member, inputs: fields, outputs: resolvedProject }));
}

function sameScope(a: Scope, b: Scope): boolean {
  return (
    sameName(a.repositoryId ?? "", b.repositoryId ?? "") &&
    (a.refName ?? "") === (b.refName ?? "") &&
    sameName(a.matchKind ?? "Exact", b.matchKind ?? "Exact")
  );
}
