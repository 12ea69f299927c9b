import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors } from "../../../clients/http";
import { precaution } from "../../../operation";
import { findProject } from "../core/projects";
import { searchIdentities } from "../identities/identities";
import { isInScope, readGroup } from "./groups";
import { sideBySide } from "./sideBySide";
import type { Subject } from "./subjects";

/** The groups of a project, or else of the organization, that may have this name. `undefined` if only the listing can tell. */
export function searchGroups(
  client: AzureDevOps,
  projectId: string | undefined,
  name: string,
): Promise<Subject[] | undefined> {
  // A token for the graph alone may neither search identities nor read a project, but it may list.
  return precaution(() =>
    ignoreErrors(["unauthorized", "forbidden", "notFound", "rejected"], search(client, projectId, name)),
  );
}

/**
 * The graph's listing has no filter. The identity API finds a project's group as `[Shop]\Readers`, and one of the
 * organization by its plain name: https://learn.microsoft.com/rest/api/azure/devops/ims/identities/read-identities
 */
async function search(
  client: AzureDevOps,
  projectId: string | undefined,
  name: string,
): Promise<Subject[] | undefined> {
  // The search gives these a meaning: `domain\account`, a scope in brackets, and a mail address.
  if (/[\\[\]@]/.test(name)) return undefined;
  const project = projectId ? await findProject(client, projectId) : undefined;
  if (projectId && !project) return undefined;
  const identities = await searchIdentities(client, "General", project ? `[${project.name}]\\${name}` : name);
  const descriptors = identities.flatMap(({ subjectDescriptor: one }) => (one?.startsWith("vssgp.") ? one : []));
  const groups = await sideBySide(descriptors, (descriptor) => readGroup(client, descriptor));
  return groups.filter((group): group is Subject => !!group && isInScope(group, projectId));
}
