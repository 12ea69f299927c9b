// What the objects of the two registries share.
import type { HarnessClient } from "../../../../clients/harness";
import { inModule } from "../../../../clients/harness/contents";
import type { Registered } from "../../../../clients/harness/registry";
import { ACCOUNT, STABLE, integer, mapValues, string, withoutRules } from "../../../core";
import type { Field, Fields, Listing } from "../../../core";
import { setByHarness } from "../../shared/setByHarness";

export const MODULE = "platform.InfraModule";
export const PROVIDER = "platform.InfraProvider";
export const SIGNING_KEY = "platform.InfraProviderSigningKey";

export const idField = {
  /** The id that Harness gave it. */
  id: string(),
};

export const byId = {
  /** The id that Harness gave it. */
  id: string({ required: true, minLength: 1 }),
};

export const stamps = {
  /** The id of its account. */
  account: string(STABLE),
  /** When it was made. */
  created: integer(STABLE),
  /** When it last changed. */
  updated: integer({ changesWith: "any" }),
};

/** `label` is the key of what a person calls an item. */
export const inAccount = (
  list: (client: HarnessClient) => Promise<Registered[]>,
  label: string,
): Listing<HarnessClient> => ({
  within: [ACCOUNT],
  run: async ({ client }) =>
    (await inModule(client, "IACM", () => list(client))).map((one) => ({ id: one.id, name: String(one[label]) })),
});

/** Outputs that the bridged package also takes as inputs. */
export const madeByHarness = <F extends Fields>(fields: F): F =>
  mapValues<Field, Field>(fields, (field) => ({ ...field, ...setByHarness })) as F;

/** Another resource's inputs, or a list's, as outputs. */
export const asOutputs = <F extends Fields>(fields: F): F =>
  mapValues<Field, Field>(fields, (field) => ({ ...withoutRules(field), changesWith: "any" })) as F;
