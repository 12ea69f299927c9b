import { list, object, plainText, set, string, withoutByteOrderMark, type FieldOptions } from "../../../core";
import { CONNECTOR } from "../../shared/targets";
import { ansibleFields, gitSource, variables } from "./fields";

const onlyFor = (wanted: string): Pick<FieldOptions<unknown>, "unusedWhen"> => ({
  unusedWhen: ({ type }) => type !== wanted && `unless type is ${wanted}`,
});

const group = {
  /** What playbooks call the group. */
  identifier: string({ required: true, minLength: 1 }),
  /** The name that Harness displays. A read does not show it. */
  name: string({ required: true, writeOnly: true }),
  /** The variables of its hosts. */
  vars: variables("vars"),
};

const selector = object({
  /** The resource's attribute. */
  attribute: string({ required: true }),
  /** How it is compared. */
  operator: string({ required: true }),
  /** What it is compared with. */
  value: string({ required: true }),
});

export const dynamicGroup = {
  ...group,
  /** The kind of source that its hosts come from, such as `workspace`. */
  connectorType: string({ required: true, wire: "connector_type" }),
  /** That source's identifier. */
  connectorIdentifier: string({ required: true, wire: "connector_identifier" }),
  /** Variables whose values are attributes of each host's resource. */
  dynamicVars: variables("dynamic_vars"),
  /** Which of the source's resources are its hosts. */
  configuration: object({
    /** Their type, such as `aws_instance`. */
    resourceType: string({ wire: "resource_type" }),
    /** The attribute that holds a host's address. */
    hostAddressAttribute: string({ wire: "host_address_attribute" }),
    /** Conditions that they must meet. */
    selectors: list(selector),
  }),
};

const pluginOptions = {
  ...gitSource,
  /** Whether the plugin's YAML is in Git or given here: `git` or `inline`. */
  sourceType: string({ wire: "source_type" }),
  /** The path of the YAML in the repository. */
  repositoryPath: string({ wire: "repository_path" }),
  /** The YAML itself. */
  inlineYaml: string({
    wire: "inline_yaml",
    normalize: plainText,
    encode: (text) => withoutByteOrderMark(text as string),
  }),
  /** The connector that gives the plugin cloud credentials. */
  providerConnectorIdentifier: string({ wire: "provider_connector_identifier", references: CONNECTOR }),
  /** That connector's type, such as `aws`. */
  providerConnectorType: string({ wire: "provider_connector_type" }),
};

export const inventoryFields = {
  ...ansibleFields,
  /** Whether its hosts are written out, come from a workspace's resources, or come from an Ansible plugin. */
  type: string({ required: true, oneOf: ["manual", "dynamic", "plugin"], replaceOnChange: true }),
  /** The variables of all its hosts. */
  vars: variables("vars"),
  /** The groups of a `manual` inventory. */
  groups: set(
    object({
      ...group,
      /** The addresses of its hosts. */
      hosts: set(string({ minLength: 1 })),
    }),
    { key: "identifier", ...onlyFor("manual") },
  ),
  /** The groups of a `dynamic` inventory. */
  dynamicGroups: set(object(dynamicGroup), { key: "identifier", wire: "dynamic_groups", ...onlyFor("dynamic") }),
  /** The settings of a `plugin` inventory. */
  pluginOptions: object(pluginOptions, { wire: "plugin_options", ...onlyFor("plugin") }),
};
