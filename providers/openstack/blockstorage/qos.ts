import { path } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { isEmpty, map, string } from "../../core";
import { restObject } from "../shared/restObject";
import { freshEntries, staleKeys } from "../shared/keyValues";
import { link, linkEnd, type LinkChange } from "../shared/listEntry";
import { expectThere } from "../shared/replacing";
import { byId, ofCloud } from "../shared/listing";
import { withoutUsual } from "../shared/derived";

const DEFAULT_CONSUMER = "back-end";

/** Limits on the throughput of the volumes of a type. */
export const qosV3 = restObject({
  type: "blockstorage.QosV3",
  route: { service: "volume", base: path`/qos-specs`, key: "qos_specs", plural: "qos_specs" },
  inputs: {
    /** Its name, which no other may have. */
    name: string({ autoName: true, replaceOnChange: true, maxLength: 255 }),
    /** Which side enforces the limits: the hypervisor, the storage, or both. Unset, `back-end`. */
    consumer: string({ oneOf: ["front-end", "back-end", "both"] }),
    /** The limits, such as `read_iops_sec`. */
    specs: map(string(), {
      inBody: false,
      validate: (specs) => ("name" in specs || "consumer" in specs) && "cannot hold name or consumer",
    }),
  },
  identity: ["name"],
  holds: false,
  // Cinder takes this filter, and then finds nothing.
  findQuery: () => ({ name: undefined }),
  listing: ofCloud(async ({ client }) =>
    (await client.service("volume").list(path`/qos-specs`, "qos_specs")).map(byId),
  ),
  deriveInputs: (derived) => withoutUsual(derived, { consumer: DEFAULT_CONSUMER }),
  override: (family) => ({
    create: (context) => family.create({ ...context, body: { ...context.inputs.specs, ...context.body } }),
    async update({ client, id, inputs, prior, live, changed }) {
      const cinder = client.service("volume");
      const consumer = changed("consumer") && { consumer: inputs.consumer ?? DEFAULT_CONSUMER };
      const fresh = { ...(changed("specs") && freshEntries(live.specs, inputs.specs)), ...consumer };
      if (!isEmpty(fresh)) await cinder.put(path`/qos-specs/${id}`, { qos_specs: fresh });
      const keys = changed("specs") ? staleKeys(live.specs, prior.specs, inputs.specs) : [];
      if (keys.length > 0) await cinder.put(path`/qos-specs/${id}/delete_keys`, { keys }, { idempotent: false });
    },
  }),
});

/**
 * Cinder makes these changes on a GET.
 * https://github.com/openstack/cinder/blob/ab09bc39db/cinder/api/contrib/qos_specs_manage.py#L403
 */
const change =
  (verb: string): LinkChange =>
  (client, qos, type) =>
    client.service("volume").get(path`/qos-specs/${qos}/${verb}`, {
      query: { vol_type_id: type },
      readsOnly: false,
      expect: "text",
    });

/** Applies QoS limits to a volume type. A type has at most one set of them. */
export const qosAssociationV3 = link({
  type: "blockstorage.QosAssociationV3",
  service: "volume",
  inputs: {
    /** The limits. */
    qosId: linkEnd("blockstorage.QosV3"),
    /** The volume type. */
    volumeTypeId: linkEnd("blockstorage.VolumeTypeV3"),
  },
  identity: ["volumeTypeId"],
  async members(client, qos) {
    const at = path`/qos-specs/${qos}/associations`;
    return (await client.service("volume").findUnder<Document[]>(at, "qos_associations"))?.map(({ id }) => id);
  },
  add: change("associate"),
  remove: change("disassociate"),
  vetReplacement: ({ client, inputs }) =>
    expectThere(client.service("volume"), path`/qos-specs/${inputs.qosId}`, "qosId"),
});
