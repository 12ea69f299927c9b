// Barbican lists one project's objects, even for an administrator.
import { ignoreErrors, path } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { getOwn, type Listed } from "../../core";
import { listAt } from "../shared/items";
import { byId, ofProject, type Context } from "../shared/listing";
import { Store, idIn, type Kind } from "./barbican";

/**
 * Cinder asks for a volume's key with no name, and the volume is lost with it.
 * https://github.com/openstack/cinder/blob/ab09bc39db/cinder/volume/volume_utils.py#L967
 */
const NAMELESS_KEY = "It is for a key with no name, like those that Cinder encrypts volumes with.";

/** Nova stores it in the server's project, in `ensure_vtpm_secret`: https://opendev.org/openstack/nova/src/branch/master/nova/crypto.py */
const VTPM_SECRET = /^vTPM secret for instance [\da-f-]{36}$/;
const OF_A_VTPM = "Nova made it to encrypt a server's virtual TPM, which is lost with it.";

const all = ({ client, once }: Context, kind: Kind): Promise<Document[]> =>
  once(`Barbican's ${kind}s`, () => new Store(client, kind).list());

/** The ids of the secrets and containers that Barbican made for orders. */
async function orderedIds(context: Context): Promise<Set<unknown>> {
  const ids = new Set((await all(context, "order")).map((order) => idIn(order.secret_ref ?? order.container_ref)));
  for (const container of await all(context, "container")) {
    if (ids.has(String(container.id)))
      for (const one of listAt(container, "secret_refs")) ids.add(idIn(one.secret_ref));
  }
  return ids;
}

export const orderListing = ofProject(async (context) =>
  (await all(context, "order")).map((order) => {
    const name = getOwn(order.meta, "name");
    if (order.type === "key" && !name) return { ...byId(order), unsupported: NAMELESS_KEY };
    return { ...byId(order), name: name ? String(name) : undefined };
  }),
);

export const containerListing = ofProject(async (context) => {
  const ordered = await orderedIds(context);
  return (await all(context, "container")).map((one) => ({ ...byId(one), builtIn: ordered.has(one.id) }));
});

export const secretListing = ofProject(async (context) => {
  const store = new Store(context.client, "secret");
  const ordered = await orderedIds(context);
  const describe = async ({ id, name, secret_type }: Document): Promise<Partial<Listed>> => {
    if (ordered.has(id)) return { builtIn: true };
    if (secret_type === "symmetric" && !name) return { unsupported: NAMELESS_KEY };
    if (VTPM_SECRET.test(String(name))) return { name: String(name), unsupported: OF_A_VTPM };
    // A read shows only the metadata that it is asked for. If the secret is private, that read reports it.
    const metadata = store.service.findUnder(path`${store.pathOf(String(id))}/metadata`, "metadata");
    return { at: { metadata: await ignoreErrors("forbidden", metadata) } };
  };
  const listed = [];
  for (const secret of await all(context, "secret")) listed.push({ ...byId(secret), ...(await describe(secret)) });
  return listed;
});
