import { objectLookup, string } from "../../../core";
import { projectNeedsOrganization } from "../../shared/entity";
import { agreeOn } from "../../shared/listing";
import { harness } from "../../vendor";
import { INFRASTRUCTURE, inAnyScope, inProject, labels } from "../fields";
import { environment, infrastructure, infrastructuresIn, readInfrastructure } from "./family";

const identifier = {
  /** Its identifier in its environment, and the resource's id. */
  identifier: string({ required: true, minLength: 1, replaceOnChange: true, wire: "identity" }),
};

/** A chaos infrastructure of the older type `KUBERNETES`, for a whole cluster. `chaos.InfrastructureV2` has every setting. */
export const chaosInfrastructure = infrastructure({
  type: "ChaosInfrastructure",
  inputs: {
    ...inAnyScope,
    ...environment,
    ...identifier,
    ...labels,
    /** The Kubernetes namespace that its pods run in. */
    namespace: string({ required: true, minLength: 1, wire: "infraNamespace" }),
    /** The Kubernetes service account that they run as. */
    serviceAccount: string({ required: true, minLength: 1 }),
  },
  validate: projectNeedsOrganization,
  identity: ["orgId", "projectId", "environmentId", "identifier"],
  idFrom: ["identifier"],
  importId: ["{orgId}/{projectId}/{environmentId}/{id}", "{orgId}/{projectId}/{id}"],
  async locate({ client, parts }) {
    if (parts.environmentId) return parts;
    const { orgId, projectId, id } = parts;
    const all = await infrastructuresIn(client, { orgId, projectId }).list();
    const environments = all.filter(({ identity }) => identity === id).map((one) => String(one.environmentID));
    if (environments.length > 1) {
      throw new Error(
        `${environments.sort().join(" and ")} each have one. Give the environment before the identifier.`,
      );
    }
    return environments[0] === undefined ? undefined : { ...parts, environmentId: environments[0] };
  },
  listing: {
    comesOutAs: INFRASTRUCTURE,
    overlaps: agreeOn("id", "orgId", "projectId", "environmentId"),
  },
  override: (family) => ({
    create: (context) =>
      family.create({ ...context, body: { ...context.body, infraType: "KUBERNETES", infraScope: "CLUSTER" } }),
  }),
});

/** Reads a chaos infrastructure, to learn that it exists. */
export const getChaosInfrastructure = objectLookup(harness, {
  name: "getChaosInfrastructure",
  address: { ...inProject, ...environment, ...identifier },
  outputs: {
    ...inProject,
    ...environment,
    ...identifier,
    /** Its identifier. */
    id: string({ readFrom: "identity" }),
  },
  expectable: [],
  find: (client, state) => readInfrastructure({ client, id: state.identifier, state }),
});
