import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { boolean, pick, string, type ValuesOf } from "../../core";
import { locateInProject } from "../core/projects";
import { guid, inProject, urlName } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { needsEndpoint, removeImportEndpoint } from "./imports";
import { initializationBlock, initialize, staysEmpty } from "./initialization";
import {
  editRepository,
  findRepository,
  listedRepository,
  REPOSITORIES,
  repositoriesIn,
  repositoryFacts,
  repositoryPath,
  type Repository,
} from "./repositories";

const fields = {
  ...inProject,
  /** The repository's name, unique in the project. */
  name: string(urlName),
  /** What the repository starts with. A later change applies only while it has no branch, and never replaces it. */
  initialization: initializationBlock,
  /** The id of the repository to fork. It counts only at creation. */
  parentRepositoryId: string({ ...guid, createOnly: true, inBody: false }),
  /** The default branch, such as `refs/heads/main`. A `Clean` repository's first commit goes there, else to `master`. */
  defaultBranch: string({ pattern: [/^refs\/./, "be a full ref, such as refs/heads/main"], serverDefault: true }),
  /** Whether all access to the repository is shut off. */
  disabled: boolean({ wire: "isDisabled", default: false }),
};

/** A Git repository in a project. */
export const repository = azuredevops.resource({
  type: "Git",
  inputs: fields,
  outputs: {
    /** Whether it was forked from another repository. */
    isFork: boolean(),
    ...repositoryFacts,
  },
  validate({ initialization: { initType }, parentRepositoryId }) {
    const path = "parentRepositoryId";
    if (initType === "Fork" && !parentRepositoryId) return { path, reason: "is required when initType is Fork" };
    return initType === "Import" && parentRepositoryId && { path, reason: "cannot be set when initType is Import" };
  },
  identity: ["projectId", "name"],
  importId: "{projectId}/{id}",

  async locate(context) {
    const parts = await locateInProject(context);
    const found = parts && (await findRepository(context.client, parts.projectId as string, parts.id));
    return found && { ...parts, id: found.id };
  },

  find: async ({ client, inputs }) => (await listedRepository(client, inputs.projectId, inputs.name))?.id,

  read: ({ client, id, state }) => findRepository(client, state.projectId, id),

  async create({ client, inputs }) {
    const { projectId, name, parentRepositoryId } = inputs;
    // Not a rule for previews: it may be set once someone has pushed a branch.
    if (inputs.defaultBranch && staysEmpty(inputs)) {
      throw new Error("defaultBranch cannot be set on a new Uninitialized repository, which has no branch.");
    }
    const parent =
      parentRepositoryId && (await client.git.get<Repository>(path`${REPOSITORIES}/${parentRepositoryId}`));
    const parentRepository = parent && { ...pick(parent, "id", "name"), project: pick(parent.project, "id") };
    const options = { name, project: { id: projectId }, parentRepository };
    return (await client.git.post<Repository>(repositoriesIn(projectId), options)).id;
  },

  complete: ({ client, inputs, live }) => configure(client, live, inputs, true),

  update: ({ client, inputs, live, changed }) => configure(client, live, inputs, changed("initialization")),

  async delete({ client, id, state }) {
    if (needsEndpoint(state.initialization)) await removeImportEndpoint(client, state.projectId, id);
    const live = await findRepository(client, state.projectId, id);
    if (!live) return;
    if (live.isDisabled) await editRepository(client, live, { isDisabled: false });
    await client.git.delete(repositoryPath(live));
  },
});

/** Brings a repository in line with the inputs. A disabled one takes no change, so it is enabled meanwhile. */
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

  let now = live.isDisabled ? await editRepository(client, live, { isDisabled: false }) : live;
  try {
    if (needsContents(now)) now = await initialize(client, now, inputs);
    if (needsEdits(now)) await editRepository(client, now, editsTo(now));
  } catch (error) {
    // A failed change must not leave open a repository that was shut.
    if (live.isDisabled && inputs.disabled) await editRepository(client, live, { isDisabled: true });
    throw error;
  }
  if (inputs.disabled) await editRepository(client, live, { isDisabled: true });
}
