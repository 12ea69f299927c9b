import { STABLE, string } from "../../core";
import { NAME_RULES } from "../fields/names";
import { byName } from "../fields/references";
import { cpln } from "../vendor";
import { IN_USE } from "./caller";
import { ACCOUNTS, KUBECONFIG_KEY, keysOf, lockOnKeys, revokeKey } from "./keys";

const OF_A_KUBECONFIG = "It is the key of a kubeconfig, which an Mk8sKubeconfig may own and revoke.";

/** A key with which a program signs in as a service account. */
export const serviceAccountKey = cpln.resource({
  type: "ServiceAccountKey",
  inputs: {
    /** The name of the service account. */
    serviceAccountName: string({ ...NAME_RULES, required: true, inBody: false, references: byName("serviceaccount") }),
    /** What the key is for. A new key is refused when the account has one with the same description. */
    description: string({ required: true, minLength: 1, maxLength: 250, normalizeEcho: (text) => text.trim() }),
  },
  outputs: {
    /** The name that Control Plane gave the key. */
    name: string(STABLE),
    /** When it was made. */
    created: string(STABLE),
    /** The key itself. It is shown once, so an imported key has none. */
    key: string({ ...STABLE, secret: true, shownOnce: true }),
  },
  holds: "the key, which would stop working wherever it is in use",
  identity: ["serviceAccountName", "description"],
  importId: "{serviceAccountName}:{id}",
  listing: {
    within: ["ServiceAccount"],
    async run({ client, parent }) {
      if (!parent) return [];
      const [builtIn, inUse] = [parent.state.origin === "builtin", await client.keyName()];
      return (await keysOf(client, parent.id)).map(({ name, description }) => ({
        id: name,
        at: { serviceAccountName: parent.id },
        name: description,
        builtIn,
        leftOut: !builtIn && name === inUse ? IN_USE : undefined,
        unsupported: description?.startsWith(KUBECONFIG_KEY) ? OF_A_KUBECONFIG : undefined,
      }));
    },
  },
  lock: ({ serviceAccountName }) => lockOnKeys(serviceAccountName),

  read: async ({ client, id, state }) =>
    (await keysOf(client, state.serviceAccountName)).find(({ name }) => name === id),

  // The server names a key, so only its description can show that a create with no answer made one.
  // https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/serviceaccount.go#L49
  async find({ client, inputs }) {
    const keys = await keysOf(client, inputs.serviceAccountName);
    return keys.filter(({ description }) => description?.trim() === inputs.description.trim()).map(({ name }) => name);
  },

  async create({ client, inputs, body }) {
    const reply = await client.act<{ name?: string; key?: string }>(
      ACCOUNTS,
      inputs.serviceAccountName,
      "-addKey",
      body,
    );
    // A key begins with its name and a dot.
    return { id: /^([^.]+)\./.exec(reply.key ?? "")?.[1] ?? reply.name ?? "", reply };
  },

  delete: ({ client, id, state }) => revokeKey(client, state.serviceAccountName, id),
});
