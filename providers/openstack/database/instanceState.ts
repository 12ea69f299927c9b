import { path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { getOwn } from "../../core";
import { collectionOf, type Route } from "../shared/route";
import { untilReady, type Status } from "../shared/status";

export const instanceRoute: Route = {
  service: "database",
  base: path`/instances`,
  key: "instance",
  plural: "instances",
};

export const instanceStatus: Status = {
  // A configuration that takes effect on a restart leaves the instance running.
  ready: ["ACTIVE", "HEALTHY", "RESTART_REQUIRED"],
  failed: /^(ERROR|FAILED)$/,
  reason: ({ fault }) => getOwn(fault, "message"),
};

export const findInstance = (client: Region, id: string): Promise<Document | undefined> =>
  collectionOf(client, instanceRoute, {}).find(id);

/**
 * Trove refuses every call on an instance's databases and users, even a list, until it runs.
 * https://github.com/openstack/trove/blob/4cdc0cdadc/trove/extensions/common/models.py#L48
 */
export const instanceReady = (client: Region, id: string): Promise<Document> =>
  untilReady(`the instance ${id}`, instanceStatus, () => findInstance(client, id));
