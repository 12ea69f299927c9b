import type { Entity, HarnessClient } from "../../../clients/harness";
import { Alerts } from "../../../clients/harness/cost";
import { boolean, integer, isEmpty, object, objectLookup, pick, set, string } from "../../core";
import { inAccount, theOnly } from "../shared/cost";
import { harness } from "../vendor";
import { RULE } from "./targets";

const recipients = {
  /** Email addresses. */
  emails: set(string({ minLength: 1 }), { wire: "email" }),
  /** The URLs of Slack webhooks, or channels. */
  slacks: set(string({ minLength: 1 }), { wire: "slack", secret: true }),
};

/** On the wire each channel is an item of a list. */
function byChannel(items: unknown): Entity {
  const channels = new Map<string, string[]>();
  for (const { type, ids } of items as { type: string; ids: string[] | null }[]) {
    channels.set(type, [...(channels.get(type) ?? []), ...(ids ?? [])]);
  }
  return Object.fromEntries(channels);
}

const inputs = {
  /** The name that Harness displays. */
  name: string({ minLength: 1, autoName: true }),
  /** Whether it is sent. */
  enabled: boolean({ default: true }),
  /** Who is told. */
  recipients: object(recipients, {
    required: true,
    validate: ({ emails, slacks }) => isEmpty(emails) && isEmpty(slacks) && "needs emails or slacks",
    encode: (channels) =>
      Object.entries(channels as Entity).flatMap(([type, ids]) => (isEmpty(ids) ? [] : [{ type, ids }])),
    decode: byChannel,
  }),
  /** What they are told of, such as `autostopping_warmup_failed`. */
  events: set(
    string({ minLength: 1, encode: (event) => ({ id: event, event }), decode: (item) => (item as Entity).event }),
    { required: true, minItems: 1 },
  ),
  /** Whether it is about every rule of the account. */
  applicableToAllRules: boolean({ default: false, indirect: "it is sent as a relation to all rules" }),
  /** Otherwise, the ids of the rules that it is about. */
  ruleIdLists: set(integer({ references: RULE }), {
    indirect: "each is sent as a relation",
    changesWith: ["applicableToAllRules"],
  }),
};

async function findAlert(client: HarnessClient, id: string): Promise<Entity | undefined> {
  const found = await new Alerts(client).find(id);
  if (!found) return undefined;
  const relations = (found.associated_entities ?? []) as Entity[];
  const applicableToAllRules = relations.some(({ relation_type }) => relation_type === "all");
  const ruleIdLists = applicableToAllRules ? undefined : relations.map(({ entity_id }) => entity_id);
  // Go leaves a false out.
  return { enabled: false, ...found, applicableToAllRules, ruleIdLists };
}

function alertOf(fields: Entity): Entity {
  const associated_entities = fields.applicableToAllRules
    ? [{ relation_type: "all" }]
    : (fields.ruleIdLists as number[]).map((id) => ({ relation_type: "specific", entity_id: String(id) }));
  return { ...pick(fields, "name", "enabled", "recipients", "events"), associated_entities };
}

/** Tells people, by email or in Slack, of what happens to AutoStopping rules. */
export const autoStoppingAlert = harness.resource({
  type: "autostopping.Alert",
  inputs,
  validate: ({ applicableToAllRules, ruleIdLists }) =>
    applicableToAllRules !== isEmpty(ruleIdLists) && {
      path: "ruleIdLists",
      reason: applicableToAllRules
        ? "must be unset when applicableToAllRules is true"
        : "is required unless applicableToAllRules is true",
    },
  lookalikes: ["name"],
  holds: false,
  importId: "{id}",
  listing: inAccount(async (client) => (await new Alerts(client).list()).map(({ id }) => ({ id: String(id) }))),

  read: ({ client, id }) => findAlert(client, id),
  find: async ({ client, inputs }) => (await new Alerts(client).named(inputs.name)).map(({ id }) => String(id)),
  create: ({ client, body }) => new Alerts(client).create(alertOf(body)),
  update: ({ client, id, merged }) => new Alerts(client).update(id, alertOf(merged)),
  delete: ({ client, id }) => new Alerts(client).delete(id),
});

/** Reads an AutoStopping alert, by its name. */
export const getAutoStoppingAlert = objectLookup(harness, {
  name: "autostopping.getAlert",
  address: {
    /** The alert's name. */
    name: string({ required: true }),
  },
  outputs: {
    ...inputs,
    /** Its id. */
    id: string(),
    /** Its id. */
    identifier: string({ readFrom: "id" }),
  },
  expectable: ["enabled", "recipients", "events", "applicableToAllRules", "ruleIdLists"],
  async find(client, { name }) {
    const match = theOnly(await new Alerts(client).named(name), "Read one by its id, with the resource's `get`.");
    return match && findAlert(client, String(match.id));
  },
});
