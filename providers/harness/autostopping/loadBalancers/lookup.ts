import { LoadBalancers } from "../../../../clients/harness/cost";
import { mapValues, objectLookup, omit, pick, string, withoutRules } from "../../../core";
import type { Field, Fields, LookupDefinition, ResourceDefinition } from "../../../core";
import { theOnly } from "../../shared/cost";
import { harness } from "../../vendor";
import { isOfSort, type Sort } from "./family";

const address = {
  /** The identifier of the cost connector to its cloud account. */
  cloudConnectorId: string({ required: true }),
  /** Its name. */
  name: string({ required: true }),
};

const idOutput = {
  /** Its id. */
  id: string(),
};

/** The bridged package's functions require these, though they say nothing of the object. */
const UNREAD = ["apiKey", "deleteCloudResourcesOnDestroy"] as const;

type Lookup<I, O> = LookupDefinition<Omit<I, keyof typeof address> & typeof address, I & O & typeof idOutput>;

/** The function that finds a load balancer by its name. It takes the resource's inputs, which the object must match. */
export function balancerLookup<I extends Fields, O extends Fields>(
  { declaration, inputs, outputs }: ResourceDefinition<I, O>,
  sort: Sort,
): Lookup<I, O> {
  const unread = mapValues<Field, Field>(pick<Fields, string>(inputs, ...UNREAD), (field) => ({
    ...withoutRules(field),
    deprecated: "Harness does not show it, so it selects nothing.",
  }));
  const shown = omit<Fields, string>(inputs, ...UNREAD);
  const lookup: LookupDefinition<object, object> = objectLookup(harness, {
    name: declaration.type.replace(/\w+$/, "get$&"),
    address: { ...unread, ...address },
    outputs: { ...shown, ...outputs, ...idOutput } as Fields,
    expectable: Object.keys(shown),
    async find(client, { cloudConnectorId, name }) {
      const balancers = new LoadBalancers(client);
      const matches = (await balancers.list(cloudConnectorId)).filter(
        (one) => isOfSort(one, sort) && one.name === name,
      );
      const match = theOnly(matches, "Read one by its id, with the resource's `get`.");
      return match && balancers.find(String(match.id));
    },
  });
  return lookup as Lookup<I, O>;
}
