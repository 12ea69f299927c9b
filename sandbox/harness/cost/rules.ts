// AutoStopping rules, from the models of Harness's Go SDK. Nothing is stopped, and connectors are not looked up.
import { Hono } from "hono";
import { z } from "zod";
import { invalid } from "../core/errors";
import { readBody, type Call, type Env } from "../core/request";
import { answer, flag, text, texts, whole } from "./envelope";
import { Table } from "./table";

/** Unconfirmed: where the ports that Harness chooses start. */
const FIRST_CHOSEN_PORT = 20_000;

const proxy = z.strictObject({ id: z.string().min(1), cloud_account_id: text });
const tcpPort = z.strictObject({ source: whole, target: whole });

const httpPort = z.strictObject({
  protocol: text,
  target_protocol: text,
  port: whole,
  target_port: whole,
  server_name: text,
  action: text,
  redirect_url: text,
  routing_rules: z.array(z.strictObject({ path_match: text })).optional(),
});

const filter = z.strictObject({
  name: text,
  ids: texts,
  regions: texts,
  resource_groups: texts,
  vpc_id: text,
  zones: texts,
  tags: z.record(z.string(), z.string()).optional(),
});

const scaleGroup = z.strictObject({
  id: text,
  name: text,
  desired: whole,
  min: whole,
  max: whole,
  on_demand: whole,
  spot: whole,
  mixed_instance: flag,
  region: text,
  availability_zones: texts,
});

const routing = z.strictObject({
  instance: z.strictObject({ filter: filter.optional(), scale_group: scaleGroup.optional() }).optional(),
  k8s: z.strictObject({ RuleJson: text, ConnectorID: text, Namespace: text, CustomDomain: text }).optional(),
  container_svc: z.strictObject({ cluster: text, service: text, region: text, task_count: whole }).optional(),
  database: z.strictObject({ id: text, region: text }).optional(),
  http: z.strictObject({ proxy, ports: z.array(httpPort).nullish() }).optional(),
  tcp: z
    .strictObject({
      proxy,
      ssh_conf: tcpPort.optional(),
      rdp_conf: tcpPort.optional(),
      custom_domain: text,
      custom_ports: z.array(tcpPort).optional(),
    })
    .optional(),
});

const healthCheck = z.strictObject({
  protocol: text,
  path: text,
  port: whole,
  interval: whole,
  timeout: whole,
  status_code_from: whole,
  status_code_to: whole,
});

const options = z.strictObject({
  preserve_private_ip: flag,
  delete_cloud_resources: flag,
  always_use_private_ip: flag,
  hide_progress_page: flag,
  dry_run: flag,
});

const request = z.strictObject({
  service: z.strictObject({
    id: whole,
    name: z.string().min(1),
    org_id: text,
    account_identifier: text,
    fulfilment: z.enum(["ondemand", "spot", "kubernetes"]).optional(),
    kind: z.enum(["instance", "database", "containers", "k8s", "clusters"]),
    cloud_account_id: z.string().min(1),
    idle_time_mins: whole,
    health_check: healthCheck.optional(),
    custom_domains: texts,
    match_all_subdomains: flag,
    disabled: flag,
    routing,
    opts: options.optional(),
  }),
  deps: z.array(z.strictObject({ service_id: whole, dep_id: z.number().int(), delay_secs: whole })).nullish(),
  apply_now: flag,
});

type Rule = Omit<z.infer<typeof request>, "apply_now">;

export const rules = new Table<Rule>("AutoStoppingRule");

/** As the first version of the API lists a rule. Its routing has another form there, and is left out. */
export const summaryOf = ({ service }: Rule): object => ({ ...service, routing: undefined, status: "created" });

function choosePorts({ tcp }: z.infer<typeof routing>): void {
  const ports = [tcp?.ssh_conf, tcp?.rdp_conf, ...(tcp?.custom_ports ?? [])].filter((port) => port !== undefined);
  for (const port of ports) port.source ||= Math.max(FIRST_CHOSEN_PORT - 1, ...ports.map((one) => one.source ?? 0)) + 1;
}

async function save(c: Call, id: number): Promise<Response> {
  const { service, deps } = await readBody(c, request);
  const unknown = deps?.find(({ dep_id }) => !rules.in(c).has(String(dep_id)));
  if (unknown) throw invalid(`the rule ${unknown.dep_id} does not exist`);
  for (const each of [service.routing.http, service.routing.tcp]) {
    if (each) each.proxy.cloud_account_id ||= service.cloud_account_id;
  }
  choosePorts(service.routing);
  const rule = rules.put(c, id, {
    service: { ...service, id },
    deps: deps?.map((dep) => ({ ...dep, service_id: id })),
  });
  return answer(c, rule.service, 201);
}

export const ruleRoutes = new Hono<Env>()
  .get("/rules", (c) => answer(c, rules.all(c).map(summaryOf)))
  .post("/v2/rules", (c) => save(c, rules.nextNumber(c)))
  .get("/v2/rules/:id", (c) => answer(c, rules.get(c, c.req.param("id"))))
  .put("/v2/rules/:id", (c) => save(c, Number(rules.get(c, c.req.param("id")).service.id)))
  .delete("/rules/:id", (c) => {
    rules.delete(c, c.req.param("id"));
    return answer(c, undefined);
  });
