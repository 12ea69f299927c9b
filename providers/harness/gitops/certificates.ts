// An agent's known SSH hosts and TLS certificates: two lists of Argo CD's, which others write too.
// https://github.com/argoproj/argo-cd/blob/37ee0097cf851bc2dd7665fc081bbce61a7e836e/util/db/certificate.go
import { createHash } from "node:crypto";
import type { HarnessClient } from "../../../clients/harness";
import { childrenOf, type AgentAddress } from "../../../clients/harness/gitops";
import { plainText } from "../../core";

export interface Certificate {
  serverName?: string;
  certType?: string;
  certSubType?: string;
  certData?: string;
  certInfo?: string;
}

/** A server has one SSH key of each algorithm, and one bundle of TLS certificates. */
export const slotOf = ({ serverName, certType, certSubType }: Certificate): string =>
  `${certType === "ssh" ? certSubType : certType} of ${serverName}`;

export const inSlot = (all: readonly Certificate[], wanted: Certificate): Certificate | undefined =>
  all.find((one) => slotOf(one) === slotOf(wanted));

/** What a list shows in place of an SSH key. `certData` is the base64 of the key's own base64. */
export function fingerprintOf({ certType, certData }: Certificate): string | undefined {
  if (certType !== "ssh" || !certData) return undefined;
  const [key = ""] = Buffer.from(certData, "base64").toString().trim().split(/\s/);
  return `SHA256:${createHash("sha256").update(Buffer.from(key, "base64")).digest("base64").replace(/=+$/, "")}`;
}

/** `base64` breaks its lines, and the API takes none. */
export const withoutSpace = (base64: string): string => base64.replace(/\s/g, "");

/** The form in which two values of `certData` are compared: an SSH key as its fingerprint, and certificates as their text. */
export function asListed(certData: string): string | undefined {
  if (certData.startsWith("SHA256:")) return certData;
  const text = Buffer.from(certData, "base64").toString();
  return text.includes("-----BEGIN") ? plainText(text).trim() : fingerprintOf({ certType: "ssh", certData });
}

/** Gives `undefined` if there is no such agent. */
export async function listCertificates(client: HarnessClient, agent: AgentAddress): Promise<Certificate[] | undefined> {
  const reply = await childrenOf(client, "certificates", agent).find(undefined);
  // An empty list is left out, but its metadata is not.
  if (reply && !reply.items && !reply.metadata)
    throw new Error("Harness's reply holds no list of certificates. Check the agent.");
  // A bundle is listed once for each certificate in it.
  return reply && ((reply.items ?? []) as Certificate[]).filter((one, _, all) => inSlot(all, one) === one);
}

export async function removeCertificate(client: HarnessClient, agent: AgentAddress, one: Certificate): Promise<void> {
  const { serverName, certType, certSubType } = one;
  // The delete takes patterns, in which an empty one stands for everything.
  if (!serverName || !certType || (certType === "ssh" && !certSubType)) return;
  await childrenOf(client, "certificates", agent).delete(undefined, {
    "query.hostNamePattern": serverName.replace(/[*?\\]/g, "\\$&"),
    "query.certType": certType,
    "query.certSubType": certType === "ssh" ? certSubType : undefined,
  });
}
