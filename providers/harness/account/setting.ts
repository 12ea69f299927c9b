import type { Scope } from "../../../clients/harness";
import { scopeKey } from "../../../clients/harness/contents";
import { Settings, type SettingValue } from "../../../clients/harness/settings";
import { ignoreErrors } from "../../../clients/http";
import { confirmWrite, log } from "../../../operation";
import { boolean, integer, pick, set, STABLE, string } from "../../core";
import { addressHooks } from "../shared/entity";
import { inEveryScope } from "../shared/listing";
import { sameScope } from "../shared/references";
import { queryScope, withScope } from "../shared/scope";
import { harness } from "../vendor";

const inputs = {
  /** Which of Harness's settings it is, such as `enforce_git_experience`. */
  identifier: string({ required: true, minLength: 1, replaceOnChange: true }),
  /** The organization to set it for. Unset, it is set for the account. */
  orgId: queryScope.orgId,
  /** The project to set it for, in the organization `orgId`. */
  projectId: queryScope.projectId,
  /** Its value. A boolean or a number is written as text, such as `"true"` or `"30"`. */
  value: string({ required: true }),
  /** Whether the scopes inside may have values of their own. `false` erases those. Unset, that is left as it is. */
  allowOverrides: boolean({ serverDefault: true, alwaysShown: true, ...STABLE }),
};

const outputs = {
  /** The name that Harness displays. */
  name: string(STABLE),
  /** Its category, such as `GIT_EXPERIENCE`. */
  category: string(STABLE),
  /** Its group in that category. */
  groupIdentifier: string(STABLE),
  /** What its value is: `String`, `Boolean` or `Number`. */
  valueType: string(STABLE),
  /** The values that it can have, if not any. */
  allowedValues: set(string(), STABLE),
  /** When it last changed, in milliseconds since 1970. */
  lastModifiedAt: integer({ changesWith: "any" }),
};

const keyOf = (scope: Scope, identifier: string): string => `setting ${scopeKey(scope)} ${identifier}`;

/** A scope's own value for one of Harness's default settings. A delete puts back what the scope had before. */
export const setting = harness.resource({
  type: "platform.Setting",
  inputs,
  outputs,
  ...addressHooks(inputs),
  holds: false,
  isSetting: true,
  // While the old value forbids overrides, no scope inside can be given the new one.
  collides: (olds, news) =>
    olds.identifier === news.identifier && (sameScope(olds, news) || olds.allowOverrides === false),
  claims: (wanted) => [keyOf(wanted, wanted.identifier)],
  lock: ({ identifier }) => `setting ${identifier}`,
  listing: inEveryScope(async ({ client, scope }) => {
    const settings = new Settings(client, scope);
    return (await settings.list()).filter((one) => settings.isOwn(one));
  }),

  async read({ client, id, state }) {
    const settings = new Settings(client, state);
    const found = await ignoreErrors("notFound", settings.find(id, state.category));
    return found && settings.isOwn(found) ? withScope({ ...found, value: found.value ?? "" }, state) : undefined;
  },
  async create({ client, inputs: wanted, entries }) {
    const { identifier, value } = wanted;
    const settings = new Settings(client, wanted);
    const before = await settings.find(identifier);
    if (!before) throw new Error(`identifier: Harness lists no setting ${identifier} for this scope.`);
    const was = settings.isOwn(before) ? pick(before, "value", "allowOverrides") : undefined;
    entries.remember(keyOf(wanted, identifier), was);
    await settings.set(identifier, { value, allowOverrides: wanted.allowOverrides ?? before.allowOverrides });
    return identifier;
  },
  update: ({ client, id, inputs: wanted, merged }) =>
    new Settings(client, wanted).set(id, { value: wanted.value, allowOverrides: merged.allowOverrides === true }),
  async delete({ client, id, state, entries }) {
    const released = entries.release(keyOf(state, id));
    const settings = new Settings(client, state);
    const live = released && (await settings.find(id, state.category));
    if (!released || !live || !settings.isOwn(live)) return;

    const was = released.was as SettingValue | undefined;
    // Forbidding overrides again would erase those that others have made since.
    const staysOpen = was && !was.allowOverrides && live.allowOverrides && !state.projectId;
    if (staysOpen) log.warn("its earlier value is put back, but overrides stay allowed, so that none is erased.");
    await (was
      ? settings.set(id, { ...was, allowOverrides: was.allowOverrides || !!staysOpen })
      : settings.restore(id));
    await confirmWrite(`the removal of ${id}`, async () => {
      const now = await settings.find(id, live.category);
      return was ? (now?.value ?? "") === (was.value ?? "") : !now || !settings.isOwn(now);
    });
  },
});
