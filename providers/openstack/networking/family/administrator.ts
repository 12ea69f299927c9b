// Who may ask for a given public address, under Neutron's default policy.
import { path } from "../../../../clients/http";
import type { Region } from "../../../../clients/openstack";
import { hasRole, isAdministrator } from "../../shared/login";

/**
 * Stops a replacement that gives up a router's address first, and then needs a right that the login lacks.
 * https://github.com/openstack/neutron/blob/2131d26f73/neutron/conf/policies/router.py#L133
 */
export function expectRightToPickGateway(client: Region, replaces: readonly string[]): void {
  if (!isAdministrator(client)) throw refusal(replaces, "an administrator");
}

/**
 * The same for a floating IP, whose address a project's manager may pick too from release 2024.2 on.
 * https://github.com/openstack/neutron/blob/25.0.0/neutron/conf/policies/floatingip.py#L63
 */
export async function expectRightToPickAddress(client: Region, replaces: readonly string[]): Promise<void> {
  if (isAdministrator(client) || (hasRole(client, "manager") && (await knowsManagers(client)))) return;
  throw refusal(replaces, "an administrator or, from Neutron 2024.2 on, a project manager");
}

/**
 * An older Neutron would refuse a manager only once the address was gone. No call shows the release or the policy, so
 * this goes by an extension that came in the same release, in a plugin that is always loaded.
 * https://github.com/openstack/neutron/blob/25.0.0/neutron/services/tag/tag_plugin.py#L37
 */
async function knowsManagers(client: Region): Promise<boolean> {
  const extensions = await client.service("network").list(path`/extensions`, "extensions");
  return extensions.some(({ alias }) => alias === "tag-creation");
}

const refusal = (replaces: readonly string[], who: string): Error =>
  new Error(`a change to ${replaces.join(", ")} would release the address, and only ${who} can ask for a given one.`);
