// Argo CD's rules. Unconfirmed: that Harness adds none, and keeps no list of its own for each scope.
// https://github.com/argoproj/argo-cd/blob/37ee0097cf851bc2dd7665fc081bbce61a7e836e/util/db/certificate.go
import { createHash, X509Certificate } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { invalid } from "../core/errors";
import type { Entity, Kind } from "../core/kind";
import { classicAccount, queryScope, readBody, type Call, type Env } from "../core/request";
import { agentOf } from "./agents";
import { bool, message, repeated, str } from "./proto";

const certificate = z.strictObject({
  serverName: z.string().regex(/^([\w.:%-]+|\[[\w.:%-]+\]:\d+)$/, "invalid hostname in request"),
  certType: z.enum(["ssh", "https"]),
  certSubType: str,
  certData: z.base64().min(1),
  certInfo: str,
});

const request = z.strictObject({
  upsert: bool,
  certificates: z.strictObject({
    metadata: message({ selfLink: str, resourceVersion: str, continue: str, remainingItemCount: str }),
    items: repeated(certificate),
  }),
});

type Certificate = z.output<typeof certificate>;

const lists: Kind<Entity & { items: Certificate[] }> = { name: "GitOpsCertificates", missing: "ENTITY_NOT_FOUND" };

/** An agent's certificates, and the way to save others. They go when the agent does. */
function storeOf(c: Call): [Certificate[], (items: Certificate[]) => void] {
  const account = classicAccount(c);
  const agent = agentOf(c, account, queryScope(c));
  const row = account.find(lists, agent);
  const entity = { identifier: agent.identifier, name: agent.identifier, tags: {} };
  return [
    row?.entity.items ?? [],
    (items) =>
      row
        ? account.update(lists, row, { ...entity, items })
        : account.createAt(lists, agent, { ...entity, items }, [], [agent]),
  ];
}

/** A list has no data, but a key's fingerprint, or the subject of each certificate of a bundle. */
function shown({ serverName, certType, certSubType, certData }: Certificate): object[] {
  const text = Buffer.from(certData, "base64").toString();
  if (certType === "ssh") {
    if (!certSubType || !z.base64().safeParse(text).success) throw invalid("ssh: the entry is not one of known_hosts");
    const digest = createHash("sha256").update(text, "base64").digest("base64");
    return [{ serverName, certType, certSubType, certInfo: `SHA256:${digest.replace("=", "")}` }];
  }
  try {
    const [first = "", ...rest] = text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
    return [first, ...rest].map((pem) => {
      const { subject, publicKey } = new X509Certificate(pem);
      const algorithm = publicKey.asymmetricKeyType === "ec" ? "ecdsa" : publicKey.asymmetricKeyType;
      return { serverName, certType, certSubType: algorithm, certInfo: subject.split("\n").reverse().join() };
    });
  } catch {
    throw invalid("no valid PEM data received");
  }
}

const listOf = (items: Certificate[]): object => ({
  metadata: {},
  items: items.length > 0 ? items.flatMap(shown) : undefined,
});

/** An empty pattern selects everything. */
function selector(c: Call): (one: Certificate) => boolean {
  const [host, type, subType] = ["hostNamePattern", "certType", "certSubType"].map(
    (name) => c.req.query(`query.${name}`) || "*",
  );
  const glob = (host ?? "").replace(/\\(.)|[^]/g, (char, escaped: string | undefined) =>
    char === "*" ? ".*" : char === "?" ? "." : (escaped ?? char).replace(/\W/, "\\$&"),
  );
  return (one) =>
    new RegExp(`^${glob}$`).test(one.serverName) &&
    ["*", one.certType].includes(type ?? "") &&
    (one.certType === "https" || ["*", one.certSubType].includes(subType));
}

const isSameEntry = (a: Certificate, b: Certificate): boolean =>
  a.serverName === b.serverName &&
  a.certType === b.certType &&
  (a.certType === "https" || a.certSubType === b.certSubType);

export const certificateRoutes = new Hono<Env>()
  .get("/", (c) => c.json(listOf(storeOf(c)[0].filter(selector(c)))))
  .post("/", async (c) => {
    const { upsert, certificates } = await readBody(c, request);
    const [[stored, save], given] = [storeOf(c), certificates.items ?? []];
    const clash = given.find((one) => stored.some((old) => isSameEntry(old, one) && old.certData !== one.certData));
    if (clash && !upsert)
      throw invalid(`an entry for '${clash.serverName}' already exists, and upsert was not specified`);
    const reply = listOf(given);
    save([...stored.filter((old) => !given.some((one) => isSameEntry(old, one))), ...given]);
    return c.json(reply);
  })
  .delete("/", (c) => {
    const [[stored, save], isSelected] = [storeOf(c), selector(c)];
    save(stored.filter((one) => !isSelected(one)));
    return c.json(listOf(stored.filter(isSelected)));
  });
