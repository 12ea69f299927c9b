// How the agents of a scope, and what they hold, are listed for an import.
import type { Entity, Scope } from "../../../clients/harness";
import { inModule, isSameScope, listAgents, scopeIn, type Item } from "../../../clients/harness/contents";
import { childrenInScope, listGnupgKeys, listMappings, type ListedKind } from "../../../clients/harness/gitops";
import { ignoreErrors } from "../../../clients/http";
import type { ListItem, Where } from "../shared/listing";
import { scopePrefix } from "../shared/targets";
import { applicationSetName, HOST_CLUSTER } from "./agentContents";

interface Agent {
  home: Scope;
  identifier: string;
  /** With the prefix of its scope. */
  agentId: string;
}

export const agentsIn = ({ client, scope, once }: Where, home: Scope = scope): Promise<readonly Item[]> =>
  once("agents", () => inModule(client, "CD", () => listAgents(client, home)), home);

/** The agents that can serve a scope, the nearest first. A key for one scope may not list those around it. */
async function agentsInReach(where: Where): Promise<Agent[]> {
  const { orgId, projectId } = where.scope;
  const around: Scope[] = [...(projectId ? [{ orgId }] : []), ...(orgId ? [{}] : [])];
  const lists = [where.scope, ...around].map(async (home) => {
    const listing = agentsIn(where, home);
    const agents = (await (home === where.scope ? listing : ignoreErrors("forbidden", listing))) ?? [];
    return agents.map(({ identifier }) => ({ home, identifier, agentId: scopePrefix(home) + identifier }));
  });
  return (await Promise.all(lists)).flat();
}

/** A reply may leave out an agent's prefix, without which a read would look for it in the wrong scope. */
async function withPrefix(where: Where, shown: string): Promise<string> {
  if (shown.includes(".")) return shown;
  return (await agentsInReach(where)).find(({ identifier }) => identifier === shown)?.agentId ?? shown;
}

export async function agentChildrenIn(where: Where, kind: ListedKind | "gpgkeys"): Promise<ListItem[]> {
  const { client, scope } = where;
  const agentIds = async (): Promise<string[]> => (await agentsInReach(where)).map(({ agentId }) => agentId);
  const children = await inModule(client, "CD", () =>
    kind === "gpgkeys" ? listGnupgKeys(client, scope) : childrenInScope(client, kind, scope, agentIds),
  );
  return Promise.all(
    children
      .filter((child) => isSameScope(scopeIn(child), scope))
      .map(async ({ identifier, name, agentIdentifier, appset }) => ({
        label: appset ? applicationSetName({ appset, identifier }) : undefined,
        identifier: String(kind === "applications" ? name : identifier),
        harnessManaged: kind === "clusters" && identifier === HOST_CLUSTER,
        at: { agentId: await withPrefix(where, String(agentIdentifier)) },
      })),
  );
}

/** An agent's list has its mappings to every project, so it is fetched once for all of them. */
export async function mappingsIn(where: Where): Promise<ListItem[]> {
  const lists = (await agentsInReach(where)).map(async ({ home, agentId }) => {
    const fetch = (): Promise<Entity[]> => listMappings(where.client, { ...home, agentId });
    return (await where.once(`mappings of ${agentId}`, fetch, home))
      .filter((mapping) => isSameScope(scopeIn(mapping), where.scope))
      .map(({ identifier, argoProjectName }) => ({ identifier: String(identifier), at: { agentId, argoProjectName } }));
  });
  return (await Promise.all(lists)).flat();
}
