import { path, type HttpClient } from "../../http";
import type { GraphQl, Node } from "./graphql";
import { USAGE_SCOPE, type Identified } from "./objects";

export interface Delegate extends Node {
  uuid: string;
  hostName: string;
  status: string;
}

export interface DelegateFilter {
  delegateName?: string;
  delegateStatus?: string;
  delegateType?: string;
}

// Harness spells one field with three l's.
// https://github.com/harness/harness-go-sdk/blob/71b8d2b0602f17da196c33c14193c9b76024fbaf/harness/cd/delegate.go#L256
const DELEGATES = {
  field: "delegateList",
  parameters: { filters: "[DelegateFilter]" },
  selection: `
    uuid accountId delegateName delegateProfileId delegateType description hostName ip lastHeartBeat
    polllingModeEnabled status version
  `,
};
const SECRET_MANAGER = { selection: `id name ${USAGE_SCOPE}`, missing: /does not exist/ };
const TRIGGER = {
  missing: /does not exist/,
  selection: `id name description condition {
    triggerConditionType ... on OnWebhook { webhookDetails { webhookURL method header payload } }
  }`,
};

/** What is set up outside these APIs, and only read or approved through them. */
export class Account {
  constructor(
    private readonly graphql: GraphQl,
    private readonly rest: HttpClient,
    private readonly accountId: string,
  ) {}

  delegates(filter: DelegateFilter = {}): Promise<Delegate[]> {
    return this.graphql.list(DELEGATES, { filters: [{ ...filter, accountId: this.accountId }] });
  }

  decideOnDelegate(input: Node): Promise<unknown> {
    return this.graphql.mutate("delegateApproveReject", { ...input, accountId: this.accountId });
  }

  secretManager(secretManagerId: string): Promise<Identified | undefined> {
    const query = { ...SECRET_MANAGER, field: "secretManager", parameters: { secretManagerId: "String!" } };
    return this.graphql.find(query, { secretManagerId });
  }

  secretManagerByName(name: string): Promise<Identified | undefined> {
    const query = { ...SECRET_MANAGER, field: "secretManagerByName", parameters: { name: "String!" } };
    return this.graphql.find(query, { name });
  }

  /**
   * GraphQL does not say which manager is the default, so the REST list is asked. The Go SDK makes a secret to find
   * out. https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/cd/secret_manager.go#L113
   */
  async defaultSecretManagerId(): Promise<string | undefined> {
    const { resource } = await this.rest.get<{ resource?: { uuid: string; default?: boolean }[] }>(
      path`/api/secrets/list-configs`,
    );
    return resource?.find((manager) => manager.default)?.uuid;
  }

  ssoProviders(): Promise<Identified[]> {
    return this.graphql.list({ field: "ssoProviders", selection: "id name ssoType" });
  }

  trigger(triggerId: string): Promise<Identified | undefined> {
    return this.graphql.find({ ...TRIGGER, field: "trigger", parameters: { triggerId: "String!" } }, { triggerId });
  }

  triggerByName(applicationId: string, triggerName: string): Promise<Identified | undefined> {
    const parameters = { triggerName: "String!", applicationId: "String!" };
    return this.graphql.find({ ...TRIGGER, field: "triggerByName", parameters }, { triggerName, applicationId });
  }
}
