import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { ChaosApi, Experiments } from "../../../clients/harness/chaos";
import { boolean, hasUnknown, integer, list, object, objectLookup, omit, pick, string } from "../../core";
import type { Objection, ValuesOf } from "../../core";
import { inWords } from "../shared/contents";
import { sameScope } from "../shared/references";
import { withScope } from "../shared/scope";
import { ORGANIZATION, PROJECT } from "../shared/targets";
import { harness } from "../vendor";
import { HUB, INFRASTRUCTURE, audit, idResult, inProject, labels } from "./fields";
import { idByName, listedInChaos } from "./select";

const experimentsIn = (client: HarnessClient, scope: Scope): Experiments =>
  new Experiments(new ChaosApi(client, scope));

const withoutPrefix = (hub: string): string => hub.replace(/^(account|org)\./, "");

const inputs = {
  ...inProject,
  ...labels,
  /** Its identifier in URLs. Unset, it is made from `name`. */
  identity: string({ serverDefault: true, changesWith: [] }),
  /** The infrastructure that it runs on, as `environment/infrastructure`. */
  infraRef: string({
    required: true,
    minLength: 1,
    readFrom: "infraID",
    references: { type: INFRASTRUCTURE, prefix: ({ environmentId }) => `${String(environmentId)}/` },
  }),
  /** The identity of the experiment template. */
  templateIdentity: string({
    required: true,
    minLength: 1,
    inBody: false,
    references: { type: "chaos.ExperimentTemplate", output: "identity" },
  }),
  /** The template's revision. */
  revision: string({ default: "v1", inBody: false }),
  /** The identity of the template's hub. `hubOrgId` and `hubProjectId` say where that is. */
  hubIdentity: string({ required: true, minLength: 1, inBody: false, normalize: withoutPrefix, references: HUB }),
  /** The hub's organization. Unset, the hub is the account's. */
  hubOrgId: string({ inBody: false, ignoreCase: true, references: ORGANIZATION }),
  /** The hub's project. Unset, the hub is that of `hubOrgId`. */
  hubProjectId: string({ inBody: false, ignoreCase: true, references: PROJECT }),
  /** `REFERENCE` follows the template, and `LOCAL` copies it. */
  importType: string({ default: "REFERENCE", oneOf: ["REFERENCE", "LOCAL"] }),
};

const outputs = {
  ...audit,
  /** Harness's own id for it. */
  experimentId: string({ wire: "experimentID", changesWith: [] }),
  /** Its kind, such as `experiment_v2`. */
  experimentType: string({ changesWith: "any" }),
  /** The infrastructure that it runs on. */
  infraId: string({ wire: "infraID", changesWith: "any" }),
  /** The kind of that infrastructure. */
  infraType: string({ changesWith: "any" }),
  /** The faults that it injects. */
  faultIds: list(string(), { wire: "faultIDs", changesWith: "any" }),
  /** Whether it was written by hand. */
  isCustomExperiment: boolean({ changesWith: "any" }),
  /** Its schedule. */
  cronSyntax: string({ changesWith: "any" }),
  /** Whether the schedule is on. */
  isCronEnabled: boolean({ changesWith: "any" }),
  /** Whether the schedule is for one run. */
  isSingleRunCronEnabled: boolean({ changesWith: "any" }),
  /** When it last ran, in milliseconds since 1970. */
  lastExecutedAt: integer({ changesWith: "any" }),
  /** How often it has run. */
  totalExperimentRuns: integer({ changesWith: "any" }),
  /** The application map that it targets. */
  targetNetworkMapId: string({ wire: "targetNetworkMapID", changesWith: "any" }),
  /** With `LOCAL`: its manifest. */
  manifest: string({ changesWith: "any" }),
  /** With `REFERENCE`: its template, as a list of one. */
  templateDetails: list(
    object({
      /** The template's identity. */
      identity: string(),
      /** The template's hub, with its scope's prefix. */
      hubReference: string(),
      /** What Harness refers to the template by. */
      reference: string(),
      /** The template's revision. */
      revision: string(),
    }),
    { decode: (details) => [details], changesWith: "any" },
  ),
};

type Inputs = ValuesOf<typeof inputs>;

const SOURCE = ["templateIdentity", "revision", "hubIdentity", "hubOrgId", "hubProjectId"] as const;

const identityOf = ({ identity, name = "" }: Partial<Inputs>): string =>
  identity ||
  name
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, "-")
    .replace(/^-+|(?<!-)-+$/g, "");

const idOf = ({ orgId, projectId }: Scope, experimentId: unknown): string => [orgId, projectId, experimentId].join("/");

function addressIn(id: string): Scope & { experimentId: string } {
  const [orgId, projectId, experimentId, ...more] = id.split("/");
  if (orgId && projectId && experimentId && more.length === 0) return { orgId, projectId, experimentId };
  throw new Error(`the id ${JSON.stringify(id)} must have the form orgId/projectId/experimentId.`);
}

/** The prefix is not sent, so one that contradicts the hub's scope would lead to another hub. */
function prefixFitsScope({ hubIdentity, hubOrgId, hubProjectId }: Inputs): Objection {
  if (hubProjectId && !hubOrgId) return { path: "hubOrgId", reason: "is required when hubProjectId is set" };
  const prefix = hubProjectId ? "" : hubOrgId ? "org." : "account.";
  const fits = [withoutPrefix(hubIdentity), prefix + withoutPrefix(hubIdentity)].includes(hubIdentity);
  return (
    !fits && { path: "hubIdentity", reason: "has the prefix of another scope than hubOrgId and hubProjectId name" }
  );
}

/** Where it came from. A copy does not say, and a reference gives only the level of the hub's scope. */
function sourceOf({ templateDetails, revision }: Entity, scope: Scope, known: Partial<Inputs>): Entity {
  if (!templateDetails) {
    const revisions = ((revision ?? []) as Entity[]).toSorted((a, b) => Number(a.updatedAt) - Number(b.updatedAt));
    const manifest = revisions.at(-1)?.experimentManifest;
    return { revision: undefined, ...pick(known, ...SOURCE), importType: known.importType ?? "LOCAL", manifest };
  }
  const details = templateDetails as Entity;
  const template = {
    importType: "REFERENCE",
    templateIdentity: details.identity,
    revision: details.revision || known.revision,
  };
  const hub = details.hubReference;
  if (typeof hub !== "string") return template;
  return {
    ...template,
    hubIdentity: withoutPrefix(hub),
    hubOrgId: hub.startsWith("account.") ? undefined : known.hubOrgId || scope.orgId,
    hubProjectId: hub === withoutPrefix(hub) ? known.hubProjectId || scope.projectId : undefined,
  };
}

/** Harness adds tags of its own, such as `fault=pod-delete`. */
function ownTags({ tags }: Entity, { tags: declared = [] }: Partial<Inputs>): string[] | undefined {
  const isOwn = (tag: string): boolean => (declared.length > 0 ? declared.includes(tag) : !tag.startsWith("fault="));
  return (tags as string[] | null | undefined)?.filter(isOwn);
}

/** The API finds an experiment by its own id only, and its list has no identities. */
async function findByIdentity(experiments: Experiments, identity: string): Promise<Entity | undefined> {
  const byId = await experiments.find(identity);
  if (byId) return byId;
  for (const { experimentID } of await experiments.list()) {
    const found = await experiments.find(String(experimentID));
    if (found?.identity === identity) return found;
  }
  return undefined;
}

/** An experiment that is made from a template. Making it does not run it, and any change replaces it. */
export const chaosExperiment = harness.resource({
  type: "chaos.Experiment",
  inputs,
  outputs,
  validate: [
    prefixFitsScope,
    (given) => !identityOf(given) && { path: "identity", reason: "is required when name has no letter or digit" },
  ],
  idFrom: ["orgId", "projectId"],
  collides: (olds, news) =>
    hasUnknown(pick(news, "orgId", "projectId", "name", "identity")) ||
    (sameScope(olds, news) && (olds.name === news.name || olds.identity === identityOf(news))),
  async holds({ client, id }) {
    const at = addressIn(id);
    const experiments = experimentsIn(client, at);
    const found = await experiments.find(at.experimentId);
    if (!found) return false;
    const { totalExperimentRuns, revision, cronSyntax } = found;
    const isEdited = Array.isArray(revision) && revision.length > 1;
    return inWords([
      !!totalExperimentRuns && "the history of its runs",
      isEdited && "the edits to its manifest",
      !!cronSyntax && "its schedule",
      ...(await experiments.inputSets(at.experimentId)).map(({ name }) => `input set "${String(name)}"`),
    ]);
  },
  importId: "{+id}",
  importHints: SOURCE,
  async locate({ client, parts }) {
    const at = addressIn(parts.id);
    const found = await findByIdentity(experimentsIn(client, at), at.experimentId);
    return found && { ...parts, id: idOf(at, found.experimentID) };
  },
  listing: listedInChaos([PROJECT], async (api, { scope }) =>
    (await new Experiments(api).list()).map(({ experimentID, name, templateDetails }) => ({
      identifier: idOf(scope, experimentID),
      label: String(name),
      unsupported: templateDetails ? undefined : "It does not refer to a template.",
    })),
  ),

  async read({ client, id, state }) {
    const at = addressIn(id);
    const found = await experimentsIn(client, at).find(at.experimentId);
    return found && withScope({ ...found, ...sourceOf(found, at, state), tags: ownTags(found, state) }, at);
  },
  async find({ client, inputs }) {
    const experimentId = idByName(await experimentsIn(client, inputs).list(inputs.name), inputs.name, "experimentID");
    return experimentId && idOf(inputs, experimentId);
  },
  async create({ client, inputs, body }) {
    const template = {
      orgId: inputs.hubOrgId,
      projectId: inputs.hubProjectId,
      hubIdentity: withoutPrefix(inputs.hubIdentity),
      identity: inputs.templateIdentity,
      revision: inputs.revision,
    };
    const experiment = { ...body, identity: identityOf(inputs) };
    return idOf(inputs, await experimentsIn(client, inputs).createFrom(template, experiment));
  },
  delete: ({ client, id }) => experimentsIn(client, addressIn(id)).delete(addressIn(id).experimentId),
});

/** Reads an experiment by its identity or its name. */
export const getChaosExperiment = objectLookup(harness, {
  name: "chaos.getExperiment",
  address: {
    ...inProject,
    /** Its identity, or Harness's own id for it. */
    identity: string(),
    /** Its name. */
    name: string(),
  },
  exactlyOne: [["identity", "name"]],
  outputs: { ...omit(inputs, "hubOrgId", "hubProjectId"), ...omit(outputs, "manifest"), ...idResult },
  expectable: [],
  async find(client, wanted) {
    const experiments = experimentsIn(client, wanted);
    const identity = wanted.identity || idByName(await experiments.list(wanted.name), wanted.name, "experimentID");
    const found = identity === undefined ? undefined : await findByIdentity(experiments, identity);
    if (!found) return undefined;
    const hubIdentity = (found.templateDetails as Entity | undefined)?.hubReference;
    return withScope(
      { ...found, ...sourceOf(found, wanted, {}), hubIdentity, id: idOf(wanted, found.identity) },
      wanted,
    );
  },
});
