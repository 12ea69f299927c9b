import type { AzureDevOps } from "../../../clients/azuredevops";
import { precaution } from "../../../operation";
import { ignoreErrors } from "../../../clients/http";
import { asObject, hasUnknown, list, map, omit, set, string, toWire, type ValuesOf } from "../../core";
import { guid, httpUrl, inProject, notBlank, searchedProject } from "../fields";
import { entryNamed, sameName } from "../names";
import type { ProjectReference } from "../sharing";
import { azuredevops } from "../vendor";
import { amend } from "./document";
import { Endpoints, everyEndpoint, refusePartial, type Endpoint } from "./endpoints";
import { checkAgainstType } from "./endpointTypes";
import { otherEndpoints } from "./listing";
import { findEndpoint } from "./lookup";
import { DATA, PARAMETERS, SCHEME } from "./options";
import { SparingUpdate } from "./secrets";
import { described, withOwnDescription } from "./serviceEndpoint";

const fields = {
  ...inProject,
  /** The name that pipelines refer to it by, unique in each project that has it. */
  name: string({ ...notBlank, autoName: true }),
  ...described,
  /** The vendor's name for the kind of endpoint, such as `github`. */
  type: string({ ...notBlank, required: true, ignoreCase: true, replaceOnChange: true }),
  /** The server's URL. */
  serverUrl: string({ ...httpUrl, required: true, ignoreCase: true, wire: "url" }),
  /** One of the type's ways to sign in, such as `Token`. */
  authorizationScheme: string({ ...notBlank, required: true, ignoreCase: true, replaceOnChange: true, wire: SCHEME }),
  /** The inputs of that scheme. */
  authorizationParameters: map(string(), {
    wire: "authorization.parameters",
    secret: true,
    writeOnly: true,
    cleared: {},
  }),
  /** The type's other inputs. */
  parameters: map(string(), { wire: "data", cleared: {} }),
  /** The ids of the other projects that may use it. */
  sharedProjectIds: set(string({ ...guid, references: "Project" }), { inBody: false, grantsAccess: true }),
};

type Inputs = ValuesOf<typeof fields>;

interface Live extends Endpoint {
  sharedProjectIds?: string[];
  /** `data` as the server shows it, with null for what is confidential. */
  shownData?: Endpoint["data"];
}

const includes = (ids: string[] | undefined, id: string): boolean => !!ids?.some((other) => sameName(other, id));

function sharedWith(endpoint: Endpoint, projectId: string): string[] {
  const ids = endpoint.serviceEndpointProjectReferences?.map(({ projectReference }) => projectReference.id) ?? [];
  return ids.filter((id) => !sameName(id, projectId));
}

async function share(client: AzureDevOps, live: Endpoint, inputs: Inputs): Promise<void> {
  const { projectId, name, description, sharedProjectIds = [] } = inputs;
  const added = [...new Set(sharedProjectIds.map((id) => id.toLowerCase()))]
    .filter((id) => !includes(sharedWith(live, projectId), id))
    .map((id) => ({ projectReference: { id }, name, description }));
  if (added.length > 0) await new Endpoints(client, projectId).share(live.id, added);
}

async function unshare(client: AzureDevOps, id: string, projectIds: string[]): Promise<void> {
  for (const projectId of projectIds) await ignoreErrors("notFound", new Endpoints(client, projectId).delete(id));
}

/** Unconfirmed: a confidential entry of `data` reads as null, and is taken to be as it was. */
function withHiddenData({ data }: Endpoint, known: Inputs["parameters"]): Endpoint["data"] {
  return data && Object.fromEntries(Object.entries(data).map(([key, value]) => [key, value ?? known?.[key] ?? null]));
}

/** The confidential entries of `data` that the program has never given. An update that lacked them would erase them. */
function undeclaredSecrets({ shownData = {} }: Live, declared: Inputs["parameters"]): Endpoint["data"] {
  const hidden = Object.entries(shownData).filter(([key, value]) => value === null && !entryNamed(declared, key));
  return hidden.length > 0 ? Object.fromEntries(hidden) : undefined;
}

/** Pipelines in another project know the endpoint by its name there, so a name of that project's own is kept. */
function renamed(reference: ProjectReference, before: Partial<Inputs>, after: Inputs): ProjectReference {
  const hasOwnName = reference.name !== before.name;
  return { ...reference, name: hasOwnName ? reference.name : after.name, description: after.description };
}

function unchangedEntries(prefix: string, before: Inputs["parameters"], now: Inputs["parameters"] = {}): string[] {
  return Object.keys(now)
    .filter((key) => now[key] && before?.[key] === now[key])
    .map((key) => prefix + key);
}

/** A shared endpoint holds its name in every project that has it, so a replacement collides in any of them. */
function collides(olds: Partial<Inputs>, news: Partial<Inputs>): boolean {
  const [before, after] = [olds, news].map(({ projectId = "", sharedProjectIds = [] }) =>
    [projectId, sharedProjectIds].flat(),
  );
  return sameName(olds.name, news.name) && !!after?.some((id) => !hasUnknown(id) && includes(before, id));
}

/** A service connection of any type that the organization has, which can be shared with other projects. */
export const genericV2 = azuredevops.resource({
  type: "ServiceendpointGenericV2",
  inputs: fields,
  ...everyEndpoint,
  identity: ["projectId", "name"],
  listing: otherEndpoints,
  deriveInputs: withOwnDescription,
  collides,
  // The extension that brings the type may be installed in the same run, so this cannot be a `vet` of every preview.
  vetReplacement: ({ client, inputs }) => precaution(() => checkAgainstType(client, inputs)),
  validate: ({ projectId, sharedProjectIds }) =>
    includes(sharedProjectIds, projectId) && { path: "sharedProjectIds", reason: "must not hold projectId" },

  find: async ({ client, inputs }) => (await new Endpoints(client, inputs.projectId).named(inputs.name))?.id,

  async read({ client, id, state, isRefresh }): Promise<Live | undefined> {
    const found = await new Endpoints(client, state.projectId).read(id, { isRefresh });
    if (!found) return undefined;
    const { authorization, data, ...shown } = found;
    // A reader who may not manage the endpoint is not shown its settings, so state's are kept.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/commons.go#L463
    if (!authorization) {
      const known = toWire(asObject(fields), state);
      return { ...known, ...shown, sharedProjectIds: state.sharedProjectIds, isPartial: true };
    }
    const sharedProjectIds = sharedWith(found, state.projectId);
    return { ...found, data: withHiddenData(found, state.parameters), shownData: data, sharedProjectIds };
  },

  async create({ client, inputs, body }) {
    await checkAgainstType(client, inputs);
    return (await new Endpoints(client, inputs.projectId).create(amend(body, {}))).id;
  },

  async complete({ client, inputs, body, live }) {
    await new Endpoints(client, inputs.projectId).finishSetUp(live, amend(body, {}));
    await share(client, live, inputs);
  },

  async update({ client, id, inputs, prior, live, merged, changed }) {
    refusePartial(live);
    const { projectId, sharedProjectIds } = inputs;
    const endpoints = new Endpoints(client, projectId);
    if (changed("name", "description", "serverUrl", "authorizationParameters", "parameters")) {
      const serviceEndpointProjectReferences = live.serviceEndpointProjectReferences?.map((reference) =>
        includes(sharedProjectIds, reference.projectReference.id) ? renamed(reference, prior, inputs) : reference,
      );
      const data = undeclaredSecrets(live, { ...prior.parameters, ...inputs.parameters });
      const endpoint = { ...omit(merged, "shownData"), serviceEndpointProjectReferences };
      const declared = data ? amend(endpoint, { data }) : endpoint;
      const unchanged = [
        ...unchangedEntries(PARAMETERS, prior.authorizationParameters, inputs.authorizationParameters),
        ...unchangedEntries(DATA, prior.parameters, inputs.parameters),
      ];
      await new SparingUpdate(declared, { ...live, data: live.shownData }, unchanged).send(endpoints, id);
    }
    await share(client, live, inputs);
    const dropped = prior.sharedProjectIds ?? (sharedProjectIds && live.sharedProjectIds) ?? [];
    const isDropped = (other: string): boolean => includes(dropped, other) && !includes(sharedProjectIds, other);
    await unshare(client, id, sharedWith(live, projectId).filter(isDropped));
  },

  async delete({ client, id, state, declared }) {
    // A delete that fails part of the way is read again through `projectId`, so that project goes last.
    await unshare(client, id, declared.sharedProjectIds ?? []);
    await new Endpoints(client, state.projectId).delete(id);
  },
});

/** Looks up a service connection of any type. */
export const getGenericV2 = azuredevops.lookup({
  name: "getServiceendpointGenericV2",
  inputs: {
    ...searchedProject,
    /** The id of the endpoint to find. */
    id: string(guid),
    /** The name of the endpoint to find. */
    name: string(notBlank),
  },
  exactlyOne: [["id", "name"]],
  outputs: {
    /** The endpoint's id. */
    id: string(),
    /** The endpoint's name in this project. */
    name: string(),
    /** What the endpoint is for. */
    description: string(),
    /** The vendor's name for the kind of endpoint. */
    type: string(),
    /** The server's URL. */
    serverUrl: string({ readFrom: "url" }),
    /** The way that it signs in. */
    authorizationScheme: string({ readFrom: SCHEME }),
    /** The inputs of that scheme, without the confidential ones. */
    authorizationParameters: map(string(), { readFrom: "authorization.parameters" }),
    /** The type's other inputs, without the confidential ones. */
    data: map(string()),
    /** The ids of the other projects that may use it. */
    sharedProjectIds: list(string()),
  },

  async run({ client, inputs }) {
    const found = await findEndpoint(client, inputs);
    return found && { ...found, sharedProjectIds: sharedWith(found, inputs.projectId) };
  },
});
