import type { AzureDevOps } from "../../../clients/azuredevops";
import { isFailure, path } from "../../../clients/http";
import { precaution } from "../../../operation";
import { STABLE, alreadyExists, boolean, getOwn, hasUnknown, pick, string, type ValuesOf } from "../../core";
import { locateInProject } from "../core/projects";
import { guid, inProject, urlName } from "../fields";
import { confirmGone } from "../gone";
import { sameName } from "../names";
import { mayReadRepository } from "../security/caller";
import { azuredevops } from "../vendor";
import { needsEndpoint, removeImportEndpoint } from "./imports";
import { initializationBlock, initialize, staysEmpty } from "./initialization";
import { repositoryListing } from "./listing";
import {
  setDisabled,
  editRepository,
  findRepository,
  isDeletedRepository,
  listedRepository,
  REPOSITORIES,
  repositoriesIn,
  repositoryFacts,
  repositoryNamed,
  repositoryPath,
  withParent,
  type Repository,
} from "./repositories";

const fields = {
  ...inProject,
  /** The repository's name, unique in the project. */
  name: string(urlName),
  /** What the repository starts with. A later change fills one that has no branch. Once it has, another source to import replaces it. */
  initialization: initializationBlock,
  /** The id of the repository to fork. Removing it leaves the fork as it is. */
  parentRepositoryId: string({
    ...guid,
    replaceOnChange: true,
    serverDefault: true,
    inBody: false,
    readFrom: "parentRepository.id",
    references: "Git",
    unusedWhen: ({ initialization }) => getOwn(initialization, "initType") === "Import" && "when initType is Import",
    ...STABLE,
  }),
  /** The default branch, such as `refs/heads/main`. A `Clean` repository's first commit goes there, else to `master`. */
  defaultBranch: string({
    pattern: [/^refs\/./, "be a full ref, such as refs/heads/main"],
    serverDefault: true,
    changesWith: ["initialization"],
  }),
  /** Whether all access to the repository is shut off. */
  disabled: boolean({ wire: "isDisabled", default: false }),
};

/** A Git repository in a project. */
export const repository = azuredevops.resource({
  type: "Git",
  inputs: fields,
  outputs: {
    /** Whether it was forked from another repository. */
    isFork: boolean(STABLE),
    ...repositoryFacts,
  },
  validate: ({ initialization, parentRepositoryId }) =>
    initialization.initType === "Fork" &&
    !parentRepositoryId && { path: "parentRepositoryId", reason: "is required when initType is Fork" },
  holds: async ({ client, id, state }) =>
    !isEmptyOrGone(await findRepository(client, state.projectId as string, id)) && "its commits and pull requests",
  identity: ["projectId", "name"],
  importId: "{projectId}/{id}",
  listing: repositoryListing,
  // Neither of these commits anything to a repository that exists.
  deriveInputs: (derived) => ({
    ...derived,
    initialization: { initType: derived.parentRepositoryId ? "Fork" : "Uninitialized" },
  }),

  async locate(context) {
    const parts = await locateInProject(context);
    const found = parts && (await findRepository(context.client, parts.projectId as string, parts.id));
    return found && { ...parts, id: found.id };
  },

  find: async ({ client, inputs }) => (await repositoryNamed(client, inputs.projectId, inputs.name))?.id,

  async read({ client, id, state, isRefresh }) {
    const found = await findRepository(client, state.projectId, id, isRefresh);
    // The bridged package forks only for `Fork`. A parent that had no effect is no drift.
    const isParentUnused = found && !found.isFork && state.initialization && state.initialization.initType !== "Fork";
    if (isParentUnused && state.parentRepositoryId)
      return { ...found, parentRepository: { id: state.parentRepositoryId } };
    if (found) return withParent(client, found);
    if (isRefresh) await confirmDeleted(client, state.projectId, id);
    return undefined;
  },

  async create({ client, inputs }) {
    const { projectId, name, parentRepositoryId } = inputs;
    requireBranchForDefault(inputs);
    const parent =
      parentRepositoryId && (await client.git.get<Repository>(path`${REPOSITORIES}/${parentRepositoryId}`));
    const parentRepository = parent && { ...pick(parent, "id", "name"), project: pick(parent.project, "id") };
    const options = { name, project: { id: projectId }, parentRepository };
    try {
      return (await client.git.post<Repository>(repositoriesIn(projectId), options)).id;
    } catch (error) {
      // `find` does not see a disabled repository, but the server refuses its name.
      if (!isFailure(error, "duplicate")) throw error;
      const holder = await precaution(() => listedRepository(client, projectId, name));
      throw holder?.isDisabled ? new Error(alreadyExists(holder.id, `${projectId}/${holder.id}`)) : error;
    }
  },

  complete: ({ client, inputs, live }) => configure(client, live, inputs, true),

  update: ({ client, inputs, live, changed }) => configure(client, live, inputs, changed("initialization")),

  // An import fills only an empty repository, so a new source replaces one that has a branch.
  async judge({ client, id, state, inputs: { initialization }, changed }) {
    if (!changed.includes("initialization") || !state.initialization) return {};
    const { initType, sourceUrl } = initialization;
    if (initType !== "Import" || hasUnknown(sourceUrl) || sourceUrl === state.initialization.sourceUrl) return {};
    const live = await precaution(() => findRepository(client, state.projectId as string, id));
    return { replaces: live?.defaultBranch ? ["initialization"] : [] };
  },

  // Under the same name, the old repository is deleted first.
  async vetReplacement({ client, inputs, state }) {
    requireBranchForDefault(inputs);
    const { parentRepositoryId } = inputs;
    if (!parentRepositoryId) return;
    const parent = await client.git.find<Repository>(path`${REPOSITORIES}/${parentRepositoryId}`);
    if (!parent) throw new Error(`parentRepositoryId ${parentRepositoryId} names no repository that can be forked.`);
    if (sameName(parent.project.id, state.projectId) && sameName(parent.name, state.name)) {
      throw new Error("parentRepositoryId must not be the repository itself.");
    }
  },

  async delete({ client, id, state }) {
    if (needsEndpoint(state.initialization)) await removeImportEndpoint(client, state.projectId, id);
    const live = await findRepository(client, state.projectId, id);
    if (!live) return confirmDeleted(client, state.projectId, id);
    // A disabled repository cannot be deleted, so it is enabled first.
    // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/git/resource_git_repository.go#L418
    if (live.isDisabled) await setDisabled(client, live, false);
    try {
      await client.git.delete(repositoryPath(live));
    } catch (error) {
      // A failed delete must not leave open a repository that was shut.
      if (live.isDisabled) await setDisabled(client, live, true);
      throw error;
    }
  },
});

function confirmDeleted(client: AzureDevOps, projectId: string, id: string): Promise<void> {
  const isInBin = (): Promise<boolean> => isDeletedRepository(client, projectId, id);
  return confirmGone({ noun: "repository", id, isInBin, mayRead: () => mayReadRepository(client, projectId, id) });
}

/** A disabled repository cannot be looked into. */
const isEmptyOrGone = (live: Repository | undefined): boolean =>
  !live || (!live.isDisabled && !live.defaultBranch && live.size === 0);

/** `defaultBranch` is valid once someone has pushed a branch, so this is checked only for a new repository. */
function requireBranchForDefault(inputs: ValuesOf<typeof fields>): void {
  if (!inputs.defaultBranch || !staysEmpty(inputs)) return;
  throw new Error("defaultBranch cannot be set on a new Uninitialized repository, which has no branch.");
}

/**
 * Brings a repository in line with the inputs. A disabled one takes no change, so it is enabled meanwhile.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/git/resource_git_repository.go#L359
 */
async function configure(
  client: AzureDevOps,
  live: Repository,
  inputs: ValuesOf<typeof fields>,
  mayInitialize: boolean,
): Promise<void> {
  const needsContents = (now: Repository): boolean => mayInitialize && !now.defaultBranch && !staysEmpty(inputs);
  const editsTo = (now: Repository): Partial<Repository> => ({
    ...(!sameName(now.name, inputs.name) && pick(inputs, "name")),
    ...(now.defaultBranch !== inputs.defaultBranch && pick(inputs, "defaultBranch")),
  });
  const needsEdits = (now: Repository): boolean => Object.keys(editsTo(now)).length > 0;
  if (live.isDisabled && inputs.disabled && !needsContents(live) && !needsEdits(live)) return;

  let now = live.isDisabled ? await setDisabled(client, live, false) : live;
  try {
    if (needsContents(now)) now = await initialize(client, now, inputs);
    if (needsEdits(now)) await editRepository(client, now, editsTo(now));
  } catch (error) {
    // A failed change must not leave open a repository that was shut.
    if (live.isDisabled && inputs.disabled) await setDisabled(client, live, true);
    throw error;
  }
  if (inputs.disabled) await setDisabled(client, live, true);
}
