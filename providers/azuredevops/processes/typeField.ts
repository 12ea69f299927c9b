import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { STABLE, boolean, omit, pick, string } from "../../core";
import { notBlank } from "../fields";
import { azuredevops } from "../vendor";
import { inType } from "./commonFields";
import { listingInType } from "./listing";
import { findAt, lockProcess, send, typePath, type TypeAddress } from "./requests";

interface Address {
  processId: string;
  workItemTypeId: string;
  fieldId: string;
}

interface TypeField {
  referenceName: string;
  name: string;
  customization: string;
}

const fieldsOf = (address: TypeAddress): Path => path`${typePath(address)}/fields`;
const pathOf = (address: Address): Path => path`${fieldsOf(address)}/${address.fieldId}`;
const idOf = ({ processId, workItemTypeId }: Omit<Address, "fieldId">, { referenceName }: TypeField): string =>
  `${processId}/${workItemTypeId}/${referenceName}`;

/**
 * The service changes these to suit a type's states, so they show as `inherited` though nobody has edited them.
 * https://learn.microsoft.com/rest/api/azure/devops/processes/fields/list#examples
 */
const OF_THE_WORKFLOW =
  /^(System\.(State|Reason)|Microsoft\.VSTS\.Common\.((Activated|Resolved|Closed)(By|Date)|StateChangeDate))$/;

/** A field that the type inherits unchanged cannot be removed, so it counts as not there. */
async function findField(client: AzureDevOps, address: Address): Promise<TypeField | undefined> {
  const field = await findAt<TypeField>(client, pathOf(address), { $expand: "all" });
  return field?.customization === "system" ? undefined : field;
}

/** A field of the organization, as one work item type has it. */
export const typeField = azuredevops.resource({
  type: "WorkitemtrackingprocessField",
  inputs: {
    ...inType,
    /** The field's reference name, such as `Custom.Team`. */
    fieldId: string({
      ...notBlank,
      ignoreCase: true,
      required: true,
      replaceOnChange: true,
      wire: "referenceName",
      references: "WorkitemtrackingField",
    }),
    /** The value that a new work item starts with. */
    defaultValue: string({ cleared: "" }),
    /** Whether nobody can edit it. */
    readOnly: boolean({ default: false }),
    /** Whether it must have a value. */
    required: boolean({ default: false }),
    /** For an identity field: whether its value may be a group. */
    allowGroups: boolean({ secret: true, writeOnly: true, cleared: false }),
  },
  outputs: {
    /** `system`, `inherited` or `custom`. */
    customization: string(STABLE),
    /** Whether the field's definition is locked. */
    isLocked: boolean(STABLE),
    /** Its URL in the REST API. */
    url: string(STABLE),
  },
  // Work items keep their values of a field that leaves their type.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/processes/7.1/workItemTrackingProcess.json#L1201
  holds: false,
  idFrom: ["processId", "workItemTypeId", "fieldId"],
  identity: ["processId", "workItemTypeId", "fieldId"],
  importId: "{processId}/{workItemTypeId}/{fieldId}",
  lock: lockProcess,

  listing: listingInType(async ({ client, type }) =>
    (await client.processes.list<TypeField>(fieldsOf(type)))
      .filter(({ customization }) => customization !== "system")
      .map((field) => ({
        id: idOf(type, field),
        at: { fieldId: field.referenceName },
        name: field.name,
        builtIn: field.customization === "inherited" && OF_THE_WORKFLOW.test(field.referenceName),
      })),
  ),
  // No read shows `allowGroups`, but it is a flag, and no secret that a program has to supply.
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/workitemtrackingprocess/resource_field.go#L72
  deriveInputs: (derived) => omit(derived, "allowGroups"),

  locate: async ({ parts }) => ({ ...parts, id: [parts.processId, parts.workItemTypeId, parts.fieldId].join("/") }),

  async find({ client, inputs }) {
    const field = await findField(client, inputs);
    return field && idOf(inputs, field);
  },

  read: ({ client, state }) => findField(client, state),

  create: async ({ client, inputs, body }) =>
    idOf(inputs, await send<TypeField>(client, "POST", fieldsOf(inputs), { body })),

  update: ({ client, inputs, merged }) =>
    send(client, "PATCH", pathOf(inputs), {
      body: pick(merged, "defaultValue", "readOnly", "required", "allowGroups"),
    }),

  delete: ({ client, state }) => send(client, "DELETE", pathOf(state)),
});
