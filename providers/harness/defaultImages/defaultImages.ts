import type { HarnessClient } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import { IMAGE_KINDS, Images } from "../../../clients/harness/defaultImages";
import { confirmWrite } from "../../../operation";
import { ACCOUNT, map, sameIgnoringCase, string, type Entries, type Listed, type ValuesOf } from "../../core";
import { harness } from "../vendor";

const ONE_WORD = [/^\w+$/, "be one word"] as const;

const where = {
  /** The module whose steps run in the image. */
  kind: string({ required: true, oneOf: IMAGE_KINDS, replaceOnChange: true }),
  /** Where they run, such as `K8` or `VM`. */
  infraType: string({ default: "K8", pattern: ONE_WORD, ignoreCase: true, replaceOnChange: true }),
};

const inputs = {
  ...where,
  /** Which image it is, such as `addonTag`. `getDefaultImages` lists them. */
  field: string({ required: true, pattern: ONE_WORD, replaceOnChange: true }),
  /** The image to use, with its tag. Empty means Harness's own. */
  value: string({ default: "" }),
};

type Override = ValuesOf<typeof inputs>;
type Address = Omit<Override, "value">;

const idOf = ({ kind, infraType, field }: Address): string => `${kind}/${infraType}/${field}`;

function addressOf(id: string): Address {
  const [kind = "", infraType = "", field = ""] = id.split("/");
  return { kind, infraType, field };
}

const entryOf = (address: Address): string => `image ${idOf(address).toLowerCase()}`;

/** Harness's manual writes `IACMTerraformTag`, which a reply may begin in lower case. */
async function overrideAt(client: HarnessClient, address: Address): Promise<string | undefined> {
  const overrides = await new Images(client, address).overrides();
  return Object.entries(overrides).find(([field]) => sameIgnoringCase(field, address.field))?.[1];
}

async function write(client: HarnessClient, override: Override, entries: Entries): Promise<string> {
  entries.remember(entryOf(override), await overrideAt(client, override));
  await new Images(client, override).set(override.field, override.value);
  return idOf(override);
}

const MODULES = { ci: "CI", iacm: "IACM", idp: "IDP" } as const;

/** No call says which types of infrastructure a module has. These are the ones that the importer asks for. */
const LISTED = [
  ["ci", "K8"],
  ["ci", "VM"],
  ["iacm", "K8"],
  ["idp", "K8"],
] as const;

async function listOverrides(client: HarnessClient): Promise<Listed[]> {
  const lists = LISTED.map(async ([kind, infraType]) => {
    const fields = await inModule(client, MODULES[kind], async () =>
      Object.keys(await new Images(client, { kind, infraType }).overrides()),
    );
    return fields.map((field) => ({
      id: idOf({ kind, infraType, field }),
      name: `${kind} ${field}`,
      at: { kind, infraType, field },
    }));
  });
  return (await Promise.all(lists)).flat();
}

/** The image that the whole account runs one kind of step in. Deleting it puts back what was there before. */
export const defaultImages = harness.resource({
  type: "platform.DefaultImages",
  inputs,
  identity: ["kind", "infraType", "field"],
  idFrom: ["kind", "infraType", "field"],
  isSetting: true,
  holds: false,
  claims: (override) => [entryOf(override)],
  // One document has all of a module's images, so writes side by side could undo each other.
  lock: ({ kind }) => `images of ${kind}`,
  importId: "{kind}/{infraType}/{field}",
  listing: { within: [ACCOUNT], run: ({ client }) => listOverrides(client) },

  locate: async ({ parts }) => ({ ...parts, id: idOf({ ...addressOf(""), ...parts }) }),
  read: async ({ client, id }) => ({ ...addressOf(id), value: (await overrideAt(client, addressOf(id))) ?? "" }),
  create: ({ client, inputs, entries }) => write(client, inputs, entries),
  update: ({ client, inputs, entries }) => write(client, inputs, entries),
  async delete({ client, id, entries }) {
    const address = addressOf(id);
    const released = entries.release(entryOf(address));
    if (!released) return;
    const was = (released.was ?? undefined) as string | undefined;
    await new Images(client, address).set(address.field, was);
    await confirmWrite("the reset of the image", async () => (await overrideAt(client, address)) === was);
  },
});

/** Lists the images that a module's steps run in. */
export const getDefaultImages = harness.lookup({
  name: "platform.getDefaultImages",
  inputs: {
    /** The module. */
    kind: string({ required: true, oneOf: IMAGE_KINDS }),
    /** Where its steps run, such as `K8` or `VM`. */
    infraType: string({ default: "K8" }),
    /** `default` gives Harness's own images, and `customer` those in use, with the account's overrides. */
    type: string({ default: "default", oneOf: ["default", "customer"] }),
  },
  outputs: {
    /** The arguments, joined by slashes. */
    id: string(),
    /** Each image with its tag, by its `field`. */
    images: map(string()),
  },
  async run({ client, inputs }) {
    const images = new Images(client, inputs);
    const id = [inputs.kind, inputs.infraType, inputs.type].join("/");
    return { id, images: await (inputs.type === "customer" ? images.inUse() : images.defaults()) };
  },
});
