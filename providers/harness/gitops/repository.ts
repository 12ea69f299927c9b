import type { Entity } from "../../../clients/harness";
import { childrenOf } from "../../../clients/harness/gitops";
import { boolean, list, objectLookup, pick, string, type Field, type Objection, type ValuesOf } from "../../core";
import { block } from "../shared/block";
import { inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { expectOwnAccount } from "../shared/scope";
import { APP_PROJECT } from "../shared/targets";
import { harness } from "../vendor";
import { agentChild, readChild, without, type ChildOptions } from "./child";
import { childAddress, NEXT_WRITE, THE_DELETE, upsertField, withoutAccount } from "./fields";
import { changedCredentials, gitCredentials, MASKED, oneNameEach, CREDENTIALS_OF } from "./gitCredentials";
import { markingOnly } from "./hiddenCredentials";
import { agentChildrenIn } from "./listing";
import { updateSparingCredentials } from "./repositoryUpdate";
import { tokenGenerators } from "./tokenGenerators";

const repo = {
  ...gitCredentials,
  /** Its URL. */
  repo: string({ required: true, minLength: 1, replaceOnChange: true }),
  /** How the agent signs in to it. */
  connectionType: string({ required: true, oneOf: ["HTTPS", "HTTPS_ANONYMOUS", "SSH", "GITHUB", "GITHUB_ENTERPRISE"] }),
  /** `git` or `helm`. */
  type_: string({ wire: "type", serverDefault: true }),
  /** Its name. Helm needs one. */
  name: string(),
  /** Its Argo CD project. It needs `projectId`. */
  project: string({ serverDefault: true, references: APP_PROJECT }),
  /** Whether to skip checking the server's certificate or host key. */
  insecure: boolean(),
  /** The older name of `insecure`, for SSH. */
  insecureIgnoreHostKey: boolean(),
  /** Whether to fetch Git LFS files. */
  enableLfs: boolean({ default: false }),
  /** Whether its credentials are those of a `GitOpsRepoCred`. */
  inheritedCreds: boolean({ serverDefault: true }),
  /** The proxy to reach it through. */
  proxy: string(),
};

const WIRE_NAMES = [
  ...new Set(Object.entries<Field>(repo).flatMap(([name, { wire = name, inBody }]) => (inBody === false ? [] : wire))),
];

function unknownPath(paths: string[]): Objection {
  const index = paths.findIndex((path) => !WIRE_NAMES.includes(path));
  const reason = `has no effect, as it is not one of ${WIRE_NAMES.join(", ")}`;
  return index >= 0 && { path: `[${index}]`, reason, isWarning: true };
}

const GENERATOR_INPUTS = ["genType", "refreshInterval", "ecrGen", "gcrGen"] as const;

const inputs = {
  ...childAddress,
  ...upsertField,
  ...tokenGenerators,
  /** The repository, as Argo CD has it. */
  repos: block(repo, { required: true, wire: "repo", item: oneNameEach, changesWith: GENERATOR_INPUTS }),
  /** Whether the create is about a set of credentials and not a repository. */
  credsOnly: boolean({ createOnly: true }),
  /** Whether to delete it even while applications come from it. */
  forceDelete: boolean({ local: THE_DELETE }),
  /** Fields to write in every update, besides those that changed. */
  updateMasks: block(
    {
      /** Their names in Harness's API, such as `password`. */
      paths: list(string(), { validate: unknownPath }),
    },
    { local: NEXT_WRITE },
  ),
};

type Repository = ValuesOf<typeof inputs>;

function needsProject({ projectId, repos }: Repository): Objection {
  return (
    !!repos[0]?.project &&
    !projectId && { path: "projectId", reason: "is required for a repository in an Argo CD project" }
  );
}

const options: ChildOptions<Repository> = {
  kind: "repositories",
  holder: "repository",
  idOf: ({ identifier }) => identifier,
  argoKey: ({ repos }) => repos?.[0]?.repo,
  upserts: ({ upsert }) => upsert,
  deleteQuery: ({ forceDelete }) => ({ forceDelete }),
};

const withRepo = (found: Entity): Entity => ({
  ...found,
  repo: without(found.repository, ...MASKED, "connectionState"),
});

/** A Git or Helm repository that an agent deploys from. Deleting it leaves the repository itself. */
export const gitOpsRepository = agentChild(options, {
  type: "platform.GitOpsRepository",
  inputs,
  validate: needsProject,
  listing: inEveryScope((where) => agentChildrenIn(where, "repositories")),
  deriveInputs: (derived) => ({
    ...withoutAccount(derived),
    repos: derived.repos?.map((one) =>
      markingOnly(one, (!one.inheritedCreds && CREDENTIALS_OF[one.connectionType]) || []),
    ),
  }),

  afterRead: withRepo,
  override: () => ({
    update({ client, id, inputs, prior, live, body, merged, changed }) {
      expectOwnAccount(client, inputs);
      // Unconfirmed: a mask cannot name a token generator. So its change writes every credential, as it renews them.
      const credentials = changed(...GENERATOR_INPUTS) ? MASKED : changedCredentials(prior.repos?.[0], inputs.repos[0]);
      return updateSparingCredentials(childrenOf(client, "repositories", inputs), id, {
        request: { ...body, repo: merged.repo as Entity },
        live: live.repository as Entity,
        forced: [...credentials, ...(inputs.updateMasks?.[0]?.paths ?? []).filter((path) => WIRE_NAMES.includes(path))],
      });
    },
  }),
});

/** Reads a GitOps repository, without its credentials. */
export const getGitopsRepository = objectLookup(harness, {
  name: "platform.getGitopsRepository",
  address: pick(inputs, "identifier", "agentId", "orgId", "projectId"),
  outputs: {
    ...pick(inputs, "accountId", "repos"),
    ...idOutput,
    /** Whether its Helm charts come from an OCI registry. */
    enableOci: boolean({ wire: "repo.enableOCI" }),
  },
  expectable: ["accountId"],
  find: (client, state) =>
    readChild(options, client, state.identifier, state).then((found) => found && withRepo(found)),
});
