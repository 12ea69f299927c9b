import type { Entity, HarnessClient } from "../../../clients/harness";
import { findMapping, mappingsOf, type AgentAddress } from "../../../clients/harness/gitops";
import { expectIdentified } from "../../../clients/harness/identified";
import { STABLE, boolean, objectLookup, pick, string, type ValuesOf } from "../../core";
import { container, type Located } from "../shared/contents";
import { inProjects } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { expectOwnAccount } from "../shared/scope";
import { APP_PROJECT, ORGANIZATION, PROJECT } from "../shared/targets";
import { harness } from "../vendor";
import { sameAgent } from "./child";
import { agentAddress, withoutAccount } from "./fields";
import { mappingsIn } from "./listing";
import { mappingContents } from "./mappingContents";

const inputs = {
  ...agentAddress,
  /** The identifier of the Harness project's organization. */
  orgId: string({ required: true, minLength: 1, ignoreCase: true, wire: "orgIdentifier", references: ORGANIZATION }),
  /** The identifier of the Harness project. */
  projectId: string({ required: true, minLength: 1, ignoreCase: true, wire: "projectIdentifier", references: PROJECT }),
  /** The Argo CD project. An agent maps each to one Harness project. */
  argoProjectName: string({ required: true, minLength: 1, replaceOnChange: true, references: APP_PROJECT }),
  /** Whether Harness makes a service and an environment for the applications that it imports. */
  autoCreateServiceEnv: boolean({ default: false }),
  /** Unless it is `false`, it is not deleted or replaced while Harness would remove applications, application sets, clusters or repositories with it. */
  blockIfReferenced: boolean({ local: "the check is made here, before the delete" }),
};

const outputs = {
  /** The id that Harness gave it, which is the resource's too. */
  identifier: string(STABLE),
};

function addressed(client: HarnessClient, inputs: AgentAddress & { accountId?: string }, body: Entity): Entity {
  expectOwnAccount(client, inputs);
  return { ...body, accountIdentifier: client.accountId, agentIdentifier: inputs.agentId };
}

const idOf = (mapping: Entity | undefined): string | undefined => mapping?.identifier as string | undefined;

/** Shows an Argo CD project's applications, clusters and repositories in a Harness project. */
export const gitopsAppProjectMapping = harness.resource({
  type: "platform.GitopsAppProjectMapping",
  inputs,
  outputs,
  identity: ["agentId", "argoProjectName"],
  collides: (olds, news) => sameAgent(olds, news) && olds.argoProjectName === news.argoProjectName,
  ...container(async ({ client, state }: Located<Partial<ValuesOf<typeof inputs>>>) =>
    state.blockIfReferenced === false ? [] : mappingContents(client, state),
  ),
  importId: "{orgId}/{projectId}/{agentId}/{argoProjectName}",
  listing: inProjects(mappingsIn),
  deriveInputs: withoutAccount,

  async locate({ client, parts }) {
    const { orgId, projectId, agentId = "", argoProjectName = "" } = parts;
    const id = idOf(await findMapping(client, { orgId, projectId, agentId }, argoProjectName));
    return id === undefined ? undefined : { ...parts, id };
  },
  read: ({ client, id, state }) => mappingsOf(client, state).find(id).then(expectIdentified),
  find: async ({ client, inputs }) => idOf(await findMapping(client, inputs, inputs.argoProjectName)),
  create: async ({ client, inputs, body }) =>
    idOf(await mappingsOf(client, pick(inputs, "agentId")).create(addressed(client, inputs, body))) ?? "",
  update: ({ client, id, inputs, body }) =>
    mappingsOf(client, pick(inputs, "agentId")).update(id, addressed(client, inputs, body)),
  delete: ({ client, id, state }) => mappingsOf(client, state).delete(id),
});

/** Reads the mapping of an Argo CD project. */
export const getGitopsAppProjectMapping = objectLookup(harness, {
  name: "platform.getGitopsAppProjectMapping",
  address: pick(inputs, "orgId", "projectId", "agentId", "argoProjectName"),
  outputs: { ...pick(inputs, "accountId", "orgId", "projectId", "autoCreateServiceEnv"), ...outputs, ...idOutput },
  expectable: ["accountId", "orgId", "projectId"],
  find: (client, wanted) => findMapping(client, wanted, wanted.argoProjectName),
});
