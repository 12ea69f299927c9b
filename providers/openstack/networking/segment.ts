import { STABLE, integer, pick, string } from "../../core";
import { named } from "../shared/fields";
import { history, unsetWhenEmpty } from "./family/fields";
import { neutronObject } from "./family/object";
import { SEGMENTS as route } from "./family/routes";
import { neutronSearch } from "./family/search";
import { competeForSegment, shareCarrier } from "./networkSegments";
import { segmentListing } from "./networkListings";

const inputs = {
  ...named,
  /** The network that it carries. */
  networkId: string({ required: true, replaceOnChange: true, wire: "network_id", references: "networking.Network" }),
  /** How it is carried. */
  networkType: string({
    required: true,
    oneOf: ["vlan", "vxlan", "flat", "gre", "geneve", "local"],
    ignoreCase: true,
    replaceOnChange: true,
    wire: "network_type",
    encode: (type) => String(type).toLowerCase(),
  }),
  /** The physical network that carries it. */
  physicalNetwork: string({ ...unsetWhenEmpty, replaceOnChange: true, wire: "physical_network" }),
  /** Its VLAN id or tunnel id. */
  segmentationId: integer({
    ...STABLE,
    min: 1,
    serverDefault: true,
    alwaysShown: true,
    replaceOnChange: true,
    wire: "segmentation_id",
  }),
};

/** One more provider segment of a network, as a routed network has. */
export const segmentV2 = neutronObject({
  type: "networking.SegmentV2",
  route,
  inputs,
  outputs: history,
  lookalikes: ["name", "networkId"],
  // A segment shows no project.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/services/segments/db.py#L69
  findQuery: () => ({}),
  collides: (olds, news) =>
    competeForSegment([olds], [news]) || (olds.networkId === news.networkId && shareCarrier(olds, news)),
  listing: segmentListing,
});

/** Finds one segment. */
export const getSegmentV2 = neutronSearch({
  name: "networking.getSegmentV2",
  route,
  filters: {
    ...inputs,
    ...pick(history, "revisionNumber"),
    /** Its id. */
    segmentId: string({ wire: "id" }),
  },
  outputs: pick(history, "createdAt", "updatedAt"),
});
