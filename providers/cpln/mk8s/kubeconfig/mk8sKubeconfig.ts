import { profileToken, withoutBearer, type CplnClient } from "../../../../clients/cpln";
import { confirmWrite, poll, pollUpTo, redact } from "../../../../operation";
import { STABLE, string } from "../../../core";
import { KUBECONFIG_KEY, keysOf, lockOnKeys, revokeKey } from "../../access/keys";
import { NAME_RULES } from "../../fields/names";
import { byName } from "../../fields/references";
import { cpln } from "../../vendor";
import { keyNameIn, profileUser, serviceAccountUser, writeKubeconfig, type Cluster, type User } from "./document";
import { addKey } from "./keys";

const CLUSTERS = { kind: "mk8s" };
/** Unconfirmed: reads can lag behind a cluster that was made a moment ago. */
const LOOKS_FOR_A_CLUSTER = 5;

/** A kubeconfig for a managed Kubernetes cluster. Making one waits until the cluster has a server. */
export const mk8sKubeconfig = cpln.resource({
  type: "Mk8sKubeconfig",
  inputs: {
    /** The cluster's name. It is required. */
    name: string({ ...NAME_RULES, ...STABLE, alwaysShown: true, references: byName("mk8s") }),
    /** A profile of the `cpln` CLI to sign in with. The CLI must be on PATH. */
    profile: string({
      pattern: [/^[^-]/, "be the name of a profile, which cannot start with a hyphen"],
      indirect: "It is given to the CLI.",
    }),
    /** A service account to sign in as. It gets a new key, which is revoked when this resource is deleted. */
    serviceAccount: string({ ...NAME_RULES, references: byName("serviceaccount") }),
  },
  outputs: {
    // Only its token is masked, or messages would lose the names of the org and the cluster.
    /** The kubeconfig, as YAML. */
    kubeconfig: string({ ...STABLE, secret: true, notSensitive: true, shownOnce: true }),
  },
  exactlyOne: [["profile", "serviceAccount"]],
  validate: ({ name }) => !name && { path: "name", reason: "is required: it names the cluster" },
  identity: ["name", "profile", "serviceAccount"],
  idFrom: ["name", "profile", "serviceAccount"],
  // With a profile there is nothing to delete, and a read goes on finding the cluster.
  isSetting: true,
  holds: false,
  // Each kubeconfig gets a new key, so it shares no entry with another resource.
  claims: () => [],
  listing: {
    impossible:
      "Control Plane keeps no kubeconfig: each is put together on your machine, from a token that is shown once.",
  },
  lock: ({ serviceAccount }) => serviceAccount && lockOnKeys(serviceAccount),

  async read({ client, state: { name = "", profile, serviceAccount, kubeconfig } }) {
    const keyName = keyNameIn(kubeconfig);
    // The key outlives the cluster, so the resource must stay in state for a delete to revoke it.
    const exists = serviceAccount
      ? (await keysOf(client, serviceAccount)).some((key) => key.name === keyName)
      : await client.find(CLUSTERS, name);
    return exists ? { name, profile, serviceAccount } : undefined;
  },

  async create({ client, inputs: { name = "", profile = "", serviceAccount } }) {
    const cluster = await runningCluster(client, name);
    const user = await (serviceAccount ? withNewKey(client, cluster, serviceAccount) : fromProfile(cluster, profile));
    // A key starts with its name, which is no secret and which later reads go by.
    redact(user.user.token?.replace(/^[^.]*\./, ""));
    const id = serviceAccount ? `${name}:service_account:${serviceAccount}` : `${name}:profile:${profile}`;
    return { id, reply: { kubeconfig: writeKubeconfig(cluster, user) } };
  },

  async delete({ client, state: { serviceAccount, kubeconfig } }) {
    const keyName = keyNameIn(kubeconfig);
    if (!serviceAccount || !keyName) return;
    await revokeKey(client, serviceAccount, keyName);
    await confirmWrite("the removal of its key", async () =>
      (await keysOf(client, serviceAccount)).every(({ name }) => name !== keyName),
    );
  },
});

function runningCluster(client: CplnClient, name: string): Promise<Cluster> {
  return poll(`the cluster ${name} to have a server and certificates`, async () => {
    const live = await pollUpTo(LOOKS_FOR_A_CLUSTER, `the cluster ${name}`, () => client.find(CLUSTERS, name));
    if (!live) throw new Error(`name: the org ${client.org} has no cluster called ${name}.`);
    const serverUrl = (live.status as { serverUrl?: string } | undefined)?.serverUrl;
    if (!serverUrl) return undefined;
    const cacerts = (await client.findUnder<{ cacerts?: string }>(CLUSTERS, name, "-cacerts"))?.cacerts;
    return cacerts ? { org: client.org, name, alias: String(live.alias), serverUrl, cacerts } : undefined;
  });
}

async function withNewKey(client: CplnClient, cluster: Cluster, account: string): Promise<User> {
  const key = await addKey(client, account, `${KUBECONFIG_KEY} '${cluster.name}'`);
  return serviceAccountUser(cluster, account, key);
}

async function fromProfile(cluster: Cluster, profile: string): Promise<User> {
  return profileUser(cluster, profile, withoutBearer(await profileToken(profile)));
}
