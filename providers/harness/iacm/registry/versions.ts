// What a provider's version, its files and its publication share.
import type { HarnessClient } from "../../../../clients/harness";
import {
  Providers,
  ProviderVersion,
  type VersionAddress,
  type VersionSummary,
} from "../../../../clients/harness/registry";
import { log } from "../../../../operation";
import { string, type ImportParts, type Journal, type Listing } from "../../../core";
import { PROVIDER } from "./fields";

export const VERSION = "platform.InfraProviderVersion";

const ONE_STEP = [/^[^/]+$/, "not be empty or hold a /"] as const;

export const versionAddress = {
  /** The provider's id. */
  providerId: string({ required: true, pattern: ONE_STEP, replaceOnChange: true, inBody: false, references: PROVIDER }),
  /** The version, such as `1.0.0`. */
  version: string({ required: true, pattern: ONE_STEP, replaceOnChange: true, inBody: false }),
};

export const idOf = ({ providerId, version, filename }: Partial<VersionAddress> & { filename?: string }): string =>
  [providerId, version, filename].filter(Boolean).join("/");

export function addressOf(id: string): VersionAddress & { filename: string } {
  const [providerId = "", version = "", filename = ""] = id.split("/");
  return { providerId, version, filename };
}

export const locate = async ({ parts }: { parts: ImportParts }): Promise<ImportParts> => ({
  ...parts,
  id: idOf({ ...addressOf(""), ...parts }),
});

export const versionAt = (client: HarnessClient, id: string): ProviderVersion =>
  new ProviderVersion(client, addressOf(id));

export const inVersions = (isWanted: (version: VersionSummary) => boolean): Listing<HarnessClient> => ({
  within: [PROVIDER],
  async run({ client, parent, once }) {
    const providerId = parent?.id ?? "";
    const provider = await once(`provider ${providerId}`, () => new Providers(client).find(providerId));
    return (provider?.versions ?? []).filter(isWanted).map(({ version }) => ({
      id: idOf({ providerId, version }),
      name: `${provider?.type} ${version}`,
      at: { providerId, version },
    }));
  },
});

const LEFT = "left in Harness's provider registry";

/**
 * A published version and its files go only with their provider. The run notes those that it had to leave, so that
 * the guard on the provider's delete knows them for the stack's own.
 * https://github.com/harness/terraform-provider-harness/blob/v0.45.1/internal/service/platform/provider_registry/resource_infra_provider_version.go
 */
export function leavePublished(journal: Journal, client: HarnessClient, id: string): void {
  journal.add(LEFT, `${client.accountId} ${id}`);
  log.warn(`${id} is published, so it stays in the registry until its provider is deleted.`);
}

export const wasLeft = (journal: Journal, client: HarnessClient, id: string): boolean =>
  journal.on<string>(LEFT).includes(`${client.accountId} ${id}`);
