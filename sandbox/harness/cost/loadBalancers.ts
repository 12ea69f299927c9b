// The load balancers and proxies of AutoStopping, from the models of Harness's Go SDK. Nothing is made in a cloud.
import { Hono } from "hono";
import { z } from "zod";
import { readBody, requiredQuery, type Env } from "../core/request";
import { answer, flag, text, texts } from "./envelope";
import { rules, summaryOf } from "./rules";
import { Table } from "./table";

/** A machine of this type fails to start, as one that the cloud does not have would. */
const UNAVAILABLE_MACHINE = "unavailable";

const accessPoint = z.strictObject({
  id: text,
  account_id: text,
  cloud_account_id: z.string().min(1),
  host_name: text,
  region: z.string().min(1),
  type: z.enum(["aws", "azure", "gcp"]),
  name: z.string().min(1),
  vpc: text,
  kind: z.enum(["alb", "app_gateway", "autostopping_proxy"]).default("alb"),
  status: text,
  metadata: z.strictObject({
    error: text,
    certificate_id: text,
    security_groups: texts,
    albArn: text,
    resource_group: text,
    fe_ip_id: text,
    subnet_id: text,
    size: text,
    app_gateway_id: text,
    subnet_name: text,
    func_region: text,
    zone: text,
    machine_type: text,
    "api-key": text,
    allocate_static_ip: flag,
    keypair: text,
    certificates: z.array(z.strictObject({ cert_secret_id: text, key_secret_id: text })).optional(),
    externalIP: text,
    privateIP: text,
  }),
});

type AccessPoint = z.infer<typeof accessPoint>;

const request = accessPoint.refine(({ kind, metadata }) => kind !== "autostopping_proxy" || metadata["api-key"], {
  message: "a proxy needs an API key",
});
const deletion = z.strictObject({ ids: z.array(z.string()), with_resources: flag });

const accessPoints = new Table<AccessPoint>("AccessPoint");

/** Unconfirmed: that a reply leaves the key out. */
const shown = (row: AccessPoint): object => ({ ...row, metadata: { ...row.metadata, "api-key": undefined } });

/** Provisioning ends at the first read. */
function provision(row: AccessPoint): void {
  const { id = "", kind, region, metadata } = row;
  if (row.status !== "submitted") return;
  row.status = metadata.machine_type === UNAVAILABLE_MACHINE ? "errored" : "created";
  const host = (Number(id.replace(/\D/g, "")) % 254) + 1;
  if (row.status === "errored") metadata.error = "the machine type is not available";
  else if (kind === "alb") metadata.albArn ||= `arn:aws:elasticloadbalancing:${region}:0:loadbalancer/app/${id}`;
  else if (kind === "autostopping_proxy")
    [metadata.externalIP, metadata.privateIP] = [`192.0.2.${host}`, `10.0.0.${host}`];
}

export const loadBalancerRoutes = new Hono<Env>()
  .get("/", (c) => {
    const connector = requiredQuery(c, "cloud_account_id");
    return answer(
      c,
      accessPoints
        .all(c)
        .filter((row) => row.cloud_account_id === connector)
        .map(shown),
    );
  })
  .post("/", async (c) => {
    const [given, id] = [await readBody(c, request), accessPoints.nextId(c, "ap-")];
    return answer(c, shown(accessPoints.put(c, id, { ...given, id, status: "submitted" })));
  })
  // Unconfirmed: which fields an update may change. Here all may.
  .put("/", async (c) => {
    const given = await readBody(c, request);
    const { status, metadata } = accessPoints.get(c, given.id);
    const { albArn, externalIP, privateIP } = metadata;
    const row = { ...given, status, metadata: { albArn, externalIP, privateIP, ...given.metadata } };
    return answer(c, shown(accessPoints.put(c, String(given.id), row)));
  })
  .get("/:id", (c) => {
    const row = accessPoints.get(c, c.req.param("id"));
    const reply = answer(c, shown(row));
    provision(row);
    return reply;
  })
  .get("/:id/rules", (c) => {
    const { id } = accessPoints.get(c, c.req.param("id"));
    const users = rules
      .all(c)
      .filter(({ service: { routing } }) => [routing.http, routing.tcp].some((one) => one?.proxy.id === id));
    return answer(c, users.map(summaryOf));
  })
  // Unconfirmed: that one which rules still use can be deleted.
  .delete("/", async (c) => {
    for (const id of (await readBody(c, deletion)).ids) accessPoints.delete(c, id);
    return answer(c, undefined);
  });
