import type { LifecycleCase } from "../../../../testing";
import { SHOP, labelled, needScopes } from "../support";
import { INVENTORY, PLAYBOOK, variable } from "./support";

const inFile = (key: string) => [{ key, value: "account.key", valueType: "secret", fileName: "id_rsa" }];
const git = {
  repository: "playbooks",
  repositoryConnector: "account.git",
  repositoryBranch: "main",
  repositoryCommit: "v1",
};

export const playbook: LifecycleCase = {
  resource: PLAYBOOK,
  async data(need) {
    await needScopes(need);
    return {
      examples: [
        {
          ...SHOP,
          ...labelled("site"),
          ...git,
          repositoryPath: "site.yml",
          ansibleGalaxy: true,
          ansibleGalaxyRequirementsFile: "requirements.yml",
          vars: inFile("deploy_key"),
          envVars: [...inFile("SSH_KEY"), variable("ANSIBLE_FORKS", "five")],
        },
      ],
      replaces: ["identifier", "orgId", "projectId"],
    };
  },
};

export const inventory: LifecycleCase = {
  resource: INVENTORY,
  async data(need) {
    await needScopes(need);
    const web = { identifier: "web", name: "Web servers", vars: inFile("ansible_ssh_private_key_file") };
    const configuration = {
      resourceType: "aws_instance",
      hostAddressAttribute: "private_ip",
      selectors: [{ attribute: "tags.role", operator: "equals", value: "frontend" }],
    };
    const source = {
      connectorType: "workspace",
      connectorIdentifier: "network",
      configuration,
      dynamicVars: inFile("zone"),
    };
    const pluginOptions = {
      ...git,
      sourceType: "git",
      repositoryPath: "aws_ec2.yml",
      inlineYaml: "plugin: amazon.aws.aws_ec2\n",
      providerConnectorIdentifier: "account.aws",
      providerConnectorType: "aws",
    };
    return {
      examples: [
        {
          ...SHOP,
          ...labelled("servers"),
          type: "manual",
          vars: inFile("ansible_password"),
          groups: [{ ...web, hosts: ["one.example.com", "two.example.com"] }],
        },
        { ...SHOP, identifier: "provisioned", type: "dynamic", dynamicGroups: [{ ...web, ...source }] },
        { ...SHOP, identifier: "discovered", type: "plugin", pluginOptions },
      ],
      replaces: ["identifier", "orgId", "projectId", "type"],
      changes: { "pluginOptions.sourceType": "inline" },
    };
  },
};
