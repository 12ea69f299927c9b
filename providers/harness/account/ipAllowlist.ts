import { isIP } from "node:net";
import { ipAllowlist as route, V1Documents } from "../../../clients/harness/v1Documents";
import { ACCOUNT, boolean, integer, set, STABLE, string } from "../../core";
import { entityFields } from "../shared/fields";
import { listedIn } from "../shared/listing";
import { harness } from "../vendor";
import { withoutLockout } from "./lockout";

function isAddressOrBlock(text: string): boolean {
  const [, address = "", prefix = "0"] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const version = isIP(address);
  return version !== 0 && Number(prefix) <= (version === 4 ? 32 : 128);
}

const inputs = {
  ...entityFields,
  /** The address or the CIDR block that is let in. */
  ipAddress: string({
    required: true,
    wire: "ip_address",
    validate: (text) => !isAddressOrBlock(text) && "must be an IP address or a CIDR block",
  }),
  /** What the address may use: the web app, the API or both. */
  allowedSourceTypes: set(string({ oneOf: ["UI", "API"] }), {
    wire: "allowed_source_type",
    // An entry cannot allow neither: Harness stores both in place of a list that is missing or empty.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/modules/ip-allowlist/src/main/java/io/harness/ipallowlist/IPAllowlistResourceUtils.java
    default: ["API", "UI"],
    validate: (types) => types.length === 0 && "must not be empty, which Harness takes for both UI and API",
  }),
  /** Whether it counts. While any entry is enabled, every address that none of them has is shut out. */
  enabled: boolean({ grantsAccess: true, cleared: false }),
};

/** An entry of the account's IP allowlist. */
export const ipAllowlist = harness.resource({
  type: "platform.IpAllowlist",
  inputs,
  outputs: {
    /** When it was made, in milliseconds since 1970. */
    created: integer(STABLE),
    /** When it last changed, in milliseconds since 1970. */
    updated: integer({ changesWith: "any" }),
  },
  identity: ["identifier"],
  idFrom: ["identifier"],
  importId: "{id}",
  holds: false,
  listing: listedIn([ACCOUNT], ({ client }) => new V1Documents(client, route).list()),

  read: ({ client, id }) => new V1Documents(client, route).find(id),
  find: async ({ client, inputs }) => (await new V1Documents(client, route).find(inputs.identifier))?.identifier,
  async create({ client, inputs: { identifier }, body }) {
    const entry = { enabled: false, ...body };
    await withoutLockout(client, identifier, entry, () => new V1Documents(client, route).create(entry));
    return identifier;
  },
  update: ({ client, id, merged }) =>
    withoutLockout(client, id, merged, () => new V1Documents(client, route).update(id, merged)),
  delete: ({ client, id }) => withoutLockout(client, id, undefined, () => new V1Documents(client, route).delete(id)),
});
