import type { Entity, HarnessClient } from "../../../clients/harness";
import { childrenOf, type AgentAddress } from "../../../clients/harness/gitops";
import { confirmWrite } from "../../../operation";
import { boolean, object, objectLookup, pick, set, string } from "../../core";
import type { Entries, Objection, ValuesOf } from "../../core";
import { block } from "../shared/block";
import { projectNeedsOrganization } from "../shared/entity";
import { atEveryScope } from "../shared/references";
import { expectOwnAccount, withScope } from "../shared/scope";
import { setByHarness } from "../shared/setByHarness";
import { harness } from "../vendor";
import {
  asListed,
  fingerprintOf,
  inSlot,
  listCertificates,
  removeCertificate,
  slotOf,
  withoutSpace,
  type Certificate,
} from "./certificates";
import { agentOf, childrenCollide } from "./child";
import { agentAddress, NEXT_WRITE } from "./fields";

/** The certificates have no id in Harness, and the bridged package gives every such resource this one. */
const ID = "1234";

const certificate = object(
  {
    /** The server's host name. For SSH on another port, `[host]:port`. */
    serverName: string({ pattern: [/^[\w.:%[\]-]+$/, "be a host name or an address"] }),
    /** Whether it is a TLS certificate or an SSH host key. */
    certType: string({ oneOf: ["https", "ssh"] }),
    /** The algorithm of an SSH key, such as `ssh-ed25519`. */
    certSubType: string({
      pattern: [/^[\w.@-]*$/, "be the name of an algorithm"],
      unusedWhen: ({ certType }) => certType === "https" && "on a TLS certificate, which names its own algorithm",
    }),
    /** In base64: the PEM text of the certificates, or the key as `known_hosts` has it. */
    certData: string({
      pattern: [/^[a-z\d+/\s]+=*\s*$/i, "be in base64"],
      normalize: asListed,
      encode: (text) => withoutSpace(text as string),
    }),
    /** The key's fingerprint, or the certificate's subject. */
    certInfo: string({ ...setByHarness, hidden: "whenUnset" }),
  },
  {
    validate(one) {
      const needed = [
        "serverName",
        "certType",
        "certData",
        ...(one.certType === "ssh" ? (["certSubType"] as const) : []),
      ] as const;
      const path = needed.find((name) => !one[name]);
      return path && { path, reason: "is required" };
    },
  },
);

const listMetadata = {
  /** The list's URL. */
  selfLink: string(),
  /** The list's version. */
  resourceVersion: string(),
  /** Where the next page starts. */
  continue: string(),
  /** How many items follow. */
  remainingItemCount: string(),
};

const inputs = {
  ...agentAddress,
  /** The certificates. */
  requests: block(
    {
      /** Whether to overwrite what the agent has for one of these servers. That cannot be put back. */
      upsert: boolean({ local: NEXT_WRITE }),
      /** The certificates, as Argo CD has them. */
      certificates: block({
        /** The certificates and host keys. The agent's others are left alone. */
        items: set(certificate),
        /** What Kubernetes says of a list. */
        metadatas: block(listMetadata, { ...setByHarness, wire: "metadata" }),
      }),
    },
    { required: true, wire: "request", changesWith: [] },
  ),
};

type Declared = Partial<ValuesOf<typeof inputs>>;

const itemsOf = ({ requests }: Declared): Certificate[] => requests?.[0]?.certificates?.[0]?.items ?? [];
const upserts = ({ requests }: Declared): boolean | undefined => requests?.[0]?.upsert;

function needsDistinctItems(declared: Declared): Objection {
  const [items, path] = [itemsOf(declared), "requests[0].certificates[0].items"];
  const twice = items.find((one) => inSlot(items, one) !== one);
  if (twice) return { path, reason: "has two items for one server and algorithm, and the agent keeps only one" };
  return items.length === 0 && { path, reason: "is required" };
}

/** Those of the agent's certificates that `known` names, or all of them where it names none. */
async function read(client: HarnessClient, known: Declared & AgentAddress): Promise<Entity | undefined> {
  const [all = [], ours] = [await listCertificates(client, known), itemsOf(known)];
  const present = all.filter((one) => ours.length === 0 || inSlot(ours, one));
  if (present.length === 0) return undefined;
  // An SSH key's fingerprint stands for its data. A TLS certificate has none, so the last one sent is taken to hold.
  const items = present.map((one) =>
    one.certType === "ssh"
      ? { ...one, certData: one.certInfo }
      : { ...one, certSubType: undefined, certData: inSlot(ours, one)?.certData },
  );
  const found = { accountIdentifier: client.accountId, agentId: known.agentId, request: { certificates: { items } } };
  return withScope(found, known);
}

function agentKey(address: Partial<AgentAddress>): string {
  const { orgId = "", projectId = "", id } = agentOf(address);
  return `certificates of the agent ${`${orgId}/${projectId}`.toLowerCase()}/${id}`;
}

const entryOf = (agent: Partial<AgentAddress>, one: Certificate): string => `${agentKey(agent)}: ${slotOf(one)}`;

async function write(
  client: HarnessClient,
  agent: AgentAddress,
  items: Certificate[],
  upsert: boolean | undefined,
): Promise<void> {
  const sent = items.map((one) => ({
    ...pick(one, "serverName", "certType", "certSubType"),
    certData: withoutSpace(one.certData ?? ""),
  }));
  if (sent.length > 0)
    await childrenOf(client, "certificates", agent).create({ certificates: { items: sent }, upsert });
}

/** Notes the SSH keys that are there already, which a delete then leaves. */
function remember(entries: Entries, declared: Declared, all: Certificate[]): void {
  for (const one of itemsOf(declared)) {
    const fingerprint = fingerprintOf(one);
    entries.remember(entryOf(declared, one), inSlot(all, one)?.certInfo === fingerprint ? fingerprint : undefined);
  }
}

/** It leaves what another resource claims, and a key that was there before this one listed it. */
async function remove(
  client: HarnessClient,
  agent: AgentAddress,
  items: Certificate[],
  entries: Entries,
): Promise<void> {
  if (items.length === 0) return;
  const all = (await listCertificates(client, agent)) ?? [];
  const ours = items.filter((one) => {
    const [released, live] = [entries.release(entryOf(agent, one)), inSlot(all, one)];
    return released && live && !(released.was && released.was === live.certInfo);
  });
  if (ours.length === 0) return;
  for (const one of ours) await removeCertificate(client, agent, one);
  await confirmWrite("the removal of certificates", async () => {
    const left = (await listCertificates(client, agent)) ?? [];
    return !ours.some((one) => inSlot(left, one));
  });
}

/** The SSH host keys and TLS certificates that an agent trusts Git servers by. */
export const gitOpsRepoCert = harness.resource({
  type: "platform.GitOpsRepoCert",
  inputs,
  validate: [projectNeedsOrganization, needsDistinctItems],
  // Several resources can share an agent, and so an id. Only their certificates tell them apart.
  identity: ["orgId", "projectId", "agentId", "requests"],
  collides: (olds, news) => childrenCollide({ idOf: () => ID, argoKey: () => ID, upserts }, olds, news),
  vetReplacement: async ({ client, inputs }) => expectOwnAccount(client, inputs),
  holds: false,
  claims: (declared) => itemsOf(declared).map((one) => entryOf(declared, one)),
  lock: agentKey,
  importId: atEveryScope("{agentId}/{id}"),
  listing: { impossible: "Harness shows a certificate's fingerprint or subject, and never its data." },

  locate: async ({ parts }) => ({ ...parts, id: ID }),
  read: ({ client, state }) => read(client, state),
  find: async ({ client, inputs }) => (!upserts(inputs) && (await read(client, inputs)) ? ID : undefined),
  async create({ client, inputs, entries }) {
    expectOwnAccount(client, inputs);
    remember(entries, inputs, (await listCertificates(client, inputs)) ?? []);
    await write(client, inputs, itemsOf(inputs), upserts(inputs));
    return ID;
  },
  async update({ client, inputs, prior, entries, isRetry }) {
    expectOwnAccount(client, inputs);
    const [all = [], items, before] = [await listCertificates(client, inputs), itemsOf(inputs), itemsOf(prior)];
    // The very same SSH key overwrites nothing.
    const isOthers = (one: Certificate): boolean =>
      !inSlot(before, one) && !!inSlot(all, one) && inSlot(all, one)?.certInfo !== (fingerprintOf(one) ?? null);
    const taken = !upserts(inputs) && !isRetry && items.find(isOthers);
    if (taken) throw new Error(`the agent already has the ${slotOf(taken)}. Set requests[0].upsert to overwrite it.`);
    remember(entries, inputs, all);
    // Removing comes last, so that a certificate which is refused costs no other.
    await write(client, inputs, items, true);
    await remove(
      client,
      inputs,
      before.filter((one) => !inSlot(items, one)),
      entries,
    );
  },
  delete: ({ client, state, declared, entries }) => remove(client, state, itemsOf(declared), entries),
});

/** Checks that an agent's certificates can be listed. As in the bridged package, it gives none of them. */
export const getGitopsRepoCert = objectLookup(harness, {
  name: "platform.getGitopsRepoCert",
  address: pick(inputs, "orgId", "projectId", "agentId"),
  outputs: {
    ...pick(inputs, "accountId"),
    /** The id that every `GitOpsRepoCert` has. */
    id: string(),
  },
  expectable: ["accountId"],
  find: async (client, agent) =>
    (await listCertificates(client, agent)) && { id: ID, accountIdentifier: client.accountId },
});
