import { ORGS, amend, type CplnClient } from "../../../clients/cpln";
import { confirmWrite, pollUpTo } from "../../../operation";
import { ignoreErrors, retrying } from "../../../clients/http";
import { asObject, canonical, isEmpty, omit, pick, toWire, type Values } from "../../core";
import { asWritten } from "../asWritten";
import { changesTo, keepingTags } from "../changes";
import { cpln } from "../vendor";
import { SERVER_DEFAULTS, chosenIn, claimOn, driftedIn, isOnlyOpened, release, remember, settingsIn } from "./chosen";
import { orgInputs, orgOutputs } from "./fields";
import { amendOrg, listedIf, orgSetting, readOrg } from "./setting";

const schema = asObject(orgInputs);

/**
 * Unconfirmed: to a user who is not in it, an org that does not exist may be forbidden rather than not found. Gives
 * whether it was missing.
 */
async function createIfMissing(
  client: CplnClient,
  accountId: string,
  invitees: string[],
  org: Values,
): Promise<boolean> {
  if (await ignoreErrors("forbidden", readOrg({ client }))) return false;
  // Names are unique, so a second try cannot make a second org.
  const create = (): Promise<unknown> => ignoreErrors("duplicate", client.createOrg(accountId, org, invitees));
  await retrying(create, (error) => error.mayHaveApplied);
  await pollUpTo(15, "the new org to become readable", () => ignoreErrors("forbidden", readOrg({ client })));
  return true;
}

/**
 * The settings of the provider's org, but for logging and tracing. An org cannot be deleted, so a delete puts the
 * description, tags and settings that the program set back as they were before.
 */
export const org = cpln.resource({
  ...orgSetting,
  type: "Org",
  inputs: orgInputs,
  outputs: orgOutputs,
  claims: (inputs) => settingsIn(inputs).map(claimOn),
  listing: listedIf((live) => !isEmpty(chosenIn(live))),
  deriveInputs: (derived, state) => asWritten(orgInputs, derived, state, SERVER_DEFAULTS),
  read: readOrg,

  async create({ client, inputs, body, entries }) {
    const { accountId, invitees = [] } = inputs;
    const isNew =
      !!accountId &&
      invitees.length > 0 &&
      (await createIfMissing(client, accountId, invitees, pick(body, "description", "tags")));
    return amendOrg(client, (live) => {
      remember(entries, inputs, isNew ? {} : chosenIn(live));
      return changesTo(orgInputs, live, toWire(schema, inputs, { live }));
    });
  },

  update({ client, inputs, prior, live, entries, changed }) {
    remember(entries, inputs, chosenIn(live));
    const dropped = settingsIn(prior).filter((name) => !settingsIn(inputs).includes(name));
    const { freed, restored } = release(entries, dropped);
    // When `authConfig` is dropped, clear its members but keep the block: losing `samlOnly` would let more sign in.
    if (restored.authConfig || isOnlyOpened(prior)) {
      restored.authConfig = { ...(restored.authConfig as Values), domainAutoMembers: [] };
    }
    const ours = omit(prior as Values, ...dropped.filter((name) => !freed.includes(name)));
    const merged = toWire(schema, { ...restored, ...inputs }, { prior: ours, live });
    return client.patch(ORGS, live, changesTo(orgInputs, live, keepingTags({ live, merged, changed })));
  },

  // The API cannot delete an org, so a delete only gives up its settings.
  // https://github.com/controlplane-com/ai-plugin/blob/5b3309e/plugins/cpln/skills/org-management/SKILL.md?plain=1#L19
  async delete({ client, id, declared, entries }) {
    const { freed, restored } = release(entries, settingsIn(declared));
    let before: Values = {};
    let moving: string[] = [];
    await amend(client, ORGS, id, (live) => {
      // A setting that was changed outside the program is not reset.
      const ours = freed.filter((name) => !driftedIn(live, declared).includes(name));
      before = chosenIn(live);
      moving = ours.filter((name) => canonical(before[name]) !== canonical(restored[name]));
      const defaults: Values = { sessionTimeoutSeconds: orgInputs.sessionTimeoutSeconds.default };
      const wanted = pick({ ...defaults, ...restored }, ...ours);
      return changesTo(orgInputs, live, toWire(schema, wanted, { prior: pick(declared as Values, ...ours), live }));
    });
    // The server fills in a reset setting with a default that we may not know, so wait for any change to one.
    await confirmWrite("the reset of its settings", async () => {
      const org = await readOrg({ client });
      const after = org && chosenIn(org);
      return !after || moving.length === 0 || moving.some((name) => canonical(after[name]) !== canonical(before[name]));
    });
  },
});
