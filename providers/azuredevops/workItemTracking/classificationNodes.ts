import { path } from "../../../clients/http";
import { boolean, list, object, string, type CreateContext } from "../../core";
import type { AzureDevOps } from "../../../clients/azuredevops";
import { notBlank, searchedProject } from "../fields";
import { segmentsOf } from "../names";
import { azuredevops } from "../vendor";

interface Node {
  path: string;
  children?: Node[];
}

const inputs = {
  ...searchedProject,
  /** The path below the root, such as `/Web/Checkout`. Unset, it is the root. */
  path: string(notBlank),
  /** Whether to list the nodes directly below it. */
  fetchChildren: boolean({ default: true }),
};

const node = {
  /** The node's id. */
  id: string({ readFrom: "identifier" }),
  /** The node's name. */
  name: string(),
  /** Its path below the root, which is `/`. */
  // The API's form is \Project\Area\Web.
  path: string({ decode: (full) => `/${String(full).split("\\").slice(3).join("/")}` }),
  /** Whether there are nodes below it. */
  hasChildren: boolean(),
  /** The id of its project. */
  projectId: string(),
};

const outputs = {
  ...node,
  /** The nodes directly below it, if `fetchChildren` is set. */
  childrens: list(object(node), { readFrom: "children" }),
};

type Context = CreateContext<AzureDevOps, { projectId: string; path?: string; fetchChildren: boolean }>;

async function findNode(tree: "areas" | "iterations", { client, inputs }: Context): Promise<object | undefined> {
  const { projectId, fetchChildren } = inputs;
  const root = path`/${projectId}/_apis/wit/classificationnodes/${tree}`;
  const below = segmentsOf(inputs.path).join("/");
  const query = { $depth: Number(fetchChildren) };
  const found = await client.workItemTracking.find<Node>(below ? path`${root}/${below}` : root, { query });
  return found && { ...found, projectId, children: found.children?.map((child) => ({ ...child, projectId })) };
}

/** Looks up an area of a project by its path. */
export const getArea = azuredevops.lookup({
  name: "getArea",
  inputs,
  outputs,
  run: (context) => findNode("areas", context),
});

/** Looks up an iteration of a project by its path. */
export const getIteration = azuredevops.lookup({
  name: "getIteration",
  inputs,
  outputs,
  run: (context) => findNode("iterations", context),
});
