// What playbooks and inventories share.
import { isEmpty, isRecord, object, parseJson, pick, set, string } from "../../../core";
import type { ListField, Objection, Values } from "../../../core";
import { entityFields, projectScope } from "../../shared/fields";
import { tagList, tagMap, tags, type TagMap } from "../../shared/tags";
import { CONNECTOR } from "../../shared/targets";

const NO_DESCRIPTION = "Harness keeps no description for Ansible's objects";

export const ansibleFields = {
  ...pick(entityFields, "identifier", "name"),
  ...projectScope,
  /** A note that is kept in state only: Harness keeps no description here. */
  description: string({ local: NO_DESCRIPTION }),
  /** Labels, each `key:value` or a bare `key`. The value may hold colons. */
  tags: tags({
    cleared: "{}",
    encode: (list) => JSON.stringify(tagMap(list as string[])),
    decode(text) {
      const all = fromJson(text, "tags");
      return isRecord(all) ? tagList(all as TagMap) : all;
    },
  }),
};

export const warnOfDescription = ({ description }: { description?: string }): Objection =>
  !isEmpty(description) && { path: "description", reason: `is kept in state only: ${NO_DESCRIPTION}`, isWarning: true };

/** A read has some values as JSON text. */
export function fromJson(value: unknown, name: string): unknown {
  try {
    return typeof value !== "string" ? value : value === "" ? undefined : parseJson(value);
  } catch (error) {
    throw new Error(`the server's reply cannot be read: ${name} ${(error as Error).message}`, { cause: error });
  }
}

export const gitSource = {
  /** The repository. */
  repository: string(),
  /** The connector that reaches it. */
  repositoryConnector: string({ wire: "repository_connector", references: CONNECTOR }),
  /** The branch to read. */
  repositoryBranch: string({ wire: "repository_branch" }),
  /** The commit or tag to read. */
  repositoryCommit: string({ wire: "repository_commit" }),
};

const variable = object({
  /** The variable's name. */
  key: string({ required: true, minLength: 1 }),
  /** Its value, or for a secret the secret's reference, such as `account.token`. */
  value: string({ required: true }),
  /** Which of the two `value` is. */
  valueType: string({ required: true, wire: "value_type", oneOf: ["string", "secret"] }),
  /** The name of a file to put the value in. */
  fileName: string({ wire: "file_name" }),
});

export const variables = (wire: string): ListField<typeof variable, "optional"> => set(variable, { wire, key: "key" });

/** A read has variables by their keys. */
export const variablesIn = (map: unknown): Values[] =>
  Object.entries((map ?? {}) as Record<string, Values>).map(([key, one]) => ({ key, ...one }));
