// Neutron removes what leads to a port when the port, or its address, goes. If that happened earlier in the same run,
// there is nothing left to update, and it has to be made again.
// https://github.com/openstack/neutron/blob/2131d26f73/neutron/db/l3_db.py#L1830
import type { Document } from "../../../../clients/openstack";

/** Those of `portFields` that changed, if the object is gone. Otherwise none. */
export async function changesToLost(
  portFields: string[],
  changed: readonly string[],
  look: () => Promise<Document | undefined>,
): Promise<string[]> {
  const fields = portFields.filter((field) => changed.includes(field));
  return fields.length > 0 && !(await look()) ? fields : [];
}
