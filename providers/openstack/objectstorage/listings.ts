import { allPages, ignoreErrors, path, type Path } from "../../../clients/http";
import type { Region } from "../../../clients/openstack";
import { isEmpty, mapValues } from "../../core";
import { ofProject } from "../shared/listing";
import type { Metadata } from "../shared/metadata";
import { METADATA_VALUE, head, headerOf, isKeyHeader, metadataIn, type Level } from "./headers";

/** The metadata for a program to declare. What it leaves out stays as it is. */
async function declarableMetadata(client: Region, at: Path, level: Level): Promise<Metadata> {
  const [plain] = METADATA_VALUE.pattern;
  return mapValues(metadataIn((await head(client, at)) ?? {}, level), (value, key) => {
    const header = headerOf(level, key);
    // A signing key is a secret, and only a reseller may set an account's quota.
    // https://github.com/openstack/swift/blob/d57c078ef2/swift/common/middleware/account_quotas.py#L139
    return isKeyHeader(header) || header === "x-account-meta-quota-bytes" || !plain.test(value) ? undefined : value;
  });
}

export const accountListing = ofProject(async ({ client, projectId }) => {
  const metadata = await declarableMetadata(client, path``, "account");
  return isEmpty(metadata) ? [] : [{ id: projectId, at: { metadata }, name: "storage account" }];
});

export const containerListing = ofProject(async ({ client }) => {
  const containers = await allPages<{ name: string }>(async (marker) => {
    const options = { query: { format: "json", marker }, expect: "jsonOrNothing" } as const;
    const page = client.service("objectStore").get<{ name: string }[] | undefined>(path``, options);
    const items = (await ignoreErrors("notFound", page)) ?? [];
    return { items, next: items.at(-1)?.name };
  });
  const listed = [];
  for (const { name } of containers) {
    listed.push({ id: name, at: { metadata: await declarableMetadata(client, path`/${name}`, "container") } });
  }
  return listed;
});
