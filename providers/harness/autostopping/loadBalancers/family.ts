import type { Entity, HarnessClient } from "../../../../clients/harness";
import { inModule } from "../../../../clients/harness/contents";
import { LoadBalancers } from "../../../../clients/harness/cost";
import { ignoreErrors } from "../../../../clients/http";
import { poll } from "../../../../operation";
import { extend, getOwn, omit } from "../../../core";
import type { Fields, Hooks, Member, ResourceDefinition, Values } from "../../../core";
import { COST_CONNECTORS } from "../../shared/cost";
import { harness } from "../../vendor";
import type { balancerFields } from "./fields";

/** What tells the five types apart on the wire. */
export interface Sort {
  cloud: keyof typeof COST_CONNECTORS;
  kind: "alb" | "app_gateway" | "autostopping_proxy";
}

/** An ALB is made with no kind. */
export const isOfSort = ({ type, kind }: Entity, sort: Sort): boolean =>
  type === sort.cloud && (kind || "alb") === sort.kind;

const hasFailed = (live: Entity): boolean => live.status === "errored";

async function untilProvisioned(client: HarnessClient, id: string): Promise<void> {
  await poll("Harness to provision it", async () => {
    const live = await new LoadBalancers(client).find(id);
    if (!live || !hasFailed(live)) return live?.status === "created";
    throw new Error(
      `Harness could not provision it: ${String(getOwn(live.metadata, "error") ?? "it gives no reason")}`,
    );
  });
}

/** The new object would stand for the same load balancer in the cloud, which the old one's delete then takes. */
function deletesItsSuccessor(olds: Values, news: Values): string | undefined {
  const shared = ["albArn", "appGatewayId"].find((name) => news[name] && news[name] === olds[name]);
  if (!shared || !olds.deleteCloudResourcesOnDestroy) return undefined;
  return `its delete would take the load balancer that ${shared} names. First set deleteCloudResourcesOnDestroy to false.`;
}

/** A load balancer or a proxy, through which AutoStopping sees traffic. Its id is the one that Harness gives it. */
export function loadBalancer<I extends Fields & typeof balancerFields, O extends Fields>({
  sort,
  ...member
}: Member<HarnessClient, I, O, Entity> & { sort: Sort }): ResourceDefinition<I, O> {
  const family: Hooks<HarnessClient, typeof balancerFields, Fields, Entity> = {
    lookalikes: ["name", "cloudConnectorId"],
    importId: "{id}",
    listing: {
      within: [COST_CONNECTORS[sort.cloud]],
      async run({ client, parent, once }) {
        if (!parent || parent.state.orgId) return [];
        const list = (): Promise<Entity[]> => new LoadBalancers(client).list(parent.id);
        const all = await once(`load balancers of ${parent.id}`, () => inModule(client, "CE", list));
        return all.filter((one) => isOfSort(one, sort)).map(({ id }) => ({ id: String(id) }));
      },
    },
    deriveInputs: (derived) => ({ ...derived, deleteCloudResourcesOnDestroy: false }),

    async read({ client, id }) {
      const found = await new LoadBalancers(client).find(id);
      if (found && !isOfSort(found, sort)) {
        throw new Error(`${id} is a load balancer of another type: ${String(found.type)} ${String(found.kind)}.`);
      }
      // If a reply has the key it may be masked, so it is never sent back.
      return found && { ...found, metadata: omit((found.metadata ?? {}) as Entity, "api-key") };
    },
    async find({ client, inputs }) {
      const all = await new LoadBalancers(client).list(inputs.cloudConnectorId);
      return all.filter((one) => isOfSort(one, sort) && one.name === inputs.name).map(({ id }) => String(id));
    },
    create({ client, body }) {
      const kind = sort.kind === "alb" ? undefined : sort.kind;
      return new LoadBalancers(client).create({ metadata: {}, ...body, type: sort.cloud, kind });
    },
    async complete({ client, id, live, outdated }) {
      // The update that follows may mend what made it fail.
      if (!(outdated && hasFailed(live))) await untilProvisioned(client, id);
    },
    async update({ client, id, merged }) {
      await new LoadBalancers(client).update(id, omit(merged, "status", "editables"));
      await untilProvisioned(client, id);
    },
    delete: ({ client, id, state }) =>
      new LoadBalancers(client).delete(id, state.deleteCloudResourcesOnDestroy === true),

    // The others may stand for a load balancer that was there before, which a replacement could delete.
    isBeyondRepair: sort.kind === "autostopping_proxy" ? hasFailed : undefined,
    holds: "its address, which DNS records and clients point to",
    refuseReplacement: deletesItsSuccessor,
    async contents({ client, id }) {
      const balancers = new LoadBalancers(client);
      const rules = (await balancers.find(id)) && (await ignoreErrors("notFound", balancers.rulesOf(id)));
      return (rules ?? []).map(({ name }) => `the routing of the AutoStopping rule ${JSON.stringify(name)}`);
    },
  };
  return harness.resource(extend<HarnessClient, typeof balancerFields, I, O, Entity>(family, member));
}
