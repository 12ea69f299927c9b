import { STABLE, string } from "../../core";
import { byId, ofProject, ownObjects, unlessAbsent } from "../shared/listing";
import { neutronObject } from "./family/object";
import { RBAC_POLICIES as route } from "./family/routes";

const OBJECT_TYPES = [
  "address_group",
  "address_scope",
  "bgpvpn",
  "network",
  "qos_policy",
  "security_group",
  "subnetpool",
];

/** Lets another project use one of Neutron's objects. */
export const rbacPolicyV2 = neutronObject({
  type: "networking.RbacPolicyV2",
  route,
  inputs: {
    /** The kind of object. */
    objectType: string({ required: true, oneOf: OBJECT_TYPES, replaceOnChange: true, wire: "object_type" }),
    /** The object's id. */
    objectId: string({
      required: true,
      replaceOnChange: true,
      wire: "object_id",
      references: { type: /^networking\.(AddressGroupV2|AddressScope|Network|QosPolicy|SecGroup|SubnetPool)$/ },
    }),
    /** What the other project may do. `access_as_external` is for networks. */
    action: string({ required: true, oneOf: ["access_as_shared", "access_as_external"], replaceOnChange: true }),
    /** The other project's id, or `*` for all. `*` is the same as the object's own `shared` or `external`: leave that unset. */
    targetTenant: string({ required: true, wire: "target_tenant", references: "identity.Project" }),
  },
  outputs: {
    /** The project that owns the policy. */
    projectId: string({ ...STABLE, wire: "project_id" }),
  },
  identity: ["objectType", "objectId", "action", "targetTenant"],
  // A policy like it is a duplicate in any project, so all are searched. Releases differ on the name of the target's filter.
  findQuery: () => ({ target_tenant: undefined }),
  listing: ofProject(async (context) =>
    (await unlessAbsent(ownObjects(context, route))).map((policy) => ({
      ...byId(policy),
      name: `${policy.object_type} ${policy.action}`,
      // Neutron makes a policy for everyone when an object is marked as shared or external.
      // https://github.com/openstack/neutron/blob/2131d26f73/neutron/objects/rbac_db.py#L230
      builtIn: policy.target_tenant === "*",
    })),
  ),
});
