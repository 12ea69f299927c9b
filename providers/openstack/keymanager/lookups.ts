import { boolean, map, pick, string, type Objection } from "../../core";
import { isInstant } from "../shared/instants";
import { regionalLookup } from "../shared/regional";
import { matching, theOnly } from "../shared/route";
import { asArguments, idOutput } from "../shared/search";
import { aclOutput, readAcl } from "./acl";
import { Store, nameFilter } from "./barbican";
import { containerInputs, containerOutputs } from "./container";
import { contentTypeOf, isText } from "./payload";
import { secretInputs, secretOutputs, withParts } from "./secret";

const DATE_FILTER = {
  emptyIsUnset: true,
  validate: (filter: string): Objection =>
    !isInstant(filter.replace(/^[gl]te?:/, "")) &&
    "must be a time such as 2030-01-31T12:00:00Z, alone or after gt:, gte:, lt: or lte:",
};

const secretFilters = asArguments(pick(secretInputs, "name", "algorithm", "bitLength", "mode", "secretType"));

/** Finds one secret, and reads its payload. */
export const getSecret = regionalLookup({
  name: "keymanager.getSecret",
  service: "keyManager",
  inputs: {
    ...secretFilters,
    /** Looks among the secrets that name the user in their `acl`, in any project. */
    aclOnly: boolean(),
    /** When it was made: a time, alone or after `gt:`, `gte:`, `lt:` or `lte:`. */
    createdAtFilter: string(DATE_FILTER),
    /** When it last changed, in the same form. */
    updatedAtFilter: string(DATE_FILTER),
    /** When it expires, in the same form. */
    expirationFilter: string(DATE_FILTER),
  },
  outputs: {
    ...idOutput,
    ...secretFilters,
    ...secretOutputs,
    ...aclOutput,
    ...asArguments(pick(secretInputs, "expiration", "payload", "payloadContentType")),
    /** `base64` when the payload is bytes, which are given so. */
    payloadContentEncoding: string(),
    /** Its metadata. Keys are in lower case. */
    metadata: map(string()),
  },
  async run({ client, inputs }) {
    const store = new Store(client, "secret");
    const listed = await store.list({
      name: nameFilter(inputs.name),
      alg: inputs.algorithm,
      bits: inputs.bitLength,
      mode: inputs.mode,
      secret_type: inputs.secretType,
      acl_only: inputs.aclOnly || undefined,
      created: inputs.createdAtFilter,
      updated: inputs.updatedAtFilter,
      expiration: inputs.expirationFilter,
    });
    // Barbican takes a name for a pattern.
    // https://github.com/openstack/barbican/blob/2d1ea86067/barbican/model/repositories.py#L615
    const found = theOnly(matching(listed, pick(secretFilters, "name"), inputs));
    const whole = found && (await withParts(store, found.id as string, found));
    if (!whole) return undefined;
    if (whole.payload === undefined) throw new Error(`the login may not read the payload of the secret ${whole.id}.`);
    return { ...whole, payloadContentEncoding: isText(contentTypeOf(whole) ?? "text/") ? "" : "base64" };
  },
});

const containerFilters = asArguments(pick(containerInputs, "name"));

/** Finds one container of secrets. */
export const getContainer = regionalLookup({
  name: "keymanager.getContainer",
  service: "keyManager",
  inputs: containerFilters,
  outputs: {
    ...idOutput,
    ...containerOutputs,
    ...aclOutput,
    ...asArguments(pick(containerInputs, "name", "type", "secretRefs")),
  },
  async run({ client, inputs }) {
    const store = new Store(client, "container");
    const found = theOnly(matching(await store.list({ name: inputs.name }), containerFilters, inputs));
    return found && { ...found, acl: await readAcl(store, found.id as string) };
  },
});
