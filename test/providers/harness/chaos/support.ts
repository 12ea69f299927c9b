import type { Need } from "../../../../testing";
import { SHOP } from "../support";

export const chaos = (name: string) => `harness/chaos:${name}`;

/** acme/shop, and where a lifecycle check moves to when it appends "2" to `orgId` or `projectId`. */
export const PROJECTS = [SHOP, { ...SHOP, projectId: "shop2" }, { ...SHOP, orgId: "acme2" }];

export const described = (name: string) => ({ name, description: "Made by a test", tags: ["team:web", "critical"] });

export const needHub = (need: Need, scope: object, identity = "library") =>
  need(chaos("HubV2"), { ...scope, identity, name: identity });

export const faultSpec = { operator: "EQUAL_TO", faults: [{ faultType: "FAULT", name: "pod-delete" }] };
export const window = { timeZone: "UTC", startTime: 1767225600000 };
export const IN_HUB = { ...SHOP, hubIdentity: "library" };
export const outage = {
  identity: "outage",
  spec: { infraType: "KubernetesV2", faults: [{ identity: "pod-delete", name: "kill" }] },
};
export const drill = {
  ...IN_HUB,
  hubOrgId: "acme",
  hubProjectId: "shop",
  templateIdentity: "outage",
  infraRef: "live/cluster",
  name: "Fire drill",
};
export const cluster = { ...SHOP, environmentId: "live", infraId: "cluster", name: "cluster" };
export const gitHub = { ...SHOP, name: "Faults", connectorId: "git", repoBranch: "main" };
export const registry = { registryServer: "registry.acme.test", registryAccount: "chaos", isPrivate: false };
export const toleration = {
  key: "pool",
  operator: "Equal",
  value: "chaos",
  effect: "NoExecute",
  tolerationSeconds: 60,
};

/** A request to acme/shop and its hub `library` that no program makes. */
export async function byHand({ sandbox }: { sandbox: { url: string } }, method: string, route: string, body?: object) {
  const query = "accountIdentifier=sandbox&organizationIdentifier=acme&projectIdentifier=shop&hubIdentity=library";
  const reply = await fetch(`${sandbox.url}/gateway/chaos/manager/api${route}?${query}`, {
    method,
    headers: { "x-api-key": "sandbox-token" },
    body: JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}
