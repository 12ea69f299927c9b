import { path } from "../http";
import type { HarnessClient } from "./client";
import { scopeQuery, type Scope } from "./collection";

export interface GcpProject {
  id?: string;
  name?: string;
}

/**
 * The Google Cloud projects that a connector can see. The list has no pages.
 * https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/nextgen/api_gcp_projects.go
 */
export async function gcpProjects(client: HarnessClient, connector: string, scope: Scope): Promise<GcpProject[]> {
  const { data } = await client.classic.get<{ data?: { projects?: GcpProject[] | null } }>(
    path`/ng/api/connectors/${connector}/gcp-projects`,
    { query: { routingId: client.accountId, ...scopeQuery(scope) } },
  );
  if (!data) throw new Error("Harness's reply has no list of Google Cloud projects. Check the endpoint.");
  return data.projects ?? [];
}
