// A rule as its fields see it, and as the API takes it.
import type { Entity } from "../../../../clients/harness";
import { getOwn, omit, type Values } from "../../../core";

export interface Routing extends Entity {
  http?: Entity | null;
  tcp?: Entity | null;
}

export const routingOf = (rule: Entity): Routing => (rule.routing ?? {}) as Routing;

/**
 * Harness gives a proxy that names no connector the rule's own. Unless the program says so too, that is hidden, or it
 * would stay behind when the rule gets another connector.
 */
function withoutImpliedConnector(side: Entity, rule: Entity, declared: unknown): Entity {
  const proxy = (side.proxy ?? {}) as Entity;
  const isDeclared = !!getOwn(getOwn(declared, 0), "proxyCloudConnectorId");
  const isImplied = proxy.cloud_account_id === rule.cloud_account_id && !isDeclared;
  return isImplied ? { ...side, proxy: omit(proxy, "cloud_account_id") } : side;
}

/** The model has each port in an older form too. Sent back, that could keep open a port that the program has removed. */
function withoutOlderPorts(tcp: Entity): Entity {
  const older = Object.entries({ ssh: tcp.ssh_conf, rdp: tcp.rdp_conf, ports: tcp.custom_ports });
  return omit(tcp, ...older.flatMap(([key, newer]) => (newer ? [key] : [])));
}

/** The API keeps the health check beside the routing, and a program inside its HTTP part. */
export function unfold(rule: Entity, declared: Values): Entity {
  const { http, tcp, ...target } = routingOf(rule);
  const routing = {
    ...target,
    http: http && { ...withoutImpliedConnector(http, rule, declared.https), health_check: rule.health_check },
    tcp: tcp && withoutOlderPorts(withoutImpliedConnector(tcp, rule, declared.tcps)),
  };
  // Go leaves a zero out, which would be taken for the default delay.
  const deps = (rule.deps as Entity[] | null | undefined)?.map((dep) => ({ delay_secs: 0, ...dep }));
  return { ...rule, routing, deps, health_check: http ? undefined : rule.health_check };
}

export function fold(rule: Entity): Entity {
  const { http, ...rest } = routingOf(rule);
  return {
    ...omit(rule, "status", "created_at"),
    routing: { ...rest, http: http && omit(http, "health_check") },
    health_check: http ? http.health_check : rule.health_check,
  };
}
