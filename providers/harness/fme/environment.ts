import { Environments, environmentContents, revokeKey, workspaceOf } from "../../../clients/harness/fme";
import { isFailure } from "../../../clients/http";
import { STABLE, boolean, list, object, string, type Values } from "../../core";
import { projectScope } from "../shared/fields";
import { ENVIRONMENT, fittingName } from "./fields";
import { inItsWorkspace, workspaceObject } from "./workspaceObject";

const principal = {
  /** The id of the user, the group or the service account. */
  id: string({ required: true, minLength: 1 }),
  /** `user`, `group`, or `api_key` for a service account. */
  type: string({ required: true, minLength: 1 }),
  /** The name to display. FME may put its own in its place. */
  name: string(),
};

const NO_RULES = {
  allowKills: false,
  areApprovalsRequired: false,
  areApproversRestricted: false,
  approvers: [],
  approvalSkippableBy: [],
};

type Rules = Partial<Record<keyof typeof NO_RULES, unknown>>;

/**
 * The parts that an update writes. No read shows the rules, so one that people set in the web app is lifted only if the
 * program sets it, or did. The two that let a change past an approval are closed unless it sets them.
 */
function partsToWrite(...declared: (Rules | undefined)[]): (keyof Rules)[] {
  const isSet = (part: keyof Rules): boolean => declared.some((rules) => rules?.[part] !== undefined);
  return [
    "allowKills",
    "approvalSkippableBy",
    ...(["areApprovalsRequired", "areApproversRestricted"] as const).filter(isSet),
    ...(isSet("approvers") || isSet("areApproversRestricted") ? (["approvers"] as const) : []),
  ];
}

/** A stage such as staging or production, with its own SDK keys and its own targeting for each flag. */
export const fmeEnvironment = workspaceObject({
  type: ENVIRONMENT,
  objects: (workspace) => new Environments(workspace),
  inputs: {
    ...projectScope,
    /** The name that FME displays, of at most 20 characters. */
    name: string({ minLength: 1, autoName: fittingName(20) }),
    /** Whether it serves real users. */
    production: boolean({ default: false }),
    /** Who must approve a change to its flags and segments. No read shows this, so drift in it is not seen. */
    changePermissions: object(
      {
        /** Whether a flag may be killed without an approval. */
        allowKills: boolean(),
        /** Whether a change needs an approval. */
        areApprovalsRequired: boolean(),
        /** Whether only `approvers` may approve. */
        areApproversRestricted: boolean(),
        /** Who may approve. */
        approvers: list(object(principal)),
        /** Who may make a change without an approval. */
        approvalSkippableBies: list(object(principal, { typeName: "ApprovalSkippableBy" }), {
          wire: "approvalSkippableBy",
        }),
      },
      { writeOnly: true, typeName: "ChangePermissions", encode: (rules) => ({ ...NO_RULES, ...(rules as Values) }) },
    ),
  },
  outputs: {
    /** The resource's id. */
    environmentId: string({ readFrom: "id", ...STABLE }),
    /** The ids of the SDK keys that FME made with it, which its delete revokes. An id can be the key itself. An import has none. */
    bootstrapApiTokenIds: list(string(), {
      secret: true,
      shownOnce: true,
      readFrom: "apiTokens",
      decode: (tokens) => (tokens as { id?: string }[]).flatMap(({ id }) => id || []).sort(),
      ...STABLE,
    }),
  },
  holds: "its SDK keys, and the history of its flags",
  contents: inItsWorkspace(environmentContents),

  override: (family) => ({
    async update({ client, id, inputs, prior, body, changed }) {
      // The block also says who may edit, which no input does. So its parts are replaced, and not the whole.
      const parts = changed("changePermissions") ? partsToWrite(prior.changePermissions, inputs.changePermissions) : [];
      const rules = { ...NO_RULES, ...(body.changePermissions as Values) };
      await new Environments(await workspaceOf(client, inputs)).patch(id, {
        "/name": inputs.name,
        "/production": inputs.production,
        ...Object.fromEntries(parts.map((part) => [`/changePermissions/${part}`, rules[part]])),
      });
    },
    // https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/split/environments.go
    async delete(context) {
      for (const key of context.state.bootstrapApiTokenIds ?? []) await revokeKey(context.client.fme, key);
      await family.delete(context).catch((error: Error) => {
        if (!isFailure(error, "rejected", "duplicate")) throw error;
        throw new Error(`${error.message} FME keeps an environment that has SDK keys: revoke them in its web app.`);
      });
    },
  }),
});
