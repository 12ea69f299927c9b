import { createHash } from "node:crypto";
import type { Entity } from "../../../clients/harness";
import {
  Environments,
  createKey,
  describeKey,
  findWorkspace,
  revokeKey,
  workspaceOf,
} from "../../../clients/harness/fme";
import { STABLE, string } from "../../core";
import { projectScope } from "../shared/fields";
import { harness } from "../vendor";
import { environmentField, fittingName } from "./fields";

const LONG_IMPORT_ID = "{orgId}/{projectId}/{environmentId}/{apiKeyType}/{name}/{id}";

/** Pulumi stores ids in plain text. So where FME gives a key no id, its hash stands for one. */
const HASHED = "sha256-";
const hashOf = (key: string): string => HASHED + createHash("sha256").update(key).digest("hex");

/** A key with which an SDK reads one environment's flags. FME has no read for it, so a refresh misses that it was revoked. */
export const fmeApiKey = harness.resource({
  type: "fme.ApiKey",
  inputs: {
    ...projectScope,
    ...environmentField,
    /** The name that FME displays. */
    name: string({ minLength: 1, autoName: fittingName(100) }),
    /** Which SDKs it is for. */
    apiKeyType: string({ required: true, oneOf: ["server_side", "client_side"] }),
  },
  outputs: {
    /** The key. FME shows it once, so an imported key has none. */
    apiKey: string({ secret: true, shownOnce: true, readFrom: "key", ...STABLE }),
    /** The resource's id: FME's id for the key or, where it gives none, a hash of the key. */
    keyId: string(STABLE),
  },
  // No read tells a revoked key from a live one.
  isSetting: true,
  holds: "its key, which SDKs may be using",
  importId: [LONG_IMPORT_ID, "{orgId}/{projectId}/{id}"],
  listing: { impossible: "FME has no list of SDK keys." },

  async read({ client, id, state }): Promise<Entity | undefined> {
    const workspace = await findWorkspace(client, state);
    if (!workspace) return undefined;
    const key = state.environmentId ? state : await describeKey(client.fme, id);
    if (!key) throw new Error(`FME does not describe this key. Give its id as ${LONG_IMPORT_ID.replace(/[{}]/g, "")}.`);
    const { name, apiKeyType, environmentId } = key;
    return (await new Environments(workspace).find(environmentId)) && { name, apiKeyType, environmentId, keyId: id };
  },
  async create({ client, inputs }) {
    const workspace = await workspaceOf(client, inputs);
    await new Environments(workspace).expect(inputs.environmentId);
    const { id, key } = await createKey(workspace, inputs);
    return { id: id && id !== key ? id : hashOf(key), reply: { key } };
  },
  async delete({ client, id, state }) {
    const idOrKey = id.startsWith(HASHED) ? state.apiKey : id;
    if (!idOrKey)
      throw new Error(
        "FME revokes this key by its value, which state lacks. Revoke it in the web app, and run `pulumi state delete`.",
      );
    // FME also answers "not found" to a credential that may not see the key, which a look at the workspace rules out.
    if (await findWorkspace(client, state)) await revokeKey(client.fme, idOrKey);
  },
});
