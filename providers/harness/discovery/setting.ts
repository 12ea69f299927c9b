import type { Entity, HarnessClient } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import { DiscoverySettings, type DiscoveryScope } from "../../../clients/harness/discovery";
import { ignoreErrors } from "../../../clients/http";
import { confirmWrite } from "../../../operation";
import { canonical, list, object, string, type Entries } from "../../core";
import { block } from "../shared/block";
import { inEveryScope } from "../shared/listing";
import { harness } from "../vendor";
import { correlation, lookupScope, needsOrganization, scopeFields, times } from "./fields";

const registry = {
  /** The registry's host. */
  server: string({ required: true }),
  /** The account there that has the images. */
  account: string({ required: true }),
  /** The names of the Kubernetes secrets to pull them with. */
  secrets: list(string()),
};

const idOf = ({ accountId }: HarnessClient, scope: DiscoveryScope): string =>
  [accountId, scope.orgIdentifier, scope.projectIdentifier].join("/");

const entryOf = (scope: DiscoveryScope): string =>
  `the discovery registry of ${[scope.orgIdentifier, scope.projectIdentifier].join("/").toLowerCase()}`;

interface Context {
  client: HarnessClient;
  entries: Entries;
}

async function save({ client, entries }: Context, scope: DiscoveryScope, imageRegistry: unknown): Promise<void> {
  const settings = new DiscoverySettings(client, scope);
  entries.remember(entryOf(scope), (await settings.get()).imageRegistry);
  await settings.save(imageRegistry);
}

/** What was there may have been Harness's default, which a save would pin. So it is saved only if a reset gives another. */
async function putBack({ client, entries }: Context, scope: DiscoveryScope): Promise<void> {
  const entry = entries.release(entryOf(scope));
  if (!entry) return;
  const settings = new DiscoverySettings(client, scope);
  // Only a read tells a scope that is gone.
  await settings.get();
  let wanted = (await settings.reset()).imageRegistry;
  if (entry.was && canonical(entry.was) !== canonical(wanted)) wanted = (await settings.save(entry.was)).imageRegistry;
  await confirmWrite("the reset", async () => canonical((await settings.get()).imageRegistry) === canonical(wanted));
}

/** Where the discovery agents of a scope get their images. A delete puts back what was there. */
export const discoverySetting = harness.resource({
  type: "service.DiscoverySetting",
  inputs: {
    ...scopeFields,
    ...correlation,
    /** A registry to use in place of Harness's. */
    imageRegistry: object(registry, { typeName: "ImageRegistry" }),
  },
  outputs: times,
  validate: needsOrganization,
  idFrom: ["orgIdentifier", "projectIdentifier"],
  claims: (inputs) => (inputs.imageRegistry ? [entryOf(inputs)] : []),
  isSetting: true,
  holds: false,
  importId: "{+id}",
  async locate({ client, parts }) {
    const [account, orgIdentifier = "", projectIdentifier = "", ...rest] = parts.id.split("/");
    if (account !== client.accountId || rest.length > 0) {
      throw new Error(`the id must have the form ${client.accountId}[/orgIdentifier[/projectIdentifier]].`);
    }
    const scope = { orgIdentifier, projectIdentifier };
    return { ...scope, id: idOf(client, scope) };
  },
  listing: inEveryScope(async ({ client, scope: { orgId, projectId } }) => {
    const scope = { orgIdentifier: orgId, projectIdentifier: projectId };
    const [setting] = await inModule(client, "CHAOS", async () => [await new DiscoverySettings(client, scope).get()]);
    return setting?.imageRegistry ? [{ identifier: idOf(client, scope), label: "discovery" }] : [];
  }),

  async read({ client, state }): Promise<Entity | undefined> {
    const setting = await ignoreErrors("notFound", new DiscoverySettings(client, state).get());
    if (!setting) return undefined;
    const { imageRegistry, createdAt = "", updatedAt } = setting;
    const { orgIdentifier: organizationIdentifier, projectIdentifier } = state;
    return { organizationIdentifier, projectIdentifier, imageRegistry, createdAt, updatedAt };
  },
  async create(context) {
    const { client, inputs, body } = context;
    if (inputs.imageRegistry) await save(context, inputs, body.imageRegistry);
    return idOf(client, inputs);
  },
  update: (context) =>
    context.inputs.imageRegistry
      ? save(context, context.inputs, context.merged.imageRegistry)
      : putBack(context, context.inputs),
  async delete(context) {
    if (context.declared.imageRegistry) await putBack(context, context.state);
  },
});

/** Reads the discovery setting of a scope. */
export const getDiscoverySetting = harness.lookup({
  name: "service.getDiscoverySetting",
  inputs: { ...lookupScope, ...correlation },
  outputs: {
    ...times,
    /** `<account>/<orgIdentifier>/<projectIdentifier>` */
    id: string(),
    /** The registry that its agents get their images from. */
    imageRegistries: block(registry, { wire: "imageRegistry" }),
  },
  validate: needsOrganization,
  run: async ({ client, inputs }) => ({
    ...(await new DiscoverySettings(client, inputs).get()),
    id: idOf(client, inputs),
  }),
});
