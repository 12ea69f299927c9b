import type { Entity, HarnessClient } from "../../../clients/harness";
import { ifViewable } from "../../../clients/harness/contents";
import { childrenIn, type AgentAddress, type ListedKind } from "../../../clients/harness/gitops";
import { getOwn } from "../../core";
import { applicationSetName } from "./agentContents";
import { agentOf, sameAgent } from "./child";

/** What a message calls each kind, and where an item of its list names its Argo CD project. */
const KINDS: [kind: ListedKind, noun: string, project: string][] = [
  ["applications", "application", "app.spec.project"],
  ["applicationsets", "application set", "appset.spec.template.spec.project"],
  ["clusters", "cluster", "cluster.project"],
  ["repositories", "repository", "repository.project"],
];

/** What Harness removes with a mapping, in words. */
export async function mappingContents(
  client: HarnessClient,
  { orgId, projectId, agentId = "", argoProjectName }: Partial<AgentAddress> & { argoProjectName?: string },
): Promise<string[]> {
  const address = { orgId, projectId, agentId };
  // An agent of a wider scope reaches a project only through a mapping, so what names no project may be this one's.
  const unnamed = agentOf(address).projectId ? undefined : argoProjectName;
  const lists = KINDS.map(async ([kind, noun, project]) => {
    const isMapped = (one: Entity): boolean =>
      sameAgent(address, { ...address, agentId: String(one.agentIdentifier) }) &&
      (project.split(".").reduce<unknown>(getOwn, one) || unnamed) === argoProjectName;
    const nameOf = (one: Entity): unknown => (one.appset ? applicationSetName(one) : (one.identifier ?? one.name));
    const list = (): Promise<Entity[]> => childrenIn(client, kind, address);
    const listed = await (kind === "applicationsets" ? ifViewable("application sets", list) : list());
    return listed.filter(isMapped).map((one) => `${noun} "${String(nameOf(one))}"`);
  });
  return (await Promise.all(lists)).flat();
}
