import type { HarnessClient, Scope } from "../../../clients/harness";
import { Attributes, findWorkspace, workspaceOf, type Attribute } from "../../../clients/harness/fme";
import { STABLE, boolean, list, string } from "../../core";
import { projectScope } from "../shared/fields";
import { harness } from "../vendor";
import { TRAFFIC_TYPE, inPath } from "./fields";
import { listedInWorkspace } from "./listing";

const attributesOf = async (client: HarnessClient, at: Scope & { trafficTypeId: string }): Promise<Attributes> =>
  new Attributes(await workspaceOf(client, at), at.trafficTypeId);

/** A property of a traffic type's keys, which FME offers when a targeting rule is written. */
export const fmeAttribute = harness.resource({
  type: "fmeTrafficType.Attribute",
  inputs: {
    ...projectScope,
    /** The id of its traffic type. */
    trafficTypeId: string({ ...inPath, inBody: true, references: TRAFFIC_TYPE }),
    /** What SDKs and rules call it, and the resource's id. */
    identifier: string({ required: true, minLength: 1, replaceOnChange: true, wire: "id" }),
    /** The name that FME displays. */
    displayName: string({ required: true }),
    /** What it is for. */
    description: string(),
    /** The type of its values, such as `string`, `number`, `datetime` or `set`. */
    dataType: string({
      required: true,
      normalize: (type) => type.trim().toLowerCase(),
      encode: (type) => String(type).trim().toUpperCase(),
      decode: (type) => String(type).toLowerCase(),
    }),
    /** Whether keys can be searched by it. */
    isSearchable: boolean({ default: false }),
    /** The values to offer. */
    suggestedValues: list(string()),
  },
  outputs: {
    /** The resource's id. */
    attributeId: string({ readFrom: "id", ...STABLE }),
  },
  identity: ["orgId", "projectId", "trafficTypeId", "identifier"],
  idFrom: ["identifier"],
  holds: false,
  importId: "{orgId}/{projectId}/{trafficTypeId}/{id}",
  listing: listedInWorkspace(TRAFFIC_TYPE, async (workspace, { id: trafficTypeId }) =>
    (await new Attributes(workspace, trafficTypeId).list()).map(({ id }) => ({
      identifier: id,
      at: { trafficTypeId },
    })),
  ),

  async read({ client, id, state }): Promise<Attribute | undefined> {
    const workspace = await findWorkspace(client, state);
    return workspace && new Attributes(workspace, state.trafficTypeId).find(id);
  },
  find: async ({ client, inputs }) => (await (await attributesOf(client, inputs)).find(inputs.identifier))?.id,
  async create({ client, inputs, body }) {
    await (await attributesOf(client, inputs)).save(body);
    return inputs.identifier;
  },
  update: async ({ client, inputs, merged }) => (await attributesOf(client, inputs)).save(merged),
  delete: async ({ client, id, state }) => (await attributesOf(client, state)).delete(id),
});
