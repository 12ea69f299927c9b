import type { AzureDevOps } from "../../../clients/azuredevops";
import { isFailure, path } from "../../../clients/http";
import {
  extend,
  integer,
  string,
  type Fields,
  type Hooks,
  type MemberHooks,
  type ResourceDefinition,
  type ValuesOf,
} from "../../core";
import { isAsDeclared } from "../asDeclared";
import { locateInProject } from "../core/projects";
import { environmentsIn } from "../distributedTask/environmentResources";
import { inProject, namesOf, notBlank } from "../fields";
import { sameName } from "../names";
import { referencesBy } from "../pipelines/protectedResources";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { checksOn, configurationsIn, EXPANDED, kindName, type Configuration } from "./configurations";
import { registerKind } from "./listing";

/** Thirty days, in minutes. */
export const LONGEST_WAIT = 43_200;
/** The type of every check that runs a pipeline task. */
export const TASK_CHECK = { id: "fe1de3ee-a436-41b4-bb20-f6eb4cb879a7" };

/** What the branch control and business hours checks share. */
export const evaluation = {
  /** The check's name in a run. */
  displayName: string({ ...notBlank, wire: "settings.displayName", default: "Managed by Terraform" }),
  /** How many minutes a stage waits for it to pass. */
  timeout: integer({ default: 1440, min: 1, max: 2 ** 31 - 1 }),
};

const common = {
  ...inProject,
  /** The kind of thing that it protects. */
  targetResourceType: string({
    wire: "resource.type",
    oneOf: ["endpoint", "environment", "queue", "repository", "securefile", "variablegroup"],
    required: true,
    replaceOnChange: true,
  }),
  /** The id of the thing that it protects. For a repository, that is `<projectId>.<repositoryId>`. */
  targetResourceId: string({
    ...notBlank,
    wire: "resource.id",
    references: referencesBy("targetResourceType", { type: "Git", prefix: ({ projectId }) => `${projectId}.` }),
    ignoreCase: true,
    required: true,
    replaceOnChange: true,
  }),
};

const outputs = {
  /** A number that grows with each change. */
  version: integer({ changesWith: "any" }),
};

const listings = new SharedListings<Configuration>({
  noun: "check",
  idOf: ({ id }) => id.toString(),
  createdAt: ({ createdOn }) => createdOn,
});

interface Check<I extends Fields> extends MemberHooks<
  AzureDevOps,
  NoInfer<typeof common & I>,
  typeof outputs,
  Configuration
> {
  type: string;
  /** The vendor's id for this kind of check, the same in every organization. */
  checkType: Configuration["type"];
  /** For a `TASK_CHECK`, the task that it runs. */
  task?: { id: string; name: string; version: string };
  /** Its listing also reports the checks that are of no kind here. One kind does. */
  reportsOthers?: boolean;
  inputs: I;
}

/** A condition that a pipeline must meet before a stage may use a resource. All are configurations of one API. */
export function check<I extends Fields>(kind: Check<I>): ResourceDefinition<typeof common & I, typeof outputs> {
  const { checkType, task, reportsOthers = false, ...member } = kind;
  const fields = { ...common, ...member.inputs };
  const isOfThisKind = (other: Configuration): boolean =>
    sameName(other.type.id, checkType.id) && (!task || sameName(other.settings?.definitionRef?.id, task.id));

  const family: Hooks<AzureDevOps, typeof common, Fields, Configuration> = {
    importId: "{projectId}/{id}",
    locate: locateInProject,
    listing: registerKind(isOfThisKind, member.type.replace(/^Check/, ""), reportsOthers),
    holds: false,

    find(context) {
      const { client, inputs } = context;
      const { projectId, targetResourceType, targetResourceId } = inputs;
      return listings.find(context, {
        project: projectId,
        filter: `${targetResourceType} ${targetResourceId}`,
        list: () => checksOn(client, projectId, { type: targetResourceType, id: targetResourceId }),
        read: (id) => readCheck(client, projectId, id),
        matches: (other) => isOfThisKind(other) && isAsDeclared(fields, { ...other, projectId }, inputs),
      });
    },

    async read({ client, id, state }) {
      const found = await unlessTargetIsGone(client, state, readCheck(client, state.projectId, id));
      if (!found || isOfThisKind(found)) return found;
      throw new Error(`check ${id} is of another kind: ${kindName(found)}.`);
    },

    async create(context) {
      const { client, inputs, body } = context;
      const settings = { ...(body.settings as object), definitionRef: task };
      const configuration = { ...body, type: checkType, settings };
      const send = async (): Promise<Configuration> => ({
        ...configuration,
        ...(await client.checks.post<Configuration>(configurationsIn(inputs.projectId), configuration)),
      });
      return (await listings.create(context, inputs.projectId, send)).id.toString();
    },

    update(context) {
      const { client, id, inputs, live, merged } = context;
      return listings.change(context, inputs.projectId, { ...live, ...merged }, () =>
        client.checks.patch(path`${configurationsIn(inputs.projectId)}/${id}`, { ...merged, version: live.version }),
      );
    },

    delete(context) {
      const { client, id, state } = context;
      return listings.change(context, state.projectId, undefined, () =>
        unlessTargetIsGone(client, state, client.checks.delete(path`${configurationsIn(state.projectId)}/${id}`)),
      );
    },
  };
  // A resource can have several checks of a kind, so only one that is the same in every way collides.
  return azuredevops.resource(extend(family, { identity: namesOf(fields), ...member, inputs: fields, outputs }));
}

const readCheck = (client: AzureDevOps, projectId: string, id: string): Promise<Configuration | undefined> =>
  client.checks.find(path`${configurationsIn(projectId)}/${id}`, { query: EXPANDED });

// When its environment is deleted, a check answers 403, so the environment is read to tell that from a real refusal:
// https://github.com/microsoft/terraform-provider-azuredevops/blob/49268e97/azuredevops/internal/service/approvalsandchecks/common_check.go#L163
async function unlessTargetIsGone<T>(
  client: AzureDevOps,
  { projectId, targetResourceType, targetResourceId }: ValuesOf<typeof common>,
  call: Promise<T>,
): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (!isFailure(error, "forbidden") || targetResourceType !== "environment") throw error;
    const environment = path`${environmentsIn(projectId)}/${targetResourceId}`;
    if (await client.distributedTask.findOrNull(environment)) throw error;
    return undefined;
  }
}
