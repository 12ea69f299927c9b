import type { AzureDevOps } from "../../../clients/azuredevops";
import { path, type Path } from "../../../clients/http";
import type { Values } from "../../core";
import type { WireVariables } from "../distributedTask/variables";
import { sameName } from "../names";
import type { ListedProject } from "../pipelines/listInProject";

/** The parts of a definition that are read by name. */
export interface Definition extends Values {
  id: number;
  name: string;
  path: string;
  revision: number;
  type?: "build" | "xaml";
  quality?: "definition" | "draft";
  repository?: Values;
  process?: Values;
  triggers?: Values[];
  variables?: WireVariables;
}

export const ROOT_FOLDER = "\\";

/** Options for a field that holds a folder's path. */
export const folderPath = {
  pattern: [
    /^(\\|(\\[^\\<>|:$@"/%+*?]+)+)$/,
    'begin with a backslash, not end with one, and hold none of < > | : $ @ " / % + * ?',
  ],
  normalizeEcho: (given: string): string => given.toLowerCase(),
} as const;

export const definitionsIn = (projectId: string): Path => path`/${projectId}/_apis/build/definitions`;

export function readDefinition(
  client: AzureDevOps,
  projectId: string,
  id: string | number,
): Promise<Definition | undefined> {
  return client.build.find<Definition>(path`${definitionsIn(projectId)}/${id}`);
}

/** References to the definitions of this name, in any folder. */
export async function definitionsNamed(client: AzureDevOps, projectId: string, name: string): Promise<Definition[]> {
  // The filter is a pattern, so it can match other names too.
  // https://github.com/MicrosoftDocs/vsts-rest-api-specs/blob/adb28786/specification/build/7.1/build.json#L2864
  const found = await client.build.list<Definition>(definitionsIn(projectId), { name });
  return found.filter((definition) => sameName(definition.name, name));
}

/** Without an order, the second page is refused: https://github.com/github/gh-gei/issues/1220 */
export const definitionsOf = ({ client, projectId, once }: ListedProject): Promise<Definition[]> =>
  once(`pipelines of ${projectId}`, () =>
    client.build.list<Definition>(definitionsIn(projectId), { queryOrder: "definitionNameAscending" }),
  );
