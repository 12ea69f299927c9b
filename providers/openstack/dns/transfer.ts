import { ApiError, path } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { STABLE, boolean, string, omit } from "../../core";
import { regional } from "../shared/regional";
import { collectionOf, type Route } from "../shared/route";
import { untilReady } from "../shared/status";
import { byId, isOwn, ofProject } from "../shared/listing";
import { designateObject } from "./designateObject";
import { awaited, described, extensible } from "./fields";

const requests: Route = {
  service: "dns",
  base: path`/zones/tasks/transfer_requests`,
  plural: "transfer_requests",
  updateMethod: "PATCH",
};

/** An offer of a zone to another project. */
export const transferRequest = designateObject({
  type: "dns.TransferRequest",
  noun: "transfer request",
  ready: ["ACTIVE", "COMPLETE"],
  route: requests,
  inputs: {
    ...described,
    ...extensible,
    ...awaited,
    /** The zone to offer. It can have one open offer at a time. */
    zoneId: string({ required: true, replaceOnChange: true, inBody: false, wire: "zone_id", references: "dns.Zone" }),
    /** The only project that may accept. Unset, any that has the key. */
    targetProjectId: string({
      ...STABLE,
      replaceOnChange: true,
      emptyIsUnset: true,
      alwaysShown: true,
      wire: "target_project_id",
      references: "identity.Project",
    }),
    /** What the other project must show to accept. Designate makes it up, so a program cannot give it. */
    key: string({
      ...STABLE,
      secret: true,
      serverDefault: true,
      replaceOnChange: true,
      emptyIsUnset: true,
      inBody: false,
      validate: () => "is made up by the server, and cannot be given",
    }),
  },
  identity: ["zoneId"],
  // The list has the offers that other projects make to this one, too.
  // https://github.com/openstack/designate/blob/9f82089b27/designate/storage/sqlalchemy/__init__.py#L2057
  listing: ofProject(async ({ client }) =>
    (await collectionOf(client, requests, {}).list({ status: "ACTIVE" }))
      .filter((request) => isOwn(client, request))
      .map((request) => ({ ...byId(request), name: `${request.zone_name} transfer` })),
  ),
  deriveInputs: (derived) => omit(derived, "key"),
  override: () => ({
    async find({ client, inputs: { zoneId } }) {
      const open = await collectionOf(client, requests, {}).list({ status: "ACTIVE" });
      return open.filter((request) => request.zone_id === zoneId).map(({ id }) => id as string);
    },
    async create({ client, inputs: { zoneId, valueSpecs }, body }) {
      const at = path`/zones/${zoneId}/tasks/transfer_requests`;
      const made = await client.service("dns").post<Document>(at, { ...body, ...valueSpecs }, { expect: "json" });
      return { id: made.id as string, reply: made };
    },
  }),
});

const accepts: Route = { service: "dns", base: path`/zones/tasks/transfer_accepts`, plural: "transfer_accepts" };

/** Takes over a zone that another project has offered. It cannot be undone, and deleting it does nothing. */
export const transferAccept = regional({
  type: "dns.TransferAccept",
  service: "dns",
  inputs: {
    ...extensible,
    /** The offer. */
    zoneTransferRequestId: string({
      required: true,
      replaceOnChange: true,
      wire: "zone_transfer_request_id",
      references: "dns.TransferRequest",
    }),
    /** The offer's key. */
    key: string({ required: true, secret: true, replaceOnChange: true, writeOnly: true }),
    /** Does not wait for Designate to finish the transfer. */
    disableStatusCheck: boolean({ replaceOnChange: true, local: "it only says whether to wait" }),
  },
  isSetting: true,
  holds: false,
  claims: ({ zoneTransferRequestId }) => [`zone transfer ${zoneTransferRequestId.toLowerCase()}`],
  importId: "{id}",
  refuseReplacement: (olds, news) =>
    olds.zoneTransferRequestId === news.zoneTransferRequestId &&
    "an offer can be accepted only once, so this resource cannot change unless zoneTransferRequestId does.",
  listing: { impossible: "An accepted transfer is a past event, and the zone that it brought is listed." },
  read: ({ client, id }) => collectionOf(client, accepts, {}).find(id),
  async create({ client, inputs, body }) {
    try {
      return (await collectionOf(client, accepts, {}).create({ ...body, ...inputs.valueSpecs })).id as string;
    } catch (error) {
      if (!(error instanceof ApiError && error.message.includes("Request has been used"))) throw error;
      throw new Error(
        "the offer has already been accepted. If this resource was renamed, give its old name in the aliases option.",
      );
    }
  },
  async complete({ client, id, inputs, live }) {
    const look = (): Promise<Document | undefined> => collectionOf(client, accepts, {}).find(id);
    if (!inputs.disableStatusCheck) await untilReady(`the transfer ${id}`, { ready: ["COMPLETE"] }, look, live);
  },
  delete: async () => undefined,
});
