import type { HarnessClient } from "../../../clients/harness";
import { workspaceIfAny, type Workspace } from "../../../clients/harness/fme";
import { ignoreErrors } from "../../../clients/http";
import type { Listing } from "../../core";
import { listedIn, type ListItem, type Where } from "../shared/listing";

/** For the objects in a project's workspace that belong to an object of type `within`. */
export const listedInWorkspace = (
  within: string,
  list: (workspace: Workspace, parent: Where["parent"]) => Promise<ListItem[]>,
): Listing<HarnessClient> =>
  listedIn([within], async ({ client, scope, parent, once }) => {
    const workspace = await once("FME workspace", () => workspaceIfAny(client, scope));
    return (workspace && (await ignoreErrors("notFound", list(workspace, parent)))) ?? [];
  });
