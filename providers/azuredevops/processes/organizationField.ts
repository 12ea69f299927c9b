import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path, type Path } from "../../../clients/http";
import { precaution } from "../../../operation";
import { ACCOUNT, STABLE, boolean, list, object, omit, string, type ValuesOf } from "../../core";
import { guid } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { displayName } from "./commonFields";
import { listPath, type Picklist } from "./picklist";
import { findAt, interpreted, send } from "./requests";

interface Field {
  referenceName: string;
  name: string;
  type: string;
  isIdentity?: boolean;
  isDeleted?: boolean;
  isLocked?: boolean;
}

const FIELDS = path`/_apis/wit/fields`;
const pathOf = (referenceName: string): Path => path`${FIELDS}/${referenceName}`;

/** The service's own fields, and those that it adds for each board. Programs name them by text, so they are not listed. */
const BUILT_IN = /^(System\.|Microsoft\.|WEF_)/i;

const TYPES = "string integer dateTime plainText html treePath history double guid boolean identity".split(" ");
const USAGES = ["none", "workItem", "workItemLink", "tree", "workItemTypeExtension"];

const fields = {
  /** The field's name, unique in the organization. */
  name: string({ ...displayName, ignoreCase: true, replaceOnChange: true }),
  /** The name by which types and queries refer to it, such as `Custom.Team`. */
  referenceName: string({
    required: true,
    replaceOnChange: true,
    ignoreCase: true,
    maxLength: 128,
    pattern: [/^(?=.*\S)[^,;~:/\\*|?"&%$!+=()[\]{}<>-]+$/, 'not be blank or hold any of ,;~:/\\*|?"&%$!+=()[]{}<>-'],
  }),
  /** The type of its values. */
  type: string({ required: true, replaceOnChange: true, oneOf: TYPES }),
  /** What the field is for. The API cannot change it. */
  description: string({ replaceOnChange: true }),
  /** What the field is a field of. */
  usage: string({ replaceOnChange: true, oneOf: USAGES, default: "workItem" }),
  /** Whether nobody can edit its values. */
  readOnly: boolean({ replaceOnChange: true, default: false }),
  /** The id of the list that its values come from. */
  picklistId: string({ ...guid, replaceOnChange: true, references: "WorkitemtrackingprocessList" }),
  /** Whether values beyond the list's are allowed. The list decides this, so a value here must agree with it. */
  isPicklistSuggested: boolean({ serverDefault: true, alwaysShown: true, ...STABLE }),
  /** Whether its definition is locked against edits. */
  isLocked: boolean({ default: false }),
  /** Whether to bring back a deleted field of this reference name, if there is one, rather than create one. */
  restore: boolean({ secret: true, createOnly: true, inBody: false, indirect: "it picks the call that is made" }),
};
type Inputs = ValuesOf<typeof fields>;

/** A work item field of the organization. Deleting it takes it off every work item type. */
export const organizationField = azuredevops.resource({
  type: "WorkitemtrackingField",
  inputs: fields,
  outputs: {
    /** Whether a query can sort by it. */
    canSortBy: boolean(STABLE),
    /** Whether a query can filter by it. */
    isQueryable: boolean(STABLE),
    /** Whether its values are identities. */
    isIdentity: boolean(STABLE),
    /** Whether its values come from a list. */
    isPicklist: boolean(STABLE),
    /** The operators that a query can apply to it. */
    supportedOperations: list(
      object({
        /** The operator as a query editor shows it. */
        name: string(),
        /** The operator's reference name. */
        referenceName: string(),
      }),
      STABLE,
    ),
    /** Its URL in the REST API. */
    url: string(STABLE),
  },
  holds: "the values that work items have in it, and its place on every work item type",
  idFrom: ["referenceName"],
  identity: ["referenceName"],
  importId: "{id}",

  listing: {
    within: [ACCOUNT],
    run: async ({ client }) =>
      (await client.workItemTracking.list<Field>(FIELDS))
        .filter(({ referenceName }) => !BUILT_IN.test(referenceName))
        .map(({ referenceName }) => ({ id: referenceName })),
  },
  // The list decides it.
  deriveInputs: (derived) => omit(derived, "isPicklistSuggested"),

  refuseReplacement: (olds, news) =>
    news.restore &&
    sameName(olds.referenceName, news.referenceName) &&
    "restore would bring the old field back in place of the new one. Remove restore first.",

  // Under the same reference name, the old field is deleted first.
  vetReplacement: ({ client, state, inputs }) =>
    precaution(async () => {
      await requireAgreementWithList(client, inputs);
      if (inputs.picklistId && !(await findAt(client, listPath(inputs.picklistId)))) {
        throw new Error(`picklistId ${inputs.picklistId} names no list.`);
      }
      const namesake = sameName(state.referenceName, inputs.referenceName) && (await findField(client, inputs.name));
      if (namesake && !sameName(namesake.referenceName, state.referenceName)) {
        throw new Error(`name ${JSON.stringify(inputs.name)} is that of the field ${namesake.referenceName}.`);
      }
    }),

  find: async ({ client, inputs }) => (await findField(client, inputs.referenceName))?.referenceName,

  read: ({ client, id }) => findField(client, id),

  async create({ client, inputs, body }) {
    await requireAgreementWithList(client, inputs);
    // A deleted field is restored by a patch of `isDeleted`, and not by a create.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/workitemtracking/resource_field.go#L215
    const deleted = inputs.restore && (await findDeleted(client, inputs));
    const write = deleted
      ? client.workItemTracking.patch<Field>(pathOf(deleted.referenceName), { isDeleted: false })
      : client.workItemTracking.post<Field>(FIELDS, body);
    return (await interpreted(write)).referenceName;
  },

  async complete({ client, id, inputs, live }) {
    if (inputs.isLocked !== !!live.isLocked) await setLock(client, id, inputs);
  },

  async update({ client, id, inputs, changed }) {
    if (changed("isPicklistSuggested")) await requireAgreementWithList(client, inputs);
    if (changed("isLocked")) await setLock(client, id, inputs);
  },

  delete: ({ client, id }) => interpreted(client.workItemTracking.delete(pathOf(id))),
});

/**
 * The API shows an identity field as a string with a flag.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/workitemtracking/resource_field.go#L298
 */
const typeOf = ({ type, isIdentity }: Field): string => (isIdentity ? "identity" : type);

async function findField(client: AzureDevOps, referenceName: string): Promise<Field | undefined> {
  const field = await ignoreErrors("notFound", interpreted(client.workItemTracking.get<Field>(pathOf(referenceName))));
  return field && !field.isDeleted ? { ...field, type: typeOf(field) } : undefined;
}

async function findDeleted(client: AzureDevOps, inputs: Inputs): Promise<Field | undefined> {
  const all = await client.workItemTracking.list<Field>(FIELDS, { $expand: "includeDeleted" });
  const field = all.find(({ isDeleted, referenceName }) => isDeleted && sameName(referenceName, inputs.referenceName));
  if (!field || (sameName(field.name, inputs.name) && typeOf(field) === inputs.type)) return field;
  throw new Error(
    `restore would bring back a field with the name ${JSON.stringify(field.name)} and the type ${typeOf(field)}. ` +
      "Declare it so, or remove restore.",
  );
}

function setLock(client: AzureDevOps, id: string, { isLocked }: Inputs): Promise<unknown> {
  return interpreted(client.workItemTracking.patch(pathOf(id), { isLocked }));
}

async function requireAgreementWithList(
  client: AzureDevOps,
  { isPicklistSuggested, picklistId }: Inputs,
): Promise<void> {
  if (isPicklistSuggested === undefined) return;
  const picklist = picklistId ? await send<Picklist>(client, "GET", listPath(picklistId)) : undefined;
  if (isPicklistSuggested === !!picklist?.isSuggested) return;
  throw new Error(
    `isPicklistSuggested cannot be ${isPicklistSuggested}: it follows isSuggested of the list that picklistId names. ` +
      "Set it there, and remove it here.",
  );
}
