import { ORGS, amend, type CplnClient } from "../../../clients/cpln";
import { pollUpTo, retrying, unless } from "../../../clients/http";
import { asObject, pick, toWire, type Values } from "../../core";
import { changesTo, keepingTags } from "../changes";
import { cpln } from "../vendor";
import { orgInputs, orgOutputs } from "./fields";
import { amendOrg, orgSetting, readOrg } from "./setting";

const schema = asObject(orgInputs);

/** To a user who is not in it, an org that does not exist may be forbidden rather than not found. */
async function createIfMissing(client: CplnClient, accountId: string, invitees: string[], org: Values): Promise<void> {
  if (await unless("forbidden", readOrg({ client }))) return;
  // Names are unique, so a second try cannot make a second org.
  const create = (): Promise<unknown> => unless("duplicate", client.createOrg(accountId, org, invitees));
  await retrying(create, (error) => error.mayHaveApplied);
  await pollUpTo(15, "the new org to become readable", () => unless("forbidden", readOrg({ client })));
}

/**
 * The settings of the provider's org, but for logging and tracing. An org cannot be deleted, so a delete puts its
 * description, tags and settings that the program set back to their defaults.
 */
export const org = cpln.resource({
  ...orgSetting,
  type: "Org",
  inputs: orgInputs,
  outputs: orgOutputs,
  read: readOrg,

  async create({ client, inputs, body }) {
    const { accountId, invitees = [] } = inputs;
    if (accountId && invitees.length > 0) {
      await createIfMissing(client, accountId, invitees, pick(body, "description", "tags"));
    }
    return amendOrg(client, (live) => changesTo(orgInputs, live, toWire(schema, inputs, { live })));
  },

  update: ({ client, live, merged, changed }) =>
    client.patch(ORGS, live, changesTo(orgInputs, live, keepingTags({ live, merged, changed }))),

  delete: ({ client, id, declared }) =>
    amend(client, ORGS, id, (live) => {
      const defaults = { sessionTimeoutSeconds: orgInputs.sessionTimeoutSeconds.default };
      return changesTo(orgInputs, live, toWire(schema, defaults, { prior: declared, live }));
    }),
});
