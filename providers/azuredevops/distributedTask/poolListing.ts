// Which pools and queues people made, and which the service did.
import { unlessUnsupported, type AzureDevOps } from "../../../clients/azuredevops";
import { ACCOUNT, type Listed, type Listing } from "../../core";
import { sameName } from "../names";
import { listInProject, type ListedProject } from "../pipelines/listInProject";
import { ELASTIC_POOLS, POOLS, queuesIn, type Pool, type Queue } from "./agents";

type Walk = Pick<ListedProject, "client" | "once">;

/** The deployment pool that Azure DevOps makes for an environment's virtual machines. The form of its name is unconfirmed. */
const OF_AN_ENVIRONMENT = /^environment-\d+-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Every organization starts with these: https://learn.microsoft.com/azure/devops/pipelines/agents/pools-queues */
export const isDefaultPool = (pool: Queue["pool"]): boolean => !!pool?.isHosted || sameName(pool?.name, "Default");

/** Unconfirmed: the list has deployment pools only when it is asked for those. */
const poolsOf = ({ client, once }: Walk, poolType: "automation" | "deployment"): Promise<Pool[]> =>
  once(`${poolType} pools`, () => client.distributedTask.list<Pool>(POOLS, { poolType }));

const elasticPoolIds = ({ client, once }: Walk): Promise<Set<number>> =>
  once("elastic pools", async () => {
    const pools = await unlessUnsupported(client.distributedTask.list<{ poolId: number }>(ELASTIC_POOLS));
    return new Set(pools?.map(({ poolId }) => poolId));
  });

function asListed(pool: Pool): Listed {
  const [id, { name }] = [String(pool.id), pool];
  if (isDefaultPool(pool) || OF_AN_ENVIRONMENT.test(name)) return { id, builtIn: true };
  if (!pool.agentCloudId) return { id };
  return { id, name, unsupported: "Its agents come from an agent cloud, which no resource can express." };
}

export const plainPools: Listing<AzureDevOps> = {
  within: [ACCOUNT],
  async run(walk) {
    const pools = [...(await poolsOf(walk, "automation")), ...(await poolsOf(walk, "deployment"))];
    const elastic = await elasticPoolIds(walk);
    return pools.filter(({ id }) => !elastic.has(id)).map(asListed);
  },
};

export const elasticPools: Listing<AzureDevOps> = {
  within: [ACCOUNT],
  run: async (walk) => [...(await elasticPoolIds(walk))].map((id) => ({ id: String(id) })),
};

export const queuesOfProject = ({ client, projectId, once }: ListedProject): Promise<Queue[]> =>
  once(`queues of ${projectId}`, () => client.distributedTask.list<Queue>(queuesIn(projectId)));

/** Azure DevOps makes the queues of a pool with `autoProvision` itself. */
export const queues = listInProject(async (project) => {
  const provided = await project.once("pools that provide queues", async () => {
    const pools = await poolsOf(project, "automation");
    return new Set<unknown>(pools.flatMap(({ id, autoProvision }) => (autoProvision ? id : [])));
  });
  return (await queuesOfProject(project)).map(({ id, name, pool }) => ({
    id: String(id),
    name,
    builtIn: isDefaultPool(pool) || provided.has(pool?.id),
  }));
});
