import { path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, boolean, map, string } from "../../core";
import { named } from "../shared/fields";
import { restObject } from "../shared/restObject";
import { writeEntries } from "../shared/keyValues";
import { link, linkEnd, type LinkChange } from "../shared/listEntry";
import { OPEN_TO_OTHERS, byId, inAccount } from "../shared/listing";
import { isOperator } from "../shared/login";

/**
 * Cinder answers "not found" for a public type too.
 * https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/contrib/volume_type_access.py#L50
 */
async function projectsOf(client: Region, type: string): Promise<unknown[] | undefined> {
  const at = path`/types/${type}/os-volume-type-access`;
  const grants = await client.service("volume").findUnder<Document[]>(at, "volume_type_access");
  return grants?.map((grant) => grant.project_id);
}

/** A class of volumes, which picks their back end and features. */
export const volumeTypeV3 = restObject({
  type: "blockstorage.VolumeTypeV3",
  route: { service: "volume", base: path`/types`, key: "volume_type", plural: "volume_types" },
  inputs: {
    ...named,
    /** Whether all projects may use it. Unset, it is private. */
    isPublic: boolean({ ...STABLE, grantsAccess: true, cleared: false, alwaysShown: true, wire: "is_public" }),
    /** Settings for the scheduler and the driver, such as `volume_backend_name`. */
    extraSpecs: map(string(), { ...STABLE, inBody: false, alwaysShown: true, wire: "extra_specs" }),
  },
  identity: ["name"],
  // Cinder refuses to delete a type that has volumes.
  // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/contrib/types_manage.py#L160
  holds: false,
  contents: async ({ client, id }) =>
    ((await projectsOf(client, id)) ?? []).map((one) => `the access of project ${one}`),
  findQuery: () => ({ name: undefined, is_public: "None" }),
  listing: inAccount(async ({ client }) => {
    const types = await client.service("volume").list(path`/types`, "volume_types", { is_public: "None" });
    return types.map((type) => {
      // Cinder makes `__DEFAULT__` when it is installed.
      const builtIn = !isOperator(client) || type.name === "__DEFAULT__";
      return { ...byId(type), builtIn, leftOut: !builtIn && type.is_public !== false ? OPEN_TO_OTHERS : undefined };
    });
  }),
  override: (family) => ({
    create(context) {
      const { name, description, isPublic = false, extraSpecs } = context.inputs;
      // Only an update takes the short name of the flag.
      // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/contrib/types_manage.py#L96
      const body = { name, description, "os-volume-type-access:is_public": isPublic, extra_specs: extraSpecs };
      return family.create({ ...context, body });
    },
    async update(context) {
      const { client, id, inputs, prior, live, changed } = context;
      await family.update(context);
      if (!changed("extraSpecs")) return;
      const change = { live: live.extra_specs, prior: prior.extraSpecs, wanted: inputs.extraSpecs };
      await writeEntries(client.service("volume"), path`/types/${id}/extra_specs`, "extra_specs", change);
    },
  }),
});

const act =
  (action: string): LinkChange =>
  (client, type, project) =>
    client.service("volume").post(path`/types/${type}/action`, { [action]: { project } });

/** Lets a project use a private volume type. */
export const volumeTypeAccessV3 = link({
  type: "blockstorage.VolumeTypeAccessV3",
  service: "volume",
  inputs: {
    /** The volume type. */
    volumeTypeId: linkEnd("blockstorage.VolumeTypeV3"),
    /** The project. */
    projectId: linkEnd("identity.Project"),
  },
  members: projectsOf,
  hasList: ({ isPublic }) => !isPublic,
  add: act("addProjectAccess"),
  remove: act("removeProjectAccess"),
});
