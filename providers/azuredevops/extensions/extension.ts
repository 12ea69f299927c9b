import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import { ACCOUNT, boolean, list, omit, pick, STABLE, string } from "../../core";
import { notBlank } from "../fields";
import { azuredevops } from "../vendor";

interface Installed {
  publisherId: string;
  extensionId: string;
  version: string;
  flags?: string;
  installState?: { flags?: string };
}

const part = { ...notBlank, required: true, ignoreCase: true, replaceOnChange: true } as const;

const fields = {
  /** The publisher's id in the Marketplace, such as `ms`. */
  publisherId: string(part),
  /** The extension's id in the Marketplace, such as `vss-code-search`. */
  extensionId: string(part),
  /** The version to install. Unset, it is the latest. */
  version: string({ ...STABLE, serverDefault: true }),
  /** Whether it is switched off. */
  disabled: boolean({ ...STABLE, alwaysShown: true, indirect: "it is one of the installation's flags" }),
};

/** Each version has its own manifest. */
const OF_THE_VERSION = { changesWith: ["version"] };

type Address = Pick<Installed, "publisherId" | "extensionId">;

const MANAGEMENT = path`/_apis/extensionmanagement`;

const byName = ({ publisherId, extensionId }: Address): Path =>
  path`${MANAGEMENT}/installedextensionsbyname/${publisherId}/${extensionId}`;
const idOf = ({ publisherId, extensionId }: Address): string => `${publisherId}/${extensionId}`;
const isDisabled = ({ installState }: Installed): boolean => /\bdisabled\b/i.test(installState?.flags ?? "");
const isBuiltIn = ({ flags, installState }: Installed): boolean =>
  /\bbuiltIn\b/i.test(`${flags} ${installState?.flags}`);

/** An extension from the Marketplace, installed in the organization. */
export const extension = azuredevops.resource({
  type: "Extension",
  inputs: fields,
  outputs: {
    /** The extension's display name. */
    extensionName: string(OF_THE_VERSION),
    /** The publisher's display name. */
    publisherName: string(STABLE),
    /** The OAuth scopes that it needs. */
    scopes: list(string(), OF_THE_VERSION),
  },
  holds: false,
  idFrom: ["publisherId", "extensionId"],
  identity: ["publisherId", "extensionId"],
  importId: "{publisherId}/{extensionId}",
  listing: {
    within: [ACCOUNT],
    async run({ client }) {
      const all = await client.extensions.list<Installed>(path`${MANAGEMENT}/installedextensions`, {
        includeErrors: true,
      });
      return all.map((one) => ({
        id: idOf(one),
        at: pick(one, "publisherId", "extensionId"),
        name: one.extensionId,
        builtIn: isBuiltIn(one),
      }));
    },
  },
  // The service upgrades an extension by itself, which a version in the program would undo.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/extensionManagement/7.1/extensionManagement.json#L2152
  deriveInputs: (derived) => omit(derived, "version"),

  async locate({ client, parts }) {
    const { publisherId = "", extensionId = "" } = parts;
    const id = await installedId(client, { publisherId, extensionId });
    return id === undefined ? undefined : { ...parts, id };
  },

  find: ({ client, inputs }) => installedId(client, inputs),

  async read({ client, state }) {
    const found = await client.extensions.find<Installed>(byName(state));
    return found && { ...found, disabled: isDisabled(found) };
  },

  async create({ client, inputs }) {
    const target = inputs.version ? path`${byName(inputs)}/${inputs.version}` : byName(inputs);
    return idOf(await client.extensions.post<Installed>(target));
  },

  async complete({ client, inputs, live }) {
    if (inputs.disabled && !live.disabled) await configure(client, live, live.version, true);
  },

  update: ({ client, inputs, live, changed }) =>
    configure(client, live, inputs.version || live.version, changed("disabled") ? !!inputs.disabled : live.disabled),

  delete: ({ client, state }) => client.extensions.delete(byName(state)),
});

async function installedId(client: AzureDevOps, inputs: Address): Promise<string | undefined> {
  const found = await client.extensions.find<Installed>(byName(inputs));
  return found && idOf(found);
}

function configure(client: AzureDevOps, live: Installed, version: string, disabled: boolean): Promise<unknown> {
  const installState = { flags: disabled ? "disabled" : "none" };
  const change = { ...pick(live, "publisherId", "extensionId"), version, installState };
  return client.extensions.patch(path`${MANAGEMENT}/installedextensions`, change);
}
