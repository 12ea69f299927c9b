import { inModule } from "../../../clients/harness/contents";
import { Catalog } from "../../../clients/harness/idp/catalog";
import { ENVIRONMENT_KIND, PortalEnvironment } from "../../../clients/harness/idp/environments";
import { getOwn, omit, pick, STABLE, string, type Values } from "../../core";
import { entityFields, projectScope } from "../shared/fields";
import { inProjects } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { expectAddress } from "../shared/references";
import { harness } from "../vendor";
import { edited, type Edit } from "../yaml/edit";
import { environmentValues } from "./environmentValues";

const HOUR_MS = 60 * 60_000;

const inputs = {
  /** What other environments call it, and the resource's id. Unique in its project. */
  identifier: { ...entityFields.identifier, wire: "environment_identifier", readFrom: "identifier" },
  /** The name that Harness displays. */
  name: { ...entityFields.name, wire: "environment_name", readFrom: "name" },
  /** The identifier of its project's organization. */
  orgId: { ...projectScope.orgId, wire: "orgIdentifier" },
  /** The identifier of its project. */
  projectId: { ...projectScope.projectId, wire: "projectIdentifier" },
  /** The user or group that owns it, such as `group:account/platform`. */
  owner: string({ required: true, minLength: 1 }),
  /** The identifier of the blueprint that it is made from. */
  blueprintIdentifier: string({
    required: true,
    minLength: 1,
    replaceOnChange: true,
    wire: "environment_blueprint_identifier",
    readFrom: "spec.environmentBlueprint.identifier",
    references: "platform.IdpEnvironmentBlueprint",
  }),
  /** The version of that blueprint. */
  blueprintVersion: string({
    required: true,
    minLength: 1,
    wire: "environment_blueprint_version",
    readFrom: "spec.environmentBlueprint.version",
  }),
  /** The environment that it builds on, as `<org>.<project>/<identifier>`. */
  basedOn: string({
    pattern: [/^[\w-]+\.[\w-]+\/[\w-]+$/, "have the form <org>.<project>/<identifier>"],
    wire: "based_on_identifier",
    readFrom: "spec.basedOn",
    encode: (reference) => `environment:account.${String(reference)}`,
    decode(base) {
      const { orgIdentifier, projectIdentifier, identifier } = base as Record<string, string>;
      return identifier ? `${orgIdentifier}.${projectIdentifier}/${identifier}` : undefined;
    },
  }),
  /**
   * `running`, `paused` or `inactive`. A change runs the blueprint's pipelines, and `inactive` tears down what they made.
   * Unset, a new one is `inactive`, and an existing one stays as it is.
   */
  targetState: string({
    serverDefault: true,
    ...STABLE,
    oneOf: ["running", "inactive", "paused"],
    wire: "target_state",
    readFrom: "spec.targetState.state",
  }),
  /** YAML with its `config` and `entities`, in place of the blueprint's. */
  overrides: environmentValues({ config: {}, entities: {} }, { required: true, readFrom: "spec.overrides" }),
  /** YAML with further settings, such as a `ttl`. */
  inputs: environmentValues({}, { readFrom: "spec.inputs", cleared: "{}" }),
};

const EXECUTED = ["blueprintVersion", "basedOn", "targetState", "overrides", "inputs"] as const;

const stateOf = (live: Values | undefined): unknown => ["spec", "targetState", "state"].reduce(getOwn, live);

/** An environment of the Internal Developer Portal. Deleting it tears down what it provisioned. */
export const idpEnvironment = harness.resource({
  type: "platform.IdpEnvironment",
  inputs,
  identity: ["orgId", "projectId", "identifier"],
  idFrom: ["identifier"],
  importId: ["{orgId}/{projectId}/{id}", "{orgId}.{projectId}/{id}"],
  timeoutMs: HOUR_MS,
  listing: inProjects(({ client, scope }) =>
    inModule(client, "IDP", () => new Catalog(client, scope).list([ENVIRONMENT_KIND])),
  ),

  read({ client, id, state }) {
    expectAddress(state, "orgId", "projectId");
    return new PortalEnvironment(client, state, id).find();
  },
  find: async ({ client, inputs }) =>
    (await new PortalEnvironment(client, inputs, inputs.identifier).find())?.identifier,
  async create({ client, inputs, body }) {
    await new PortalEnvironment(client, inputs, inputs.identifier).create({ target_state: "inactive", ...body });
    return inputs.identifier;
  },
  async complete({ client, id, inputs, live, outdated }) {
    // The update that follows runs the pipelines anew, and may be what mends them.
    if (!outdated) await new PortalEnvironment(client, inputs, id).provisioned(String(stateOf(live)));
  },
  async update({ client, id, inputs, live, body, changed }) {
    const environment = new PortalEnvironment(client, inputs, id);
    // The environment's own update takes no name or owner, and cannot remove its base, so those are edited in its entity.
    const edits: Edit[] = Object.entries(pick(inputs, "name", "owner"))
      .filter(([key, value]) => live[key] !== value)
      .map(([key, value]) => [[key], value]);
    if (changed("basedOn") && !inputs.basedOn) edits.push([["spec", "basedOn"], undefined]);
    if (edits.length > 0) await environment.rewrite(edited(live.yaml, edits));
    const fixed = ["environment_identifier", "environment_name", "environment_blueprint_identifier", "owner"];
    if (changed(...EXECUTED)) await environment.applyOrRestore(omit(body, ...fixed), live.yaml);
  },
  delete: ({ client, id, state }) => new PortalEnvironment(client, state, id).delete(),

  async holds({ client, id, state }) {
    const live = await new PortalEnvironment(client, state, id).find();
    return !!live && stateOf(live) !== "inactive" && "the infrastructure that it provisioned, and the data there";
  },
});

/** Reads an environment of the Internal Developer Portal. */
export const getIdpEnvironment = lookupOf(idpEnvironment);
