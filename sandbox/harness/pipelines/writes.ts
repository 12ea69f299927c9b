import { z } from "zod";
import type { Account } from "../core/account";
import { expectSame, HarnessError } from "../core/errors";
import { description, required, tags, text } from "../core/fields";
import { denialOf, v1Governance } from "../core/governance";
import type { Row } from "../core/kind";
import { parse, pathAddress, pathScope, readBody, v1Account, type Call } from "../core/request";
import type { Scope } from "../core/scope";
import { gitCreateDetails, gitImportInfo, gitMoveDetails, gitUpdateDetails, moveType } from "../git/requests";
import { Storage, type Content } from "../git/storage";
import { expectScope } from "../yaml/document";
import { pipelineIdentifier, pipelineName, readDocument } from "./document";
import { pipelines, type Pipeline } from "./kind";

const saveBody = z.strictObject({
  pipeline_yaml: required,
  identifier: pipelineIdentifier,
  name: pipelineName,
  description,
  tags,
});
const createBody = saveBody.extend({ git_details: gitCreateDetails.nullish() });
export const updateBody = saveBody.extend({ git_details: gitUpdateDetails.nullish() });

const importBody = z.strictObject({
  git_import_info: gitImportInfo,
  pipeline_import_request: z.strictObject({ pipeline_name: required, pipeline_description: text }),
});

export const moveBody = z.strictObject({
  git_details: gitMoveDetails.partial(),
  pipeline_identifier: pipelineIdentifier,
  move_config_operation_type: moveType,
});

export const pipelineStorage = (account: Account): Storage<Pipeline> => new Storage(account, pipelines);

export async function createPipeline(c: Call): Promise<Response> {
  const { git_details: git, ...body } = await readBody(c, createBody);
  const [account, address] = [v1Account(c), { ...pathScope(c), identifier: body.identifier }];
  const content = contentOf(body, address);
  account.expectVacant(pipelines, address);
  const denial = denialOf(content.tags);
  if (denial) return c.json({ identifier: null, governance_metadata: v1Governance(denial, "pipeline") });
  pipelineStorage(account).create(address, content, git);
  return c.json({ identifier: body.identifier }, 201);
}

export async function updatePipeline(c: Call): Promise<Response> {
  const [account, address] = [v1Account(c), pathAddress(c, "pipeline")];
  const { git_details: git, ...body } = await readBody(c, updateBody);
  expectSame("identifier", address.identifier, body.identifier);
  const content = contentOf(body, address);
  const row = account.get(pipelines, address);
  const denial = denialOf(content.tags);
  if (denial) {
    const { policy, policySet, reason } = denial;
    throw new HarnessError("POLICY_EVALUATION_FAILURE", `Policy [${policy}] of [${policySet}] denies this: ${reason}`);
  }
  pipelineStorage(account).update(row, content, git);
  return c.json({ identifier: body.identifier });
}

export async function importPipeline(c: Call): Promise<Response> {
  const address = pathAddress(c, "pipeline");
  const { git_import_info: git, pipeline_import_request: request } = await readBody(c, importBody);
  pipelineStorage(v1Account(c)).import(address, git, (yaml) => {
    const inFile = readDocument(yaml);
    // Unconfirmed: that the file's description comes first.
    const labels = { description: inFile.description ?? request.pipeline_description, tags: inFile.tags };
    const body = { pipeline_yaml: yaml, identifier: address.identifier, name: request.pipeline_name, ...labels };
    return contentOf(body, address);
  });
  return c.json({ identifier: address.identifier });
}

export async function movePipeline(c: Call): Promise<Response> {
  const body = await readBody(c, moveBody);
  expectSame("identifier", c.req.param("pipeline"), body.pipeline_identifier);
  move(pipelineStorage(v1Account(c)), v1Account(c).get(pipelines, pathAddress(c, "pipeline")), body);
  return c.json({ pipeline_identifier: body.pipeline_identifier });
}

/** Pipelines and input sets go both ways. */
export function move(
  storage: Storage<Pipeline>,
  row: Row<Pipeline>,
  { git_details: git, move_config_operation_type: type }: z.output<typeof moveBody>,
): void {
  if (type === "REMOTE_TO_INLINE") storage.moveInline(row, git.branch_name);
  else storage.moveToGit(row, parse(gitMoveDetails, git));
}

/** Holds a request against its YAML, which must name the scope and have the request's tags and no others. */
function contentOf({ pipeline_yaml: yaml, ...body }: z.output<typeof saveBody>, scope: Scope): Content<Pipeline> {
  const document = readDocument(yaml);
  expectSame("Pipeline identifier in YAML", body.identifier, document.identifier);
  expectSame("Pipeline name in YAML", body.name, document.name);
  expectScope("Pipeline", scope, document, true);
  if (body.description) expectSame("Pipeline description in YAML", body.description, document.description);
  expectSame("Pipeline tags in YAML", JSON.stringify(body.tags), JSON.stringify(document.tags));
  return { ...body, yaml };
}
