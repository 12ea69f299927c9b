// What playbooks and inventories share.
import { z } from "zod";
import { parseJson } from "../../core/json";
import { required } from "../core/fields";
import type { Row } from "../core/kind";
import { v1Account, type Call } from "../core/request";
import { optionalText } from "./parts";

export const variable = z.strictObject({
  key: required,
  value: z.string(),
  value_type: z.enum(["string", "secret"]),
  file_name: optionalText,
  uuid: optionalText,
});

export const jsonText = z
  .string()
  .refine((text) => text === "" || parseJson(text) !== undefined, "is not JSON")
  .optional();

export const gitSource = {
  repository: optionalText,
  repository_branch: optionalText,
  repository_commit: optionalText,
  repository_connector: optionalText,
};

export const addressView = (c: Call, { identifier, org, project, created, updated }: Row): object => ({
  identifier,
  account: v1Account(c).id,
  org,
  project,
  created,
  updated,
});
