import { findRelease, hasRelease, type CplnClient, type Installation } from "../../../clients/cpln";
import { list, object, pick, string, yaml } from "../../core";
import { cpln } from "../vendor";
import { releaseName } from "./releaseName";

/** An application of Control Plane's catalog, installed as a release. */
export const catalogTemplate = cpln.resource({
  type: "CatalogTemplate",
  inputs: {
    /** The name of the release, which no other in the org may have. */
    name: releaseName,
    /** The template's name in the catalog, such as `redis`. */
    template: string({ required: true, minLength: 1, replaceOnChange: true }),
    /** The template's version. */
    version: string({ required: true, minLength: 1 }),
    /** The GVC to install it in. Leave it out for a template that makes its own. */
    gvc: string({ replaceOnChange: true, serverDefault: true }),
    /** Values for the template, as YAML. */
    values: yaml({ required: true }),
  },
  outputs: {
    /** The objects that the release made. */
    resources: list(
      object({
        /** Its kind, such as `workload`. */
        kind: string(),
        /** Its name. */
        name: string({ readFrom: "template.name" }),
        /** Its full link. */
        link: string(),
      }),
    ),
  },
  identity: ["name"],
  importId: "{id}",

  async read({ client, id }) {
    const release = await findRelease(client, id);
    // A release without this tag was not made by the marketplace.
    if (!release?.tags["cpln/marketplace-template"]) return undefined;
    return {
      name: id,
      template: release.tags["cpln/marketplace-template"],
      version: release.tags["cpln/marketplace-template-version"],
      gvc: release.tags["cpln/marketplace-gvc"] as string | undefined,
      values: release.valuesFiles?.[0] ?? "",
      resources: release.info.resources ?? [],
      failed: release.info.status === "failed",
    };
  },

  find: async ({ client, inputs }) => ((await hasRelease(client, inputs.name)) ? inputs.name : undefined),

  async create({ client, inputs: { name, template, version, values, gvc = "" } }) {
    await expectInstallable(client, template, version, gvc);
    await client.marketplace.apply("install", { name, template, version, values, gvc });
    return name;
  },

  // An install that failed leaves a release, which only an upgrade can mend.
  complete: async (context) => context.live.failed && upgrade(context),

  update: upgrade,

  async delete({ client, id }) {
    if (await hasRelease(client, id)) await client.marketplace.uninstall(id);
  },
});

function upgrade(context: {
  client: CplnClient;
  inputs: Omit<Installation, "gvc">;
  live: { gvc?: string };
}): Promise<void> {
  const { client, inputs, live } = context;
  const release = pick(inputs, "name", "template", "version", "values");
  return client.marketplace.apply("upgrade", { ...release, gvc: live.gvc ?? "" });
}

async function expectInstallable(client: CplnClient, template: string, version: string, gvc: string): Promise<void> {
  const { versions } = await client.marketplace.template(template);
  if (versions && !Object.hasOwn(versions, version)) {
    throw new Error(`version must be one that ${template} has: ${Object.keys(versions).join(", ")}.`);
  }
  const createsGvc = versions?.[version]?.createsGvc;
  if (createsGvc && gvc) throw new Error(`gvc must be left out: ${template} ${version} makes its own GVC.`);
  if (!createsGvc && !gvc) throw new Error(`gvc is required: ${template} ${version} does not make its own GVC.`);
}
