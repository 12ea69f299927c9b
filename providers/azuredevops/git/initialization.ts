import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors, path } from "../../../clients/http";
import { poll, pollUpTo } from "../../../operation";
import { object, string, type ValueOf, type Values } from "../../core";
import { isGuid } from "../fields";
import { importInto } from "./imports";
import { NO_COMMIT } from "./refs";
import { REPOSITORIES, findRepository, repositoryPath, type Repository } from "./repositories";

const FIRST_BRANCH = "refs/heads/master";
/** An import of an empty source ends well and brings no branch. */
const LOOKS_FOR_AN_IMPORTED_BRANCH = 8;
const forImports = { unusedWhen: ({ initType }: Values) => initType !== "Import" && "unless initType is Import" };

export const initializationBlock = object(
  {
    /** `Clean` commits a README, `Import` copies `sourceUrl`, `Fork` forks `parentRepositoryId`, `Uninitialized` leaves it empty. */
    initType: string({
      required: true,
      oneOf: ["Clean", "Fork", "Import", "Uninitialized"],
      indirect: "it decides which call fills the repository",
    }),
    /** The kind of repository to import. */
    sourceType: string({ ...forImports, oneOf: ["Git"], indirect: "it is sent as the key gitSource" }),
    /** The clone URL of the repository to import. */
    sourceUrl: string({ ...forImports, pattern: [/^$|^https?:\/\/\S/i, "be an http or https URL"] }),
    /** The id of a service endpoint that holds the credentials for a private source. */
    serviceConnectionId: string({
      ...forImports,
      // On the way back, the bridged plugin updates an import that has a password unless this is "".
      alwaysShown: true,
      references: { type: /^Service[Ee]ndpoint/ },
      validate: (id) => id && !isGuid(id) && "must be an id (a GUID), not a name",
    }),
    /** The user name for a private source. */
    username: string(forImports),
    /** The password or token for a private source. Azure DevOps holds it only while the import runs. */
    password: string({ ...forImports, secret: true }),
  },
  {
    required: true,
    writeOnly: true,
    inBody: false,
    atMostOne: [
      ["serviceConnectionId", "username"],
      ["serviceConnectionId", "password"],
    ],
    validate(given) {
      const missing =
        given.initType === "Import" && (["sourceType", "sourceUrl"] as const).find((field) => !given[field]);
      return missing && { path: missing, reason: "is required when initType is Import" };
    },
  },
);

export interface Contents {
  initialization: ValueOf<typeof initializationBlock>;
  parentRepositoryId?: string;
  defaultBranch?: string;
}

export const staysEmpty = ({ initialization, parentRepositoryId }: Contents): boolean =>
  initialization.initType === "Uninitialized" && !parentRepositoryId;

/** Fills a repository that has no branch, and gives it as it then is. Safe to repeat. */
export async function initialize(client: AzureDevOps, repository: Repository, contents: Contents): Promise<Repository> {
  const { initialization, parentRepositoryId, defaultBranch = FIRST_BRANCH } = contents;
  const what = "the repository's first branch";
  const withBranch = async (): Promise<Repository | undefined> => {
    const latest = await findRepository(client, repository.project.id, repository.id);
    return latest?.defaultBranch ? latest : undefined;
  };

  if (parentRepositoryId) {
    if (!repository.isFork)
      throw new Error("parentRepositoryId: a repository cannot become a fork. Remove it, or declare a second one.");
    // The server copies the parent's branches by itself, if there are any.
    const parent = await client.git.find<Repository>(path`${REPOSITORIES}/${parentRepositoryId}`);
    return parent?.defaultBranch ? poll(what, withBranch) : repository;
  }
  if (initialization.initType === "Import") {
    await importInto(client, repository, { ...initialization, sourceUrl: initialization.sourceUrl as string });
    return (await pollUpTo(LOOKS_FOR_AN_IMPORTED_BRANCH, what, withBranch)) ?? repository;
  }
  // "Stale" means that the branch is there already, from a try whose reply was lost.
  await ignoreErrors("stale", commitReadme(client, repository, defaultBranch));
  return poll(what, withBranch);
}

function commitReadme(client: AzureDevOps, repository: Repository, branch: string): Promise<unknown> {
  const newContent = { content: repository.project.name, contentType: "rawText" };
  return client.git.post(path`${repositoryPath(repository)}/pushes`, {
    refUpdates: [{ name: branch, oldObjectId: NO_COMMIT }],
    commits: [
      { comment: "Initial commit.", changes: [{ changeType: "add", item: { path: "/README.md" }, newContent }] },
    ],
  });
}
