import type { Document } from "../../../../clients/openstack";
import type { Judgement } from "../../../core";

/**
 * For what leads to a port. Neutron removes it with the port or the port's address, so when that went earlier in
 * the same run, there is nothing left to update, and it has to be made again.
 */
export async function remadeIfLost(
  portFields: string[],
  changed: readonly string[],
  look: () => Promise<Document | undefined>,
): Promise<Judgement> {
  const replaces = portFields.filter((field) => changed.includes(field));
  return replaces.length > 0 && !(await look()) ? { replaces, collides: true } : {};
}
