import { path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { hasUnknown, getOwn, type ChangeContext, type Judgement, type UpdateContext } from "../../core";
import { judgeDatabases, updateInline } from "./inline";
import type { Instance } from "./instanceFields";
import { instanceReady } from "./instanceState";

type Change = UpdateContext<Region, Instance, Document>;

/** A version's name may be anything, but is by custom the engine's release, such as `5.7.29`. */
export const isRelease = (version: unknown): version is string => /^\d+(\.\d+)+$/.test(String(version));

/**
 * Trove starts any other version on the old files, without a check that it can read them, and has no way back.
 * https://docs.openstack.org/trove/latest/user/upgrade-datastore.html
 */
function isLaterPatch(from: unknown, to: unknown): boolean {
  if (!isRelease(from) || !isRelease(to)) return false;
  const [older, newer] = [from.split("."), to.split(".")];
  return Number(newer.pop()) > Number(older.pop()) && newer.join() === older.join();
}

export async function judgeInstance(change: ChangeContext<Region, Instance, Partial<Instance>>): Promise<Judgement> {
  const { state, inputs, changed } = change;
  const { datastore, size } = inputs;
  const upgrades =
    !hasUnknown(datastore) &&
    datastore.type === state.datastore?.type &&
    isLaterPatch(state.datastore.version, datastore.version);
  const databases = changed.includes("databases") ? judgeDatabases(state.databases, inputs.databases) : {};
  const isPossible = {
    flavorId: true,
    users: true,
    size: !(size < Number(state.size)),
    datastore: upgrades,
    databases: !databases.replaces,
  };
  const inPlace = Object.entries(isPossible).flatMap(([field, possible]) => (possible ? [field] : []));
  return { inPlace, erases: databases.erases };
}

export async function updateInstance(change: Change): Promise<void> {
  const { client, id, inputs, changed } = change;
  const { name, size, flavorId, datastore } = inputs;
  // Older releases take a PUT that names no configuration for the order to detach it.
  // https://github.com/openstack/trove/blob/train-eol/trove/instance/service.py#L457
  const edit = (instance: Document): Promise<unknown> =>
    client.service("database").patch(path`/instances/${id}`, { instance });
  const resize = (to: Document): Promise<unknown> =>
    client.service("database").post(path`/instances/${id}/action`, { resize: to });

  if (changed("name")) await edit({ name });
  if (changed("size")) {
    await bring(change, "size", "volume", "size", size, (now) => {
      if (size < Number(now)) throw new Error(`size cannot go from ${now} down to ${size}: a volume only grows.`);
      return resize({ volume: { size } });
    });
  }
  if (changed("flavorId") && flavorId) {
    await bring(change, "flavorId", "flavor", "id", flavorId.split("/").at(-1), () => resize({ flavorRef: flavorId }));
  }
  if (changed("datastore")) {
    await bring(change, "datastore", "datastore", "version", datastore.version, (now) => {
      if (isLaterPatch(now, datastore.version)) return edit({ datastore_version: datastore.version });
      throw new Error(`datastore cannot go from the version ${now} to ${datastore.version} in place.`);
    });
  }
  if (changed("configurationId")) await swapConfiguration(change);
  if (changed("databases", "users")) await updateInline(change);
}

/** Sends a slow change, unless an interrupted run already did. One that fails leaves the instance running as it was. */
async function bring(
  { client, id }: Change,
  field: keyof Instance,
  block: string,
  key: string,
  wanted: unknown,
  send: (now: string) => Promise<unknown>,
): Promise<void> {
  const shown = async (): Promise<string> => String(getOwn((await instanceReady(client, id))[block], key));
  const now = await shown();
  if (now === String(wanted)) return;
  await send(now);
  if ((await shown()) !== String(wanted)) throw new Error(`Trove took the change of ${field}, and gave it up.`);
}

async function swapConfiguration({ client, id, inputs, live }: Change): Promise<void> {
  const attached = getOwn(live.configuration, "id");
  if (attached === inputs.configurationId) return;
  // An instance takes one group, and refuses another while it has it.
  // https://github.com/openstack/trove/blob/4cdc0cdadc/trove/instance/models.py#L1798
  if (attached) await setConfiguration(client, id, null);
  if (inputs.configurationId) await setConfiguration(client, id, inputs.configurationId);
}

async function setConfiguration(client: Region, id: string, configuration: string | null): Promise<void> {
  await instanceReady(client, id);
  // Trove refuses a second attach or detach, so after a lost reply the core must read before it tries again.
  const request = { body: { instance: { configuration } }, idempotent: false };
  await client.service("database").send({ method: "PUT", path: path`/instances/${id}`, ...request });
  await instanceReady(client, id);
}
