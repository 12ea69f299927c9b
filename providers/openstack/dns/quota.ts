import { path } from "../../../clients/http";
import { under, type Document, type Region, type Service } from "../../../clients/openstack";
import { STABLE, integer } from "../../core";
import { projectQuota } from "../shared/projectQuota";
import { actingFor } from "./designateObject";

const NO_PROJECT = "0".repeat(32);
const LIMIT = { ...STABLE, min: -1, serverDefault: true };

const designate = (client: Region, projectId: string): Service => actingFor(client, projectId).service("dns");

/** A project's limits in Designate. Deleting it puts back the limits that it overwrote. */
export const quota = projectQuota({
  type: "dns.QuotaV2",
  service: "dns",
  limits: {
    /** The most zones. */
    zones: integer(LIMIT),
    /** The most record sets in a zone. */
    zoneRecordsets: integer({ ...LIMIT, wire: "zone_recordsets" }),
    /** The most records in a zone. */
    zoneRecords: integer({ ...LIMIT, wire: "zone_records" }),
    /** The most records in a record set. */
    recordsetRecords: integer({ ...LIMIT, wire: "recordset_records" }),
    /** The most record sets in a zone that is exported. */
    apiExportSize: integer({ ...LIMIT, wire: "api_export_size" }),
  },
  sendsAllLimits: true,
  async read(client, projectId) {
    const quotas = await designate(client, projectId).get<Document>(path`/quotas/${projectId}`);
    under(quotas, "zones");
    return quotas;
  },
  // Designate has no call for its defaults, and shows them for any project that it knows nothing of.
  // https://github.com/openstack/designate/blob/9f82089b27/designate/quota/base.py#L52
  defaults: (client) => designate(client, NO_PROJECT).get<Document>(path`/quotas/${NO_PROJECT}`),
  write: (client, projectId, body) =>
    designate(client, projectId).patch(path`/quotas/${projectId}`, body, { idempotent: true }),
});
