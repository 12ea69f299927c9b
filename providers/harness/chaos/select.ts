// How the module's lists serve the importer and the functions.
import { ChaosApi } from "../../../clients/harness/chaos";
import type { Entity, HarnessClient } from "../../../clients/harness";
import { inModule } from "../../../clients/harness/contents";
import type { Listing } from "../../core";
import { listedIn, type ListItem, type Where } from "../shared/listing";

/** The id of the one item that has this name. */
export function idByName(items: readonly Entity[], name: string | undefined, idKey: string): string | undefined {
  const ids = new Set(items.filter((item) => item.name === name).map((item) => String(item[idKey])));
  if (ids.size > 1) throw new Error(`${[...ids].sort().join(" and ")} have that name.`);
  return [...ids][0];
}

export const listedInChaos = (
  within: readonly string[],
  list: (api: ChaosApi, where: Where) => Promise<readonly ListItem[]>,
): Listing<HarnessClient> =>
  listedIn(within, (where) =>
    inModule(where.client, "CHAOS", () => list(new ChaosApi(where.client, where.scope), where)),
  );
