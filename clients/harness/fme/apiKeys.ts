// SDK keys, which FME has no list of.
import { redact } from "../../../operation";
import { ApiError, ignoreErrors, path, type HttpClient } from "../../http";
import { V2, type Workspace } from "./workspace";

export interface KeyDescription {
  name: string;
  apiKeyType: string;
  environmentId: string;
}

/** FME often gives no `id`, and the key itself then stands for it. */
export async function createKey(
  { id, http }: Workspace,
  { name, apiKeyType, environmentId }: KeyDescription,
): Promise<{ id?: string; key: string }> {
  const reply = await http.post<{ id?: string; key?: string } | undefined>(path`${V2}/apiKeys`, {
    name,
    apiKeyType,
    workspace: { type: "workspace", id },
    environments: [{ type: "environment", id: environmentId }],
  });
  if (!reply?.key) throw new Error("FME's reply holds no key. Check fmeAdminApiEndpoint.");
  redact([reply.key]);
  return { id: reply.id || undefined, key: reply.key };
}

export async function revokeKey(http: HttpClient, idOrKey: string): Promise<void> {
  await ignoreErrors("notFound", http.delete(path`${V2}/apiKeys/${idOrKey}`));
}

interface Shown extends Partial<KeyDescription> {
  type?: string;
  environments?: { id?: string }[];
  environmentIds?: string[];
}

/**
 * `undefined` where FME does not tell, which says nothing of whether the key exists. This read is not documented:
 * https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/split/resource_fme_api_key.go
 */
export async function describeKey(http: HttpClient, idOrKey: string): Promise<KeyDescription | undefined> {
  const shown = await http.get<Shown>(path`${V2}/apiKeys/${idOrKey}`).catch((error: unknown): Shown => {
    if (error instanceof ApiError && (error.status === 404 || error.status === 405)) return {};
    throw error;
  });
  const [name, apiKeyType] = [shown.name, shown.apiKeyType || shown.type];
  const environmentId = shown.environments?.[0]?.id ?? shown.environmentIds?.[0];
  return name && apiKeyType && environmentId ? { name, apiKeyType, environmentId } : undefined;
}
