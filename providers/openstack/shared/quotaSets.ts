// Cinder and Nova serve a project's quotas alike.
import { path } from "../../../clients/http";
import type { Document, Region, ServiceName } from "../../../clients/openstack";
import {
  integer,
  isEmpty,
  mapValues,
  string,
  withoutRules,
  type Fields,
  type NoFields,
  type NumberField,
  type Values,
} from "../../core";
import { regional, regionalLookup, type RegionalLookup, type RegionalResource } from "./regional";
import { changedBody } from "./restObject";

export const limit = (wire: string): NumberField<"optional"> =>
  integer({ wire, min: -1, serverDefault: true, alwaysShown: true });

export const projectField = {
  /** The project that the limits are for. */
  projectId: string({ required: true, replaceOnChange: true, inBody: false }),
};

export const projectAndRegion = {
  /** The project and the region, with a slash between. */
  id: string(),
};

export interface Quotas<Limits extends Fields> {
  service: ServiceName;
  limits: Limits;
  /** Adds to the server's document. `state` is the resource's, and a function has none. */
  show?(quotas: Document, state?: Values): Document;
}

async function readQuotas(
  client: Region,
  { service, show }: Quotas<Fields>,
  projectId: string,
  state?: Values,
): Promise<Document | undefined> {
  const reply = await client.service(service).find<{ quota_set: Document }>(path`/os-quota-sets/${projectId}`);
  const id = `${projectId}/${client.name}`;
  return reply && { ...reply.quota_set, ...show?.(reply.quota_set, state), projectId, id };
}

export function quotaResource<Limits extends Fields>(
  type: string,
  quotas: Quotas<Limits>,
): RegionalResource<Limits & typeof projectField, NoFields> {
  const write = async (client: Region, projectId: unknown, limits: Values): Promise<void> => {
    if (isEmpty(limits)) return;
    await client.service(quotas.service).put(path`/os-quota-sets/${String(projectId)}`, { quota_set: limits });
  };
  return regional<Fields>({
    type,
    service: quotas.service,
    inputs: { ...quotas.limits, ...projectField },
    identity: ["projectId"],
    importId: ["{projectId}/{region}", "{projectId}"],
    locate: async ({ client, parts }) => ({ ...parts, id: `${parts.projectId}/${client.name}` }),
    // Early versions of the bridged package left the region out of the id.
    read: ({ client, id, state }) => readQuotas(client, quotas, id.split("/")[0] as string, state),
    async create({ client, inputs, body }) {
      if (!(await readQuotas(client, quotas, String(inputs.projectId)))) throw new Error("projectId names no project.");
      await write(client, inputs.projectId, body);
      return `${inputs.projectId}/${client.name}`;
    },
    update: (context) => write(context.client, context.inputs.projectId, changedBody(quotas.limits, context)),
    // As in the bridged package: the cloud's defaults may be far below what the project uses.
    delete: async () => undefined,
  }) as RegionalResource<Limits & typeof projectField, NoFields>;
}

export function quotaLookup<Limits extends Fields>(
  name: string,
  quotas: Quotas<Limits>,
): RegionalLookup<typeof projectField, Limits & typeof projectAndRegion> {
  return regionalLookup({
    name,
    service: quotas.service,
    inputs: projectField,
    outputs: { ...(mapValues(quotas.limits, withoutRules) as Limits), ...projectAndRegion },
    run: ({ client, inputs }) => readQuotas(client, quotas, inputs.projectId),
  });
}
