import { precaution } from "../../../operation";
import { STABLE, hasUnknown, string, type ValuesOf } from "../../core";
import { block } from "../shared/block";
import { inEveryScope } from "../shared/listing";
import { lookupOf } from "../shared/lookup";
import { agentChild, readChild, without, type ChildOptions } from "./child";
import { childAddress, upsertField, withoutAccount } from "./fields";
import { gitCredentials, MASKED, oneNameEach, CREDENTIALS_OF } from "./gitCredentials";
import { erasing, undeclared, markingOnly } from "./hiddenCredentials";
import { agentChildrenIn } from "./listing";

const inputs = {
  ...childAddress,
  ...upsertField,
  /** The credentials, as Argo CD has them. */
  creds: block(
    {
      ...gitCredentials,
      /** They serve every repository whose URL starts with this. */
      url: string({ replaceOnChange: true }),
      /** `git` or `helm`. */
      type: string({ serverDefault: true }),
    },
    { item: oneNameEach, ...STABLE },
  ),
};

/** Credentials have no `connectionType`, so it is told from what a read shows. */
const connectionTypeOf = ({ url = "", username }: { url?: string; username?: string }): string =>
  username ? "HTTPS" : /^(ssh:\/\/|[\w.-]+@)/.test(url) ? "SSH" : "GITHUB";

const options: ChildOptions<ValuesOf<typeof inputs>> = {
  kind: "repocreds",
  holder: "repoCreds",
  idOf: ({ identifier }) => identifier,
  argoKey: ({ creds }) => creds?.[0]?.url,
  upserts: ({ upsert }) => upsert,
  deleteQuery: ({ creds }) => ({ "query.url": creds?.[0]?.url, "query.repoCredsType": creds?.[0]?.type || undefined }),
};

/** Credentials for all of an agent's repositories under one URL. */
export const gitOpsRepoCred = agentChild(options, {
  type: "platform.GitOpsRepoCred",
  inputs,
  validate: ({ creds }) => !creds?.[0]?.url && { path: "creds[0].url", reason: "is required" },
  listing: inEveryScope((where) => agentChildrenIn(where, "repocreds")),
  deriveInputs: (derived) => ({
    ...withoutAccount(derived),
    creds: derived.creds?.map((one) => markingOnly(one, CREDENTIALS_OF[connectionTypeOf(one)] ?? [])),
  }),

  afterRead: (found) => ({ ...found, creds: without(found.repoCreds, ...MASKED) }),
  override: (family) => ({
    update: (context) => family.update({ ...context, merged: { creds: context.merged.creds } }),
  }),
  // Its update has no mask, so it erases any credential that the program does not declare.
  // https://github.com/argoproj/argo-cd/blob/37ee0097cf/util/db/repository_secrets.go#L244
  async judge({ client, id, state, inputs, changed }) {
    if (!changed.includes("creds") || hasUnknown(inputs.creds)) return {};
    const live = await precaution(() => readChild(options, client, id, state));
    return erasing("creds", undeclared(live?.repoCreds, MASKED, [inputs.creds?.[0], state.creds?.[0]]));
  },
});

/** Reads a set of repository credentials, without its secrets. */
export const getGitopsRepoCred = lookupOf(gitOpsRepoCred, {
  name: "platform.getGitopsRepoCred",
  by: ["agentId"],
  expectable: ["accountId", "creds"],
});
