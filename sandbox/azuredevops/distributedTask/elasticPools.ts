import { z } from "zod";
import type { Area } from "../kit/area";
import type { Call } from "../kit/call";
import { ApiError, invalid } from "../kit/errors";
import { rowsWhere, type Organization } from "../kit/organization";
import { referencedProject } from "../kit/projects";
import { list } from "../kit/replies";
import { enumeration, falseByDefault, flag, guid, model, nonBlank, parse, withDefault } from "../kit/schema";
import { setGrant } from "../pipelines/grants";
import { endpoints } from "../serviceEndpoint/endpoints";
import { addPool, pools, presentPool, presentQueue, queues, type Pool, type ScaleSet } from "./agents";
import { poolName } from "./pools";

const count = withDefault(z.int().min(0), 0);
const settings = model({
  azureId: nonBlank,
  serviceEndpointId: guid,
  serviceEndpointScope: guid,
  desiredIdle: count,
  maxCapacity: count,
  maxSavedNodeCount: count,
  timeToLiveMinutes: count,
  agentInteractiveUI: falseByDefault,
  recycleAfterEachUse: falseByDefault,
  orchestrationType: withDefault(enumeration({ uniform: 0, flexible: 1 }), "uniform"),
  osType: withDefault(enumeration({ windows: 0, linux: 1 }), "windows"),
});

/** The vendor also asks Azure for the scale set. The sandbox takes any. */
function checked(org: Organization, sent: object): ScaleSet {
  const scaleSet = parse(settings, sent, "body");
  if (scaleSet.desiredIdle > scaleSet.maxCapacity) throw invalid("body.desiredIdle", "is more than maxCapacity");
  if (!endpoints.findIn(org, scaleSet.serviceEndpointScope, scaleSet.serviceEndpointId)) {
    throw invalid("body.serviceEndpointId", "names no service endpoint of the project in serviceEndpointScope");
  }
  return scaleSet;
}

function present({ id, scaleSet }: Pool): object {
  return { poolId: id, ...scaleSet, state: "online", desiredSize: scaleSet?.desiredIdle, sizingAttempts: 0 };
}

function elasticPoolOf(call: Call): Pool {
  const id = call.param("poolId");
  const pool = pools(call.org).get(id);
  if (!pool?.scaleSet) throw new ApiError(404, "ElasticPoolDoesNotExistException", `Pool ${id} is no elastic pool.`);
  return pool;
}

function create(call: Call): object {
  const { org } = call;
  const query = call.query({
    poolName,
    projectId: guid.optional(),
    authorizeAllPipelines: flag,
    autoProvisionProjectPools: flag,
  });
  const scaleSet = checked(org, call.body(settings));
  const projectId = query.projectId && referencedProject(org, query.projectId).id;
  const name = query.poolName;
  if (projectId) queues.requireFreeName(org, projectId, name);
  const pool = addPool(org, { name, autoProvision: query.autoProvisionProjectPools, scaleSet });
  const result = { elasticPool: present(pool), agentPool: presentPool(pool) };
  if (!projectId) return result;
  const queue = queues.add(org, { projectId, name, poolId: pool.id });
  setGrant(org, { projectId, type: "queue", id: String(queue.id) }, query.authorizeAllPipelines);
  return { ...result, agentQueue: presentQueue(org, queue) };
}

function update(call: Call): object {
  const pool = elasticPoolOf(call);
  const sent = Object.entries(call.body(z.record(z.string(), z.unknown()))).filter(([, value]) => value !== null);
  pool.scaleSet = checked(call.org, { ...pool.scaleSet, ...Object.fromEntries(sent) });
  return present(pool);
}

export const elasticPoolsArea: Area = {
  name: "distributedtask",
  locations: [
    {
      id: "dd3c938f-835b-4971-b99a-db75a47aad43",
      resourceName: "elasticpools",
      routeTemplate: "_apis/distributedtask/elasticpools/{poolId}",
      collection: {
        GET: ({ org }) => list(rowsWhere(pools(org), (pool) => !!pool.scaleSet).map(present)),
        POST: create,
      },
      item: { GET: (call) => present(elasticPoolOf(call)), PATCH: update },
    },
  ],
};
