// A condition's `unverifiedProbe` is set in Harness, and no input stands for it. An update replaces the whole condition,
// so one that left it out would let unverified probes run. Only the `/v3` routes have a field for it.
import type { Entity } from "../../../../clients/harness";
import type { Located } from "../../shared/contents";
import { storeOf, type Door } from "./family";

interface Update extends Pick<Located, "client" | "id"> {
  inputs: Located["state"];
  live: Entity;
  merged: Entity;
}

interface Spec {
  unverifiedProbe?: string;
  applicationSpec?: { workloads?: Entity[] };
}

const workloadsOf = ({ k8sSpec }: Entity): Entity[] => (k8sSpec as Spec | undefined)?.applicationSpec?.workloads ?? [];

/** GraphQL shows a namespace's labels as text. Each is put back as the map that `/v3` shows in the same place. */
function withLabelMaps({ merged, live }: Update, stored: Entity): Entity {
  const maps = new Map(
    workloadsOf(live).map((one, at) => [one.namespaceLabels, workloadsOf(stored)[at]?.namespaceLabels]),
  );
  const condition = structuredClone(merged);
  for (const workload of workloadsOf(condition)) {
    workload.namespaceLabels = workload.namespaceLabels ? maps.get(workload.namespaceLabels) : undefined;
  }
  return condition;
}

export async function updateKeepingProbeSetting(door: Door, update: Update): Promise<unknown> {
  const { client, id, inputs, live, merged } = update;
  const v3 = storeOf({ ...door, api: "v3" }, client, inputs);
  const stored = door.api === "v3" ? live : ((await v3.find(id)) ?? {});
  const settings = ["k8sSpec", "machineSpec"].flatMap((key) => {
    const unverifiedProbe = (stored[key] as Spec | undefined)?.unverifiedProbe;
    return unverifiedProbe ? { key, unverifiedProbe } : [];
  });
  if (settings.length === 0) return storeOf(door, client, inputs).update(id, merged);
  const condition = door.api === "v3" ? { ...merged } : withLabelMaps(update, stored);
  for (const { key, unverifiedProbe } of settings) condition[key] = { ...(condition[key] as Spec), unverifiedProbe };
  return v3.update(id, condition);
}
