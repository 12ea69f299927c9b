import { path, type Path } from "../../../clients/http";
import { STABLE, canonical, object, set, string } from "../../core";
import { notBlank } from "../fields";
import { sameName } from "../names";
import { SharedListings } from "../sharedListings";
import { azuredevops } from "../vendor";
import { enabledUnlessDisabled, inType, namesField } from "./commonFields";
import { listingInType } from "./listing";
import { entryOf, findAt, lockProcess, send, typePath, type TypeAddress } from "./requests";

interface Rule {
  id: string;
  name?: string;
  customizationType: string;
  conditions: { conditionType: string; field?: string; value?: string }[];
  actions: { actionType: string; targetField: string; value?: string }[];
}

// The spec lists more of both, which the service refuses.
// https://github.com/microsoft/terraform-provider-azuredevops/blob/3bd1fdb/azuredevops/internal/service/workitemtrackingprocess/resource_rule.go#L25
const CONDITIONS = [
  ...["when", "whenNot", "whenChanged", "whenNotChanged", "whenWas"],
  ...["whenCurrentUserIsMemberOfGroup", "whenCurrentUserIsNotMemberOfGroup"],
];
const ACTIONS = [
  ...["makeRequired", "makeReadOnly", "hideTargetField", "disallowValue", "setValueToEmpty"],
  ...["setDefaultValue", "setDefaultFromClock", "setDefaultFromField", "copyValue", "copyFromField"],
  ...["copyFromClock", "copyFromServerClock", "copyFromCurrentUser", "copyFromServerCurrentUser"],
];

/**
 * The vendor's examples show these names with a leading `$`.
 * https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/processes/7.1/httpExamples/rules/GET__wit_rule.json#L19
 */
const bare = (kind: unknown): string => String(kind).replace(/^\$/, "");

const rulesOf = (type: TypeAddress): Path => path`${typePath(type)}/rules`;
const pathOf = (type: TypeAddress, id: string): Path => path`${rulesOf(type)}/${id}`;

const listings = new SharedListings<Rule>({ noun: "rule", idOf: ({ id }) => id });

/** Names need not be unique, so a rule is also told by what it does. */
function gistOf({ conditions, actions }: Pick<Rule, "conditions" | "actions">): string {
  const parts = [
    ...conditions.map(({ conditionType, field, value }) => [bare(conditionType), field, value]),
    ...actions.map(({ actionType, targetField, value }) => [bare(actionType), targetField, value]),
  ];
  return canonical(parts.map((part) => part.join(" ").toLowerCase()).sort());
}

const condition = object({
  /** What is tested. */
  conditionType: string({ required: true, oneOf: CONDITIONS, decode: bare }),
  /** The reference name of the field to test. A test of group membership has none. */
  field: string({ ...namesField, ignoreCase: true }),
  /** The value to compare with, or the id of the group. */
  value: string({ references: { type: "Group", output: "groupId" } }),
});

const action = object({
  /** What is done. */
  actionType: string({ required: true, oneOf: ACTIONS, decode: bare }),
  /** The reference name of the field that it is done to. */
  targetField: string({ ...notBlank, ...namesField, required: true, ignoreCase: true }),
  /** The value to set or disallow, or the reference name of the field to copy. */
  value: string(namesField),
});

/** A rule of a work item type: what happens to its fields when some conditions hold. */
export const rule = azuredevops.resource({
  type: "WorkitemtrackingprocessRule",
  inputs: {
    ...inType,
    /** The rule's name. */
    name: string({ ...notBlank, autoName: true }),
    ...enabledUnlessDisabled,
    /** The conditions, which must all hold. */
    conditions: set(condition, { required: true, minItems: 1 }),
    /** What happens then. */
    actions: set(action, { required: true, minItems: 1 }),
  },
  outputs: {
    /** Its URL in the REST API. */
    url: string(STABLE),
  },
  holds: false,
  identity: ["processId", "workItemTypeId", "name"],
  importId: "{processId}/{workItemTypeId}/{id}",
  lock: lockProcess,

  // A rule with no name is the service's, for a field's settings.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/processes/7.1/httpExamples/rules/GET__wit_rules.json#L40
  listing: listingInType(async ({ client, type }) =>
    (await client.processes.list<Rule>(rulesOf(type)))
      .filter(({ name, customizationType }) => name && customizationType === "custom")
      .map(({ id }) => ({ id })),
  ),

  find(context) {
    const { client, inputs } = context;
    return listings.find(context, {
      parent: entryOf(inputs),
      list: () => client.processes.list<Rule>(rulesOf(inputs)),
      read: (id) => findAt(client, pathOf(inputs, id)),
      matches: (other) => sameName(other.name, inputs.name) && gistOf(other) === gistOf(inputs),
    });
  },

  async read({ client, id, state }) {
    const found = await findAt<Rule>(client, pathOf(state, id));
    return found && { isDisabled: false, ...found };
  },

  async create(context) {
    const { client, inputs, body } = context;
    return (await listings.create(context, entryOf(inputs), () => send(client, "POST", rulesOf(inputs), { body }))).id;
  },

  update(context) {
    const { client, id, inputs, live, body } = context;
    return listings.change(context, entryOf(inputs), { ...live, ...body }, () =>
      send(client, "PUT", pathOf(inputs, id), { body: { id, ...body } }),
    );
  },

  delete(context) {
    const { client, id, state } = context;
    return listings.change(context, entryOf(state), undefined, () => send(client, "DELETE", pathOf(state, id)));
  },
});
