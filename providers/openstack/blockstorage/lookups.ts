import { path } from "../../../clients/http";
import { boolean, integer, map, string } from "../../core";
import { zonesLookup } from "../shared/availabilityZones";
import { search } from "../shared/search";
import { holdsAll } from "../shared/keyValues";
import { newest } from "../shared/lists";
import { attachmentsOutput } from "./volumeFields";
import { volumeRoute } from "./volumeState";

const common = {
  /** Its name. */
  name: string(),
  /** Its state, such as `available`. */
  status: string(),
};

const facts = {
  /** Its size in GB. */
  size: integer(),
  /** Its free-form entries. */
  metadata: map(string()),
};

/** Finds one of the project's volumes. */
export const getVolumeV3 = search({
  name: "blockstorage.getVolumeV3",
  route: volumeRoute,
  filters: {
    ...common,
    /** `true` or `false`: whether a server can boot from it. */
    bootable: string(),
    /** Its back end, which only an administrator is shown. */
    host: string({ wire: ["os-vol-host-attr:host"] }),
    /** The name of its type. */
    volumeType: string({ wire: "volume_type" }),
  },
  arguments: {
    /** Entries that it has. */
    metadata: map(string()),
  },
  outputs: {
    ...facts,
    ...attachmentsOutput,
    /** The volume that it is a copy of. */
    sourceVolumeId: string({ wire: "source_volid" }),
  },
  // Cinder knows no filter for the name of a type.
  // https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/v3/types.py#L125
  query: () => ({ volume_type: undefined, bootable: undefined }),
  narrow: (volumes, { inputs }) => volumes.filter(({ metadata }) => holdsAll(metadata, inputs.metadata)),
});

/** Finds one of the project's snapshots. */
export const getSnapshotV3 = search({
  name: "blockstorage.getSnapshotV3",
  route: { service: "volume", base: path`/snapshots/detail`, plural: "snapshots" },
  filters: {
    ...common,
    /** The volume that it was taken of. */
    volumeId: string({ wire: "volume_id" }),
  },
  arguments: {
    /** Takes the newest when several match. */
    mostRecent: boolean(),
  },
  outputs: {
    ...facts,
    /** What it is for. */
    description: string(),
  },
  narrow: (snapshots, { inputs }) => (inputs.mostRecent ? newest(snapshots) : snapshots),
});

/** Lists the availability zones for volumes. */
export const getAvailabilityZonesV3 = zonesLookup("blockstorage.getAvailabilityZonesV3", "volume");
