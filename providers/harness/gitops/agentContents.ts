import type { Entity, HarnessClient, Scope } from "../../../clients/harness";
import { ifViewable } from "../../../clients/harness/contents";
import { childrenIn, listGnupgKeys, listMappings } from "../../../clients/harness/gitops";
import { canonical, getOwn } from "../../core";
import { scopePrefix } from "../shared/targets";

const NOUNS = {
  applications: "application",
  clusters: "cluster",
  repositories: "repository",
  repocreds: "repository credentials",
} as const;

/** Unconfirmed: an agent registers the cluster that it runs in under this identifier. */
export const HOST_CLUSTER = "incluster";

export const applicationSetName = ({ appset, identifier }: Entity): string =>
  String(["metadata", "name"].reduce(getOwn, appset) ?? identifier);

/** Unconfirmed: a list is of one scope. An agent serves a lower one through a mapping to an Argo CD project. */
async function scopesServed(client: HarnessClient, agentId: string, home: Scope): Promise<Scope[]> {
  const mappings = home.projectId ? [] : await listMappings(client, { ...home, agentId });
  const mapped = mappings.flatMap(({ orgIdentifier: orgId, projectIdentifier: projectId }) => [
    { orgId },
    { orgId, projectId },
  ]) as Scope[];
  return [...new Map([home, ...mapped].map((scope) => [canonical(scope), scope])).values()];
}

/** What is registered with an agent, in words. */
export async function agentContents(client: HarnessClient, id: string, { orgId, projectId }: Scope): Promise<string[]> {
  const prefixed = scopePrefix({ orgId, projectId }) + id;
  const isOfAgent = ({ agentIdentifier }: Entity): boolean => agentIdentifier === prefixed || agentIdentifier === id;
  const found: string[] = [];
  for (const scope of await scopesServed(client, prefixed, { orgId, projectId })) {
    const where = [scope.orgId, scope.projectId].filter(Boolean).join("/") || "the account";
    for (const kind of Object.keys(NOUNS) as (keyof typeof NOUNS)[]) {
      if (kind === "applications" && !scope.projectId) continue;
      const listed = await childrenIn(client, kind, { ...scope, agentId: prefixed });
      const names = listed.filter(isOfAgent).map((one) => one.identifier ?? one.name);
      const others = names.filter((name) => kind !== "clusters" || name !== HOST_CLUSTER);
      found.push(...others.map((name) => `${NOUNS[kind]} "${String(name)}" in ${where}`));
    }
    const keys = await ifViewable("GnuPG keys", () => listGnupgKeys(client, scope));
    const sets = scope.projectId
      ? await ifViewable("application sets", () =>
          childrenIn(client, "applicationsets", { ...scope, agentId: prefixed }),
        )
      : [];
    found.push(
      ...keys.filter(isOfAgent).map(({ identifier }) => `GnuPG key "${String(identifier)}" in ${where}`),
      ...sets.filter(isOfAgent).map((set) => `application set "${applicationSetName(set)}" in ${where}`),
    );
  }
  return found;
}
