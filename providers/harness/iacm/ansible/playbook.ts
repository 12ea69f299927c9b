import { inModule } from "../../../../clients/harness/contents";
import { Iacm } from "../../../../clients/harness/iacm";
import { boolean, pick, string, type Values } from "../../../core";
import { addressHooks } from "../../shared/entity";
import { inProjects } from "../../shared/listing";
import { lookupOf } from "../../shared/lookup";
import { harness } from "../../vendor";
import { ansibleFields, fromJson, gitSource, variables, variablesIn, warnOfDescription } from "./fields";

const inputs = {
  ...ansibleFields,
  ...gitSource,
  /** The playbook's path in the repository. */
  repositoryPath: string({ required: true, minLength: 1, wire: "repository_path" }),
  /** Whether to install its dependencies from Ansible Galaxy. */
  ansibleGalaxy: boolean({ wire: "ansible_galaxy" }),
  /** The path of the file that lists those. */
  ansibleGalaxyRequirementsFile: string({ wire: "ansible_galaxy_requirements_file" }),
  /** Ansible's variables. */
  vars: variables("vars"),
  /** Variables of Ansible's environment. */
  envVars: variables("env_vars"),
};

const REPOSITORY = ["repository", "repository_connector", "repository_branch", "repository_commit", "repository_path"];

const byKey = (list: unknown): Values => Object.fromEntries(((list ?? []) as Values[]).map((one) => [one.key, one]));

const contentsOf = (document: Values): Values => ({
  ...pick(document, "name", "tags", "ansible_galaxy", "ansible_galaxy_requirements_file", ...REPOSITORY),
  vars: byKey(document.vars),
  env_vars: byKey(document.env_vars),
});

/** An Ansible playbook in Git, and its variables. */
export const iacmAnsiblePlaybook = harness.resource({
  type: "platform.IacmAnsiblePlaybook",
  inputs,
  ...addressHooks(inputs),
  validate: warnOfDescription,
  holds: false,
  listing: inProjects(({ client, scope }) => inModule(client, "IACM", () => new Iacm(client, scope).playbooks.list())),

  async read({ client, id, state }) {
    const found = await new Iacm(client, state).playbooks.find(id);
    const listed = (key: string): Values[] => variablesIn(fromJson(found?.[key], key));
    return found && { ...found, vars: listed("vars"), env_vars: listed("env_vars") };
  },
  find: async ({ client, inputs }) =>
    (await new Iacm(client, inputs).playbooks.find(inputs.identifier)) && inputs.identifier,
  async create({ client, inputs, body }) {
    await new Iacm(client, inputs).playbooks.create({ identifier: inputs.identifier, ...contentsOf(body) });
    return inputs.identifier;
  },
  update: ({ client, id, inputs, merged }) => new Iacm(client, inputs).playbooks.update(id, contentsOf(merged)),
  delete: ({ client, id, state }) => new Iacm(client, state).playbooks.delete(id),
});

/** Reads an Ansible playbook. */
export const getIacmAnsiblePlaybook = lookupOf(iacmAnsiblePlaybook);
