// A network's `segments`. Neutron takes them at creation, but ignores them in an update of the network.
import { ApiError } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { STABLE, asObject, fromWire, integer, object, sameIgnoringCase, set, string, type ValueOf } from "../../core";
import { chosen, unsetWhenEmpty } from "./family/fields";
import { except, itemsOf, listAt } from "../shared/items";
import { NETWORKS, SEGMENTS, at } from "./family/routes";

const segment = object({
  /** How it is carried, such as `flat`, `vlan` or `vxlan`. */
  networkType: string({ ...unsetWhenEmpty, wire: "provider:network_type" }),
  /** The physical network that carries it. */
  physicalNetwork: string({ ...unsetWhenEmpty, wire: "provider:physical_network" }),
  /** Its VLAN id or tunnel id. */
  segmentationId: integer({ min: 0, serverDefault: true, wire: "provider:segmentation_id" }),
});

export type Segment = ValueOf<typeof segment>;

export const segmented = {
  /** The provider segments that carry it, which only an administrator can set. Segments that others add are left out. */
  segments: set(segment, { ...chosen, ...STABLE, inBody: false }),
};

const asShown = ({ networkType, physicalNetwork, segmentationId }: Segment, prefix = "provider:"): Document => ({
  [`${prefix}network_type`]: networkType,
  [`${prefix}physical_network`]: physicalNetwork,
  [`${prefix}segmentation_id`]: segmentationId || undefined,
});

const fits = (live: Document, wanted: Segment, prefix?: string): boolean =>
  Object.entries(asShown(wanted, prefix)).every(([key, value]) => !value || live[key] === value);

/**
 * A network with one segment shows it among its own attributes.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/plugins/ml2/managers.py#L159
 */
export const segmentsOf = (network: Document): Document[] =>
  network["provider:network_type"] ? [network] : listAt(network, "segments");

export function declaredSegments(network: Document, known: Segment[] = []): Document[] {
  const live = segmentsOf(network);
  // Policy hides them from all but administrators.
  // https://github.com/openstack/neutron/blob/2131d26f73/neutron/conf/policies/network.py#L218
  if (live.length === 0) return known.map((item) => asShown(item));
  if (live.length === 1 || known.length === 0) return live;
  return live.filter((item) => known.some((ours) => fits(item, ours)));
}

export function segmentsBody(segments: Segment[] = []): Document {
  const given = segments.filter((item) => Object.values(item).some(Boolean));
  return { segments: given.length > 0 ? given.map((item) => asShown(item)) : undefined };
}

/** Whether a network with the `wanted` segments needs something that is `held` by another. */
export const competeForSegment = (held: Segment[] = [], wanted: Segment[] = []): boolean =>
  itemsOf(wanted).some(
    (item) => (item.networkType === "flat" || item.segmentationId) && held.some((old) => fits(asShown(old), item)),
  );

/** One network cannot have two such segments, and Neutron takes minutes to say so. */
export const shareCarrier = (a: Segment, b: Segment): boolean =>
  !!a.physicalNetwork && a.physicalNetwork === b.physicalNetwork && sameIgnoringCase(a.networkType, b.networkType);

/** `network.segments` holds those that are the resource's own, in full. */
export async function changeSegments(
  client: Region,
  network: Document,
  before: Segment[],
  wanted: Segment[],
): Promise<void> {
  const id = network.id as string;
  const [first, ...more] = wanted;
  const staysOneSegment = more.length === 0 && segmentsOf(network).length === 1;
  if (staysOneSegment && first?.segmentationId && fits(network, { ...first, segmentationId: undefined })) {
    return at(client, NETWORKS).update(id, { "provider:segmentation_id": first.segmentationId });
  }
  const segments = at(client, SEGMENTS);
  const live = await segments.list({ network_id: id }).catch(explainMissingExtension);
  const isAmong = (items: Segment[], item: Document): boolean => items.some((other) => fits(item, other, ""));
  // What the program declared may be as vague as a type, and fit other people's segments too.
  const ours = fromWire(asObject(segmented), network).segments as Segment[];
  const dropped = live.filter((item) => isAmong(ours, item) && isAmong(before, item) && !isAmong(wanted, item));
  const added = wanted.filter((item) => !live.some((present) => fits(present, item, "")));
  // Adding comes first where it can, so that a refusal costs the network nothing.
  const inTheWay = dropped.filter(({ network_type, physical_network }) =>
    added.some((item) =>
      shareCarrier({ networkType: network_type, physicalNetwork: physical_network } as Segment, item),
    ),
  );
  for (const item of inTheWay) await segments.delete(item.id as string);
  for (const item of added) await segments.create({ network_id: id, ...asShown(item, "") });
  for (const item of except(dropped, inTheWay)) await segments.delete(item.id as string);
}

function explainMissingExtension(error: unknown): never {
  if (!(error instanceof ApiError && error.status === 404)) throw error;
  throw new Error(
    "segments cannot be changed in place, as the cloud lacks the segment extension. " +
      'To make a new network instead, set the option { replaceOnChanges: ["segments"] }.',
  );
}
