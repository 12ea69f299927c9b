import { sameName } from "./names";

/** Variable groups and service endpoints belong to the organization, and have a name in each project that uses them. */
export interface ProjectReference {
  projectReference: { id: string };
  name?: unknown;
  description?: unknown;
}

/** This project's reference, followed by those of the other projects that the object is shared with. */
export function projectReferences(
  projectId: string,
  { name, description }: Pick<ProjectReference, "name" | "description">,
  existing?: ProjectReference[] | null,
): ProjectReference[] {
  const others = existing?.filter(({ projectReference }) => !sameName(projectReference.id, projectId)) ?? [];
  return [{ projectReference: { id: projectId }, name, description }, ...others];
}
