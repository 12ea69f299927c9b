// What a login stands for, by its token.
import type { Region } from "../../../clients/openstack";

export const hasRole = ({ session }: Region, role: string): boolean =>
  !!session.details.roles?.some(({ name }) => name === role);

export const isAdministrator = (client: Region): boolean => hasRole(client, "admin");

/**
 * Whether it is for the cloud as a whole: an administrator in the system scope, or in the project that Keystone's
 * bootstrap makes. An administrator in any other project is there for that project.
 */
export function isOperator(client: Region): boolean {
  const { system, project } = client.session.details;
  return isAdministrator(client) && (!!system || (project?.name === "admin" && project.domain?.id === "default"));
}
