import { path } from "../../../clients/http";
import type { Document } from "../../../clients/openstack";
import { integer } from "../../core";
import { projectField } from "../shared/projectQuota";
import { limit, projectAndRegion, quotaLookup, quotaResource } from "../shared/quotaSets";
import { regionalLookup } from "../shared/regional";

const limits = {
  /** The most processors. Here and below, -1 is no limit. */
  cores: limit("cores"),
  /** The most servers. */
  instances: limit("instances"),
  /** The most memory, in MB. */
  ram: limit("ram"),
  /** The most key pairs for each user. */
  keyPairs: limit("key_pairs"),
  /** The most metadata entries for each server. */
  metadataItems: limit("metadata_items"),
  /** The most server groups. */
  serverGroups: limit("server_groups"),
  /** The most servers in a group. */
  serverGroupMembers: limit("server_group_members"),
  /** The most `personalities` for each server. */
  injectedFiles: limit("injected_files"),
  /** The size of the largest of them, in bytes. */
  injectedFileContentBytes: limit("injected_file_content_bytes"),
  /** The length of the longest of their paths, in bytes. */
  injectedFilePathBytes: limit("injected_file_path_bytes"),
  /** The most fixed addresses. Only a cloud without Neutron enforces it. */
  fixedIps: limit("fixed_ips"),
  /** The most floating addresses. Only a cloud without Neutron enforces it. */
  floatingIps: limit("floating_ips"),
  /** The most security groups. Only a cloud without Neutron enforces it. */
  securityGroups: limit("security_groups"),
  /** The most rules in a security group. Only a cloud without Neutron enforces it. */
  securityGroupRules: limit("security_group_rules"),
};

/** A project's compute quotas. A limit that is removed stays as it is, and a delete puts back the earlier ones. */
export const quotaSetV2 = quotaResource({ type: "compute.QuotaSetV2", service: "compute", limits });

/** Reads a project's compute quotas. */
export const getQuotaSetV2 = quotaLookup("compute.getQuotaSetV2", { service: "compute", limits });

/** Reads a project's compute limits, and how much of them it uses. */
export const getLimitsV2 = regionalLookup({
  name: "compute.getLimitsV2",
  service: "compute",
  inputs: projectField,
  outputs: {
    ...projectAndRegion,
    /** The most metadata entries for each image. */
    maxImageMeta: integer(),
    /** The most `personalities` for each server. */
    maxPersonality: integer(),
    /** The size of the largest of them, in bytes. */
    maxPersonalitySize: integer(),
    /** The most rules in a security group. */
    maxSecurityGroupRules: integer(),
    /** The most security groups. */
    maxSecurityGroups: integer(),
    /** The most servers in a group. */
    maxServerGroupMembers: integer(),
    /** The most server groups. */
    maxServerGroups: integer(),
    /** The most metadata entries for each server. */
    maxServerMeta: integer(),
    /** The most processors. */
    maxTotalCores: integer(),
    /** The most floating addresses. */
    maxTotalFloatingIps: integer(),
    /** The most servers. */
    maxTotalInstances: integer(),
    /** The most key pairs for each user. */
    maxTotalKeypairs: integer(),
    /** The most memory, in MB. */
    maxTotalRamSize: integer({ wire: "maxTotalRAMSize" }),
    /** The processors in use. */
    totalCoresUsed: integer(),
    /** The floating addresses in use. */
    totalFloatingIpsUsed: integer(),
    /** The number of servers. */
    totalInstancesUsed: integer(),
    /** The memory in use, in MB. */
    totalRamUsed: integer({ wire: "totalRAMUsed" }),
    /** The number of security groups. */
    totalSecurityGroupsUsed: integer(),
    /** The number of server groups. */
    totalServerGroupsUsed: integer(),
  },
  async run({ client, inputs: { projectId } }) {
    // Only an administrator may name a project, even their own.
    // https://github.com/openstack/nova/blob/00a030403f/nova/api/openstack/compute/limits.py#L69
    const query = { tenant_id: projectId === client.projectId ? undefined : projectId };
    const reply = await client.service("compute").get<{ limits: { absolute: Document } }>(path`/limits`, { query });
    return { ...reply.limits.absolute, id: `${projectId}/${client.name}` };
  },
});
