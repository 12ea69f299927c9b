import { STABLE, integer, list, object, set, string, type ValuesOf } from "../../core";
import { databaseName, datastore } from "./fields";

/** An instance's own document shows none of these. */
const unshown = { replaceOnChange: true, writeOnly: true };

/** `judgeInstance` says which changes of the replacing fields are made in place. */
export const instanceFields = {
  /** Its name. */
  name: string({ autoName: true }),
  /** The configuration group to apply. */
  configurationId: string({
    emptyIsUnset: true,
    wire: "configuration",
    readFrom: "configuration.id",
    references: "database.Configuration",
  }),
  /** The id of the flavor to run on. A change resizes the instance, which restarts it. */
  flavorId: string({
    ...STABLE,
    env: ["OS_FLAVOR_ID"],
    emptyIsUnset: true,
    serverDefault: true,
    replaceOnChange: true,
    wire: "flavorRef",
    readFrom: "flavor.id",
    // Trove also takes a flavor's URL.
    // https://github.com/openstack/trove/blob/4cdc0cdadc/trove/instance/service.py#L407
    normalize: (flavor) => flavor.split("/").at(-1),
    references: "compute.Flavor",
  }),
  /** The size of its volume, in GB. It grows in place, and a smaller size takes a new instance. */
  size: integer({ required: true, min: 1, replaceOnChange: true, wire: "volume.size" }),
  /** The type of its volume. */
  volumeType: string({
    ...unshown,
    wire: "volume.type",
    references: { type: "blockstorage.VolumeTypeV3", output: "name" },
  }),
  /** The engine that it runs. A later patch release is an upgrade in place. */
  datastore,
  /** The networks to attach it to. Recent releases of Trove take one, and by `uuid` only. */
  networks: list(
    object({
      /** The network's id. */
      uuid: string({ wire: "net-id", references: "networking.Network" }),
      /** The id of a port to use. */
      port: string({ wire: "port-id", references: "networking.Port" }),
      /** Its IPv4 address on that network. */
      fixedIpV4: string({ wire: "v4-fixed-ip" }),
      /** Its IPv6 address on that network. */
      fixedIpV6: string({ wire: "v6-fixed-ip" }),
    }),
    { ...unshown, wire: "nics" },
  ),
  /** Databases to make on it. Taking one out drops it, which is refused unless allowed. A refresh does not read them. */
  databases: set(
    object({
      /** The database's name. */
      name: string({ required: true }),
      /** Its character set, which cannot change. */
      charset: string({ wire: "character_set" }),
      /** Its collation, which cannot change. */
      collate: string(),
    }),
    { ...unshown, key: "name" },
  ),
  /** Users to make on it. A refresh does not read them. */
  users: set(
    object({
      /** The user's name. */
      name: string({ required: true }),
      /** The user's password. */
      password: string({ secret: true }),
      /** Where the user may connect from. Unset, anywhere. */
      host: string(),
      /** The databases that the user may use. */
      databases: set(databaseName),
    }),
    unshown,
  ),
};

export type Instance = ValuesOf<typeof instanceFields>;
