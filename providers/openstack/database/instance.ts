import { STABLE, list, getOwn, string } from "../../core";
import { restObject } from "../shared/restObject";
import { undeclaredContents } from "./inline";
import { instanceFields } from "./instanceFields";
import { instanceRoute, instanceStatus } from "./instanceState";
import { isRelease, judgeInstance, updateInstance } from "./updateInstance";
import { instanceListing } from "./listings";

/** A database server that Trove runs. */
export const instance = restObject({
  type: "database.Instance",
  route: instanceRoute,
  status: instanceStatus,
  timeoutMs: 30 * 60_000,
  inputs: instanceFields,
  outputs: {
    /** Its IP addresses. */
    addresses: list(string(), { ...STABLE, wire: "ip" }),
  },
  lookalikes: ["name"],
  holds: "its databases",
  contents: undeclaredContents,
  judge: judgeInstance,
  lock: (_, id) => id,
  afterRead(live, { state: { datastore: known } }) {
    if (!known) return live;
    // Trove shows names where it was given ids, so only a release can be compared.
    // https://github.com/openstack/trove/blob/4cdc0cdadc/trove/instance/views.py#L47
    const shown = getOwn(live.datastore, "version");
    return { ...live, datastore: isRelease(known.version) && isRelease(shown) ? { ...known, version: shown } : known };
  },
  listing: instanceListing,
  override: () => ({ update: updateInstance }),
});
