import { ApiError, path } from "../../../clients/http";
import { under, type Document } from "../../../clients/openstack";
import { STABLE, list, object, set, string, type Objection, type ValuesOf } from "../../core";
import { except, listAt } from "../shared/items";
import { regional } from "../shared/regional";
import { hasFailed } from "../shared/status";
import { createAcl, guarded, readAcl, updateAcl, withoutOctavia, declaredAcl } from "./acl";
import { Store, history, idIn, processing, provenance } from "./barbican";
import { containerListing } from "./listings";

/** The names that each strict type of container must have, and those that it may have. */
const NAMES: Record<string, [needed: string[], optional: string[]] | undefined> = {
  rsa: [["public_key", "private_key"], ["private_key_passphrase"]],
  certificate: [["certificate"], ["private_key", "private_key_passphrase", "intermediates"]],
};

export const containerInputs = {
  ...guarded,
  /** Its name. */
  name: string({ autoName: true, maxLength: 255, replaceOnChange: true }),
  /** What it holds. */
  type: string({ required: true, replaceOnChange: true, oneOf: ["generic", "rsa", "certificate"] }),
  /** Its secrets. Unless its type is `generic`, a change replaces it. */
  secretRefs: set(
    object({
      /** The part that the secret plays, such as `certificate` or `private_key`. */
      name: string({ emptyIsUnset: true }),
      /** The secret's URL. */
      secretRef: string({
        required: true,
        wire: "secret_ref",
        normalize: idIn,
        references: [
          { type: "keymanager.SecretV1", output: "secretRef" },
          { type: "keymanager.OrderV1", output: "secretRef" },
        ],
      }),
    }),
    { wire: "secret_refs" },
  ),
};

export const containerOutputs = {
  ...provenance,
  ...history,
  /** Its URL, by which other services refer to it. */
  containerRef: string({ ...STABLE, wire: "container_ref" }),
  /** The services that have said that they use it. */
  consumers: list(
    object({
      /** The service's name. */
      name: string(),
      /** The URL of what uses it. */
      url: string({ wire: "URL" }),
    }),
    { changesWith: "any" },
  ),
};

/** A group of secrets, such as a certificate and its key. Deleting it leaves the secrets. */
export const container = regional({
  type: "keymanager.ContainerV1",
  service: "keyManager",
  inputs: containerInputs,
  outputs: containerOutputs,
  validate: namesProblem,
  lookalikes: ["name"],
  // It only refers to its secrets.
  holds: false,
  importId: "{id}",
  isBeyondRepair: (live) => hasFailed(processing, live),
  judge: async ({ state, changed }) => ({
    replaces: state.type !== "generic" && changed.includes("secretRefs") ? ["secretRefs"] : [],
  }),
  listing: containerListing,
  deriveInputs: (derived, { acl }) => ({ ...derived, acl: declaredAcl(acl) }),
  async read({ client, id, state }) {
    const store = new Store(client, "container");
    const found = await store.find(id);
    const acl = found && (await readAcl(store, id, state.acl));
    return (
      acl && {
        ...found,
        secret_refs: under(found, "secret_refs"),
        acl: await withoutOctavia(client, id, acl, state.acl),
      }
    );
  },
  async find({ client, inputs: { name } }) {
    const listed = await new Store(client, "container").list({ name });
    return listed.filter((one) => one.name === name).map(({ id }) => id as string);
  },
  create: ({ client, body }) => new Store(client, "container").create(body),
  async complete({ client, id, inputs, live }) {
    const store = new Store(client, "container");
    await store.untilActive(id, live);
    await createAcl(store, id, inputs.acl);
  },
  async update(change) {
    const { client, id, live, body, changed } = change;
    const store = new Store(client, "container");
    if (changed("acl")) await updateAcl(store, change);
    if (changed("secretRefs")) await writeSecrets(store, id, listAt(live, "secret_refs"), listAt(body, "secret_refs"));
  },
  delete: ({ client, id }) => new Store(client, "container").delete(id),
});

async function writeSecrets(store: Store, id: string, held: Document[], wanted: Document[]): Promise<void> {
  const keyOf = ({ name, secret_ref: reference }: Document): string => `${idIn(reference)} ${name ?? ""}`;
  const secrets = path`${store.pathOf(id)}/secrets`;
  // Adding comes first, so that a refused secret costs the container nothing.
  for (const added of except(wanted, held, keyOf)) await store.service.post(secrets, added).catch(explainFailedAdd);
  for (const { name, secret_ref } of except(held, wanted, keyOf)) {
    await store.service.send({
      method: "DELETE",
      path: secrets,
      body: { name: name ?? undefined, secret_ref },
      idempotent: false,
    });
  }
}

/**
 * Barbican keeps the row of a removed secret, which then clashes with a new one. Trying again would not help.
 * https://github.com/openstack/barbican/blob/2d1ea86067/barbican/model/models.py#L257
 */
function explainFailedAdd(error: unknown): never {
  if (!(error instanceof ApiError && error.status === 500)) throw error;
  throw new Error(
    `${error.message} Barbican fails so on a secret that was in this container before under the same name. ` +
      "If so, give it another name in secretRefs, or replace the container.",
  );
}

function namesProblem({ type, secretRefs = [] }: ValuesOf<typeof containerInputs>): Objection {
  const [needed, optional] = NAMES[type] ?? [];
  if (!needed || !optional) return undefined;
  const names = secretRefs.map(({ name = "" }) => name);
  const fits =
    needed.every((name) => names.includes(name)) && names.every((name) => [...needed, ...optional].includes(name));
  return (
    !fits && {
      path: "secretRefs",
      reason: `of the type ${type} must have the names ${needed.join(", ")}, and may have ${optional.join(", ")}`,
    }
  );
}
