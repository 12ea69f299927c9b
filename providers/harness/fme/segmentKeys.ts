import { Environments, MAX_KEYS, MAX_KEYS_PER_UPLOAD, SegmentKeys } from "../../../clients/harness/fme";
import { findWorkspace, workspaceOf } from "../../../clients/harness/fme";
import { ignoreErrors } from "../../../clients/http";
import { confirmWrite } from "../../../operation";
import { pick, set, string } from "../../core";
import { harness } from "../vendor";
import { addressBy, idIn, inEnvironment } from "./environmentObject";
import { inPath } from "./fields";
import { listedInWorkspace } from "./listing";
import { SEGMENT_ASSOCIATION } from "./segmentAssociations";

/** All the members of a segment in one environment, where it must be active. */
export const fmeSegmentKeys = harness.resource({
  ...addressBy("segmentName"),
  type: "fmeEnvironment.SegmentKeys",
  inputs: {
    ...inEnvironment,
    /** The name of the segment. */
    segmentName: string({ ...inPath, references: { type: SEGMENT_ASSOCIATION, output: "segmentName" } }),
    /** Its members. Any other is removed. */
    keys: set(string({ minLength: 1 }), { required: true, maxItems: MAX_KEYS }),
  },
  isSetting: true,
  holds: false,
  listing: listedInWorkspace(SEGMENT_ASSOCIATION, async ({ http }, { id, state }) => {
    const at = pick(state, "environmentId", "segmentName") as { environmentId: string; segmentName: string };
    return (await new SegmentKeys(http, at).isEmpty()) ? [] : [{ identifier: id, label: at.segmentName, at }];
  }),

  async read({ client, state }): Promise<{ segmentName: string; keys: string[] } | undefined> {
    const workspace = await findWorkspace(client, state);
    const keys = workspace && (await ignoreErrors("notFound", new SegmentKeys(workspace.http, state).list()));
    return keys && { segmentName: state.segmentName, keys };
  },
  // A write would overwrite the keys that are there.
  find: async ({ client, inputs }) =>
    (await new SegmentKeys(client.fme, inputs).isEmpty()) ? undefined : idIn(inputs, "segmentName"),
  async create({ client, inputs }) {
    await new Environments(await workspaceOf(client, inputs)).expect(inputs.environmentId);
    await new SegmentKeys(client.fme, inputs).replace([...new Set(inputs.keys)].slice(0, MAX_KEYS_PER_UPLOAD));
    return idIn(inputs, "segmentName");
  },
  complete: ({ client, inputs, live }) => new SegmentKeys(client.fme, inputs).change(live.keys, inputs.keys),
  update: ({ client, inputs, live }) => new SegmentKeys(client.fme, inputs).change(live.keys, inputs.keys),
  async delete({ client, state, declared }) {
    const { http } = await workspaceOf(client, state);
    const [keys, own] = [new SegmentKeys(http, state), new Set(declared.keys)];
    await keys.remove((await keys.list()).filter((key) => own.has(key)));
    await confirmWrite("the removal of the keys", async () => !(await keys.list()).some((key) => own.has(key)));
  },
});
