import { gunzipSync } from "node:zlib";
import { MAX_REPLY_BYTES } from "../http";
import { poll, precaution } from "../../operation";
import type { CplnClient } from "./client";
import type { CplnObject } from "./objects";

export const SECRETS = { kind: "secret" };
const RECORD_PREFIX = "cpln-helm-release-";
/** The most characters in the name of a revision's secret, before its number. */
const MAX_STEM = 59;

/**
 * One revision of a Helm release. The CLI and the marketplace keep each in a secret.
 * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/marketplace.go#L335
 */
export interface Release {
  name: string;
  version: number;
  manifest?: string;
  valuesFiles?: string[];
  /** The values of all files and flags, merged. */
  config?: unknown;
  info: {
    status: string;
    resources?: {
      kind: string;
      link: string;
      template?: { name?: string; gvc?: string; tags?: Record<string, unknown> };
    }[];
  };
  /** The tags of its secret. */
  tags: Record<string, unknown>;
}

/** The secrets that hold a release's revisions. */
function revisionsOf(client: CplnClient, name: string): Promise<CplnObject[]> {
  const terms = [
    { op: "~", property: "name", value: RECORD_PREFIX },
    { op: "=", tag: "name", value: name },
  ];
  return client.query(SECRETS, { spec: { match: "all", terms } });
}

function currentOf(revisions: readonly CplnObject[]): CplnObject | undefined {
  const newestFirst = revisions.toSorted((a, b) => Number(tagsOf(b).version) - Number(tagsOf(a).version));
  return newestFirst.find((revision) => tagsOf(revision).status === "deployed") ?? newestFirst[0];
}

export const isReleaseRecord = (secret: CplnObject): boolean =>
  secret.name.startsWith(RECORD_PREFIX) && tagsOf(secret).name !== undefined;

/** The releases that these secrets record, each with the tags of the revision that `findRelease` gives. */
export function releasesIn(secrets: readonly CplnObject[]): Pick<Release, "name" | "tags">[] {
  const current = new Map<string, CplnObject>();
  for (const record of secrets.filter(isReleaseRecord)) {
    const name = String(tagsOf(record).name);
    current.set(name, currentOf([current.get(name) ?? record, record]) ?? record);
  }
  return [...current].map(([name, record]) => ({ name, tags: tagsOf(record) }));
}

export async function hasRelease(client: CplnClient, name: string): Promise<boolean> {
  return (await revisionsOf(client, name)).length > 0;
}

/** The revision that is deployed, or the newest when none is. */
export async function findRelease(client: CplnClient, name: string): Promise<Release | undefined> {
  // A listed revision may be pruned, or not yet readable, which does not mean that the release is gone.
  const secret = await poll(`the record of the release ${name} to be readable`, async () => {
    const current = currentOf(await revisionsOf(client, name));
    if (current) return client.find(SECRETS, current.name, "-reveal");
    // A query hides secrets that the credential may not see. A read by name is refused, which tells that from absence.
    await precaution(() => client.find(SECRETS, `${(RECORD_PREFIX + name).slice(0, MAX_STEM).replace(/-+$/, "")}-v1`));
    return null;
  });
  return secret ? decode(secret) : undefined;
}

function tagsOf(secret: CplnObject): Release["tags"] {
  return Object(secret.tags) as Release["tags"];
}

function decode(secret: CplnObject): Release {
  try {
    const packed = Buffer.from((secret.data as { payload: string }).payload, "base64");
    const release = JSON.parse(gunzipSync(packed, { maxOutputLength: MAX_REPLY_BYTES }).toString()) as Release;
    return { ...release, tags: tagsOf(secret) };
  } catch {
    throw new Error(`the secret ${secret.name} does not hold a Helm release of at most 64 MiB.`);
  }
}
