import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { agentsOf } from "../../../clients/harness/gitops";
import { expectIdentified } from "../../../clients/harness/identified";
import { STABLE, boolean, map, objectLookup, getOwn, pick, string } from "../../core";
import { block } from "../shared/block";
import { importForms, projectNeedsOrganization } from "../shared/entity";
import { anyScope, entityFields } from "../shared/fields";
import { inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { expectOwnAccount } from "../shared/scope";
import { harness } from "../vendor";
import { agentContents } from "./agentContents";
import { without } from "./child";
import { gitOpsScope, withoutAccount } from "./fields";
import { agentsIn } from "./listing";

const inputs = {
  ...gitOpsScope,
  ...anyScope,
  ...pick(entityFields, "name", "description"),
  /** What others call it, and the resource's id. Unique in its scope. */
  identifier: string({ required: true, minLength: 1, replaceOnChange: true }),
  /** Whether it installs Argo CD itself, connects to one that is there, or is hosted by Harness. */
  type: string({ required: true, oneOf: ["MANAGED_ARGO_PROVIDER", "CONNECTED_ARGO_PROVIDER", "HOSTED_ARGO_PROVIDER"] }),
  /** Whether it runs Argo CD, or Flux through Flamingo. */
  operator: string({ oneOf: ["ARGO", "FLAMINGO"], serverDefault: true, replaceOnChange: true, ...STABLE }),
  /** Labels to search and filter by. */
  tags: map(string()),
  /** How it is installed. */
  metadatas: block(
    {
      /** Its Kubernetes namespace. */
      namespace: string({ serverDefault: true }),
      /** Whether it runs with several replicas. */
      highAvailability: boolean(),
      /** Whether it is confined to its namespace. */
      isNamespaced: boolean(),
      /** Whether it joins an Argo CD that is there already, so that its manifest installs none. */
      existingInstallation: boolean({ replaceOnChange: true }),
    },
    { wire: "metadata", serverDefault: true, ...STABLE },
  ),
};

const outputs = {
  /** The key that it signs in to Harness with. An imported agent has none. */
  agentToken: string({ secret: true, shownOnce: true, wire: "credentials.privateKey", ...STABLE }),
  /** Its identifier with the prefix of its scope, to give as `agentId`. */
  prefixedIdentifier: string(STABLE),
};

const WRITABLE = ["identifier", "orgIdentifier", "projectIdentifier", "name", "description", "type", "tags"];

const read = (client: HarnessClient, scope: Scope, id: string): Promise<Entity | undefined> =>
  agentsOf(client, scope).find(id).then(expectIdentified);

/** Harness's record of a GitOps agent. `getGitopsAgentDeployYaml` gives the manifest that installs it. */
export const gitOpsAgent = harness.resource({
  type: "platform.GitOpsAgent",
  inputs,
  outputs,
  validate: projectNeedsOrganization,
  identity: ["orgId", "projectId", "identifier"],
  idFrom: ["identifier"],
  holds: "the key that the installed agent signs in with, and so cut off all that it runs",
  contents: ({ client, id, state }) => agentContents(client, id, state),
  importId: importForms(["orgId", "projectId"], inputs),
  listing: inEveryScope(agentsIn),
  deriveInputs: (derived) => ({
    ...withoutAccount(derived),
    operator: derived.operator === "ARGO" ? undefined : derived.operator,
  }),

  read: ({ client, id, state }) => read(client, state, id),
  find: async ({ client, inputs }) => (await read(client, inputs, inputs.identifier)) && inputs.identifier,
  async create({ client, inputs, body }) {
    expectOwnAccount(client, inputs);
    const reply = await agentsOf(client, {}).create({ ...body, accountIdentifier: client.accountId });
    return { id: inputs.identifier, reply };
  },
  update({ client, id, inputs, merged }) {
    expectOwnAccount(client, inputs);
    const metadata = without(merged.metadata, "deployedApplicationCount");
    return agentsOf(client, {}).update(id, {
      ...pick(merged, ...WRITABLE),
      metadata,
      accountIdentifier: client.accountId,
    });
  },
  delete: ({ client, id, state }) => agentsOf(client, state).delete(id),
});

/** Reads a GitOps agent. */
export const getGitopsAgent = objectLookup(harness, {
  name: "platform.getGitopsAgent",
  address: {
    ...pick(inputs, "identifier", "orgId", "projectId"),
    /** Whether to ask for `agentToken`, which Harness shows until the agent first connects. */
    withCredentials: boolean(),
  },
  outputs: {
    ...inputs,
    ...outputs,
    ...idOutput,
    /** Whether the agent has ever connected. It is known only with `withCredentials`. */
    isAuthenticated: boolean(),
  },
  expectable: ["accountId"],
  async find(client, { identifier, withCredentials, ...scope }) {
    const agent = await agentsOf(client, scope).find(identifier, { withCredentials });
    const isAuthenticated = !!withCredentials && !!agent?.credentials && !getOwn(agent.credentials, "privateKey");
    return agent && { ...agent, isAuthenticated };
  },
});
