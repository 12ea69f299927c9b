import type { HarnessClient } from "../../../clients/harness";
import { listTriggers } from "../../../clients/harness/contents";
import { triggers, YamlEntity } from "../../../clients/harness/yamlEntities";
import { boolean, string, type ValuesOf } from "../../core";
import { identifier, projectScope } from "../shared/fields";
import { belongingTo } from "../shared/listing";
import { expectAddress } from "../shared/references";
import { setByHarness } from "../shared/setByHarness";
import { PIPELINE } from "../shared/targets";
import { harness } from "../vendor";
import { ADDRESS, LABELS, YamlBody } from "../yaml/body";
import { labelFields, needsAName, withoutRepeatedLabels } from "../yaml/content";

// Switching a trigger on or off makes Harness write its YAML anew, so texts are compared as documents.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/pipeline-service/modules/ng-triggers/src/main/java/io/harness/ngtriggers/mapper/NGTriggerElementMapper.java#L866
const body = new YamlBody({
  root: "trigger",
  repeats: { ...ADDRESS, ...LABELS, targetId: "pipelineIdentifier" },
  completes: ["identifier", "name", "description", "tags"],
  // A save is the YAML alone.
  prevails: Object.keys(LABELS),
});

const NEXT_WRITE = "it goes with the next write, and is no reason for one";

const inputs = {
  /** The resource's id. Unique in its pipeline. The YAML must have the same. */
  identifier: identifier(),
  ...projectScope,
  /** The identifier of the pipeline that it starts. */
  targetId: string({
    required: true,
    minLength: 1,
    replaceOnChange: true,
    wire: "targetIdentifier",
    references: PIPELINE,
  }),
  /** The trigger's definition. It is compared by what it says, so layout, quoting and key order are no change. */
  yaml: body.field({ required: true }),
  ...labelFields,
  /** Saves it even if Harness finds fault with its inputs to the pipeline. */
  ignoreError: boolean({ local: NEXT_WRITE }),
  /** Harness's version number of the trigger. If given, an update or a delete fails unless it is still at it. */
  ifMatch: string({
    local: NEXT_WRITE,
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/pipeline-service/modules/ng-triggers/src/main/java/io/harness/ngtriggers/resource/NGTriggerResourceImpl.java#L172
    unusedWhen: ({ ifMatch = "" }) => /\D/.test(String(ifMatch)) && "unless it is a whole number",
  }),
  /** The URL that fires a webhook trigger. */
  webhookUrl: string({ ...setByHarness, changesWith: ["yaml"] }),
};

function open(client: HarnessClient, at: ValuesOf<typeof inputs>, identifier: string): YamlEntity {
  expectAddress(at, "orgId", "projectId", "targetId");
  return new YamlEntity(client, triggers, { ...at, identifier, query: { targetIdentifier: at.targetId } });
}

/** Starts a pipeline on a webhook, a schedule, or a new artifact or manifest. */
export const trigger = harness.resource({
  type: "platform.Triggers",
  inputs: body.labelled(inputs),
  validate: [...body.rules, needsAName(body)],
  identity: ["orgId", "projectId", "targetId", "identifier"],
  importId: "{orgId}/{projectId}/{targetId}/{id}",
  listing: belongingTo(PIPELINE, "targetId", listTriggers),
  deriveInputs: (derived) => withoutRepeatedLabels(body, derived),
  holds: false,
  idFrom: ["identifier"],
  // Harness registers one webhook at the Git host for a repository's triggers, and two that race register it twice.
  // https://github.com/harness/terraform-provider-harness/blob/cb1a0595117c539a2ef7f94b019ec9591fff21cd/internal/service/pipeline/triggers/resource_triggers.go#L99
  lock: ({ yaml }, id) =>
    id === undefined && body.textAt(yaml, "source.type") === "Webhook" ? "webhook triggers" : undefined,

  async read({ client, id, state }) {
    const found = await open(client, state, id).find();
    return found && { ...found, yaml: String(found.yaml), tags: body.heading(String(found.yaml)).tags };
  },
  find: async ({ client, inputs }) => (await open(client, inputs, inputs.identifier).find()) && inputs.identifier,
  async create({ client, inputs }) {
    const query = { ignoreError: inputs.ignoreError, withServiceV2: true };
    await open(client, inputs, inputs.identifier).create(body.completed(inputs.yaml, inputs), { query });
    return inputs.identifier;
  },
  async update({ client, id, inputs, live }) {
    const yaml = body.completed(inputs.yaml, inputs);
    // After a lost reply the version has moved on, and a second write would be refused for that.
    if (body.saysTheSame(yaml, live.yaml, false)) return;
    await open(client, inputs, id).update(yaml, {
      query: { ignoreError: inputs.ignoreError },
      ifMatch: inputs.ifMatch,
    });
  },
  delete: ({ client, id, state }) => open(client, state, id).delete({ ifMatch: state.ifMatch }),
});
