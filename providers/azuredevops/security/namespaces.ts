import type { AzureDevOps } from "../../../clients/azuredevops";
import { memoPerClient } from "../../../operation";
import { path } from "../../../clients/http";

/**
 * These ids are the same in every organization.
 * https://learn.microsoft.com/en-us/azure/devops/organizations/security/namespace-reference
 */
export const NamespaceId = {
  analytics: "58450c49-b02d-465a-ab12-59ae512d6531",
  analyticsViews: "d34d3680-dfe5-4cc6-a949-7d9c68f73cba",
  area: "83e28ad4-2d72-4ceb-97b0-c7726d5502c3",
  auditLog: "a6cc6381-a1ca-4b36-b3c1-4e65211e82b6",
  build: "33344d9c-fc72-4d6f-aba5-fa317101a7e9",
  buildAdministration: "302acaca-b667-436d-a946-87133492041c",
  collection: "3e65f728-f8bc-4ecd-8764-7e378b19bfa7",
  git: "2e9eb7ed-3c0a-47d4-87c1-0ffdd275fd87",
  identity: "5a27515b-ccd7-42c9-84f1-54c998f03866",
  iteration: "bf7bfa03-b2b7-47db-8113-fa2e002cc5b1",
  library: "b7e84409-6553-448a-bbb2-af228e07cbeb",
  process: "2dab47f9-bd70-49ed-9bd5-8eb051e59c02",
  project: "52d39943-cb85-4d7f-8fa8-c6baac873819",
  queries: "71356614-aad7-4757-8f2c-0fb3bff6f680",
  server: "1f4179b3-6bac-4d01-b421-71ea09171400",
  serviceEndpoints: "49b48001-ca20-4adc-8111-5b60c903a50c",
  serviceHooks: "cb594ebe-87dd-4fc9-ac2c-6a10a4c92046",
  tagging: "bb50f182-8e5e-40b8-bc21-e8752a1e7ae2",
  versionControlPrivileges: "66312704-deb5-43f9-b51c-ab4ff5e351c3",
} as const;

export interface Action {
  name: string;
  bit: number;
}

export interface Namespace {
  namespaceId: string;
  name: string;
  actions?: Action[];
}

const NAMESPACES = path`/_apis/securitynamespaces`;

export const allNamespaces = (client: AzureDevOps): Promise<Namespace[]> => client.security.list(NAMESPACES);

const knownActions = memoPerClient<Action[]>();

/** The permissions that a namespace has. They differ from server to server, so they are asked for, once. */
export function actionsOf(client: AzureDevOps, namespaceId: string): Promise<Action[]> {
  return knownActions(client).get(namespaceId, async () => {
    const [namespace] = await client.security.list<Namespace>(path`${NAMESPACES}/${namespaceId}`);
    if (!namespace?.actions) throw new Error(`namespaceId: the server has no security namespace ${namespaceId}.`);
    return namespace.actions;
  });
}
