// From the tokens that have entries back to the inputs that name them, where that takes requests.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import { ACCOUNT, type ListContext, type Listing } from "../../core";
import { definitionsOf } from "../build/definitions";
import { segmentsOf } from "../names";
import { ANOTHER_TYPE, entriesIn, type Search } from "./listing";
import { NamespaceId, allNamespaces } from "./namespaces";
import {
  branchIn,
  buildFolderToken,
  gitToken,
  lastPartOf,
  nodePaths,
  processToken,
  queryPath,
  type Tree,
} from "./tokens";

type Context = ListContext<AzureDevOps>;

export async function inTree({ client }: Context, projectId: string, tree: Tree): Promise<Search> {
  const paths = await nodePaths(client, projectId, tree);
  const [token = ""] = paths.keys();
  const byNode = new Map([...paths].map(([token, path]) => [lastPartOf(token).toLowerCase(), path]));
  return {
    namespace: tree === "areas" ? NamespaceId.area : NamespaceId.iteration,
    token,
    top: { projectId, path: "/" },
    below(rest) {
      const path = byNode.get(lastPartOf(rest).toLowerCase());
      return path ? { projectId, path } : undefined;
    },
  };
}

export const inQueries = ({ client }: Context, projectId: string): Search => ({
  namespace: NamespaceId.queries,
  token: `$/${projectId}`,
  top: { projectId },
  // Shared Queries, and each person's own folder.
  hasDefaults: (rest) => !rest.includes("/"),
  async below(rest) {
    const path = await queryPath(client, projectId, lastPartOf(rest));
    return path ? { projectId, path } : undefined;
  },
});

export const inRepositories = ({ client, once }: Context, projectId: string): Search => ({
  namespace: NamespaceId.git,
  token: gitToken(projectId),
  top: { projectId },
  async below(rest) {
    const [repositoryId = "", ...ref] = rest.toLowerCase().split("/");
    // Unconfirmed: a repository in the recycle bin keeps its entries.
    const ids = await once(`repository ids ${projectId}`, async () => {
      const all = await client.git.list<{ id: string }>(path`/${projectId}/_apis/git/repositories`, {
        includeHidden: true,
      });
      return new Set(all.map(({ id }) => id.toLowerCase()));
    });
    const branchName = branchIn(ref);
    return ids.has(repositoryId) && (branchName || ref.length === 0)
      ? { projectId, repositoryId, branchName }
      : undefined;
  },
});

/** A folder's name may be a number too, so only the project's pipelines tell which kind a token is for. */
export function inPipelines({ client, once }: Context, projectId: string, kind: "pipelines" | "folders"): Search {
  const pipelineTokens = async (): Promise<Set<string>> => {
    const all = await definitionsOf({ client, projectId, once });
    return new Set(all.map(({ id, path }) => `${buildFolderToken(projectId, path)}/${id}`.toLowerCase()));
  };
  return {
    namespace: NamespaceId.build,
    token: projectId,
    top: kind === "folders" ? { projectId, path: "\\" } : ANOTHER_TYPE,
    async below(rest) {
      const isPipeline = (await once(`pipeline tokens ${projectId}`, pipelineTokens)).has(
        `${projectId}/${rest}`.toLowerCase(),
      );
      if (isPipeline !== (kind === "pipelines")) return ANOTHER_TYPE;
      return isPipeline
        ? { projectId, buildDefinitionId: lastPartOf(rest) }
        : { projectId, path: `\\${segmentsOf(rest).join("\\")}` };
    },
  };
}

export const inLibrary = (projectId: string, kind: "library" | "variable groups"): Search => ({
  namespace: NamespaceId.library,
  token: `Library/${projectId}`,
  top: kind === "library" ? { projectId } : ANOTHER_TYPE,
  hasDefaults: () => true,
  below(rest) {
    const variableGroupId = /^VariableGroup\/(\d+)$/i.exec(rest)?.[1];
    if (!!variableGroupId !== (kind === "variable groups")) return ANOTHER_TYPE;
    return variableGroupId ? { projectId, variableGroupId } : undefined;
  },
});

/** By namespace, the tokens of a known form that no other type stands for. */
const otherTokens = (projectId: string): Record<string, string> =>
  projectId
    ? { [NamespaceId.analytics]: `$/${projectId}`, [NamespaceId.analyticsViews]: `$/Shared/${projectId}` }
    : {
        [NamespaceId.analyticsViews]: "$/Shared",
        [NamespaceId.auditLog]: "AllPermissions",
        [NamespaceId.buildAdministration]: "BuildPrivileges",
        [NamespaceId.collection]: "NAMESPACE:",
        [NamespaceId.git]: "repoV2",
        [NamespaceId.process]: processToken(),
        [NamespaceId.server]: "FrameworkGlobalSecurity",
        [NamespaceId.versionControlPrivileges]: "Global",
      };

const namespacesOf = ({ client, once }: Context): ReturnType<typeof allNamespaces> =>
  once("security namespaces", () => allNamespaces(client));

const onOtherTokens = entriesIn([ACCOUNT, "Project"], async (projectId, context) => {
  const tokens = otherTokens(projectId);
  return (await namespacesOf(context)).flatMap(({ namespaceId }) => {
    const token = tokens[namespaceId];
    return token ? { namespace: namespaceId, token, top: { namespaceId, token } } : [];
  });
});

const NOT_SEARCHED =
  "Entries in these namespaces are not searched for, since the service's own cannot be told from yours.";

/** What `SecurityPermissions` lists. */
export const otherEntries: Listing<AzureDevOps> = {
  within: onOtherTokens.within,
  async run(context) {
    const listed = await onOtherTokens.run(context);
    const known: string[] = Object.values(NamespaceId);
    const others = (await namespacesOf(context)).filter(({ namespaceId }) => !known.includes(namespaceId));
    if (context.parent || others.length === 0) return listed;
    const name = [...new Set(others.map((one) => one.name))].sort().join(", ");
    return [...listed, { id: "other namespaces", name, unsupported: NOT_SEARCHED }];
  },
};
