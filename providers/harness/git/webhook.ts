import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { GitxWebhook, listGitxWebhooks } from "../../../clients/harness/gitxWebhooks";
import { boolean, list, set, string } from "../../core";
import { projectNeedsOrganization } from "../shared/entity";
import { anyV1Scope, entityFields, identifier } from "../shared/fields";
import { inEveryScope } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { atEveryScope } from "../shared/references";
import { CONNECTOR } from "../shared/targets";
import { harness } from "../vendor";

const notKept = {
  local: "Harness keeps none for a webhook",
  unusedWhen: (): string => "as Harness keeps none for a webhook",
};

const open = (client: HarnessClient, at: Scope, identifier: string): GitxWebhook =>
  new GitxWebhook(client, { ...at, identifier });

/** A webhook by which a Git host tells Harness of pushes, so that entities kept there are always current. */
export const gitxWebhook = harness.resource({
  type: "platform.GitxWebhook",
  inputs: {
    /** The resource's id. */
    identifier: identifier({ wire: "webhook_identifier" }),
    ...anyV1Scope,
    /** The name that Harness displays. */
    name: { ...entityFields.name, wire: "webhook_name" },
    /** The connector to the Git host. It needs API access. */
    connectorRef: string({ required: true, minLength: 1, wire: "connector_ref", references: CONNECTOR }),
    /** The repository's name. */
    repoName: string({ required: true, minLength: 1, wire: "repo_name" }),
    /** The folders to watch. Unset, the whole repository is. */
    folderPaths: set(string(), { wire: "folder_paths", cleared: [] }),
    /** Whether Harness acts on its events, as it does unless told otherwise. */
    isEnabled: boolean({ wire: "is_enabled", cleared: true, hidden: "whenUnset" }),
    /** Harness keeps no description of a webhook, so this has no effect. */
    description: string(notKept),
    /** Harness keeps no tags on a webhook, so this has no effect. */
    tags: list(string(), notKept),
  },
  validate: projectNeedsOrganization,
  identity: ["orgId", "projectId", "identifier"],
  importId: atEveryScope("{id}"),
  listing: inEveryScope(({ client, scope }) => listGitxWebhooks(client, scope)),
  deriveInputs: (derived, { isEnabled }) => ({ ...derived, isEnabled: isEnabled ? undefined : false }),
  holds: false,
  idFrom: ["identifier"],

  async read({ client, id, state }): Promise<Entity | undefined> {
    const found = await open(client, state, id).find();
    return found && { ...found, identifier: found.webhook_identifier };
  },
  find: async ({ client, inputs }) => (await open(client, inputs, inputs.identifier).find()) && inputs.identifier,
  async create({ client, inputs, body }) {
    await open(client, inputs, inputs.identifier).create(body);
    return inputs.identifier;
  },
  async complete({ client, id, inputs, live }) {
    if (inputs.isEnabled === false && live.is_enabled)
      await open(client, inputs, id).update(live, { is_enabled: false });
  },
  update: ({ client, id, inputs, live, body }) => open(client, inputs, id).update(live, body),
  delete: ({ client, id, state }) => open(client, state, id).delete(),
});

/** Reads a Git webhook. */
export const getGitxWebhook = lookupOf(gitxWebhook, { expectable: ["description", "tags"] });
