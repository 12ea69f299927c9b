// Approvals and task checks follow the spec's models; the rest, and each task's inputs, follow the Terraform provider.
// The defaults and bounds are unconfirmed.
import { z } from "zod";
import { invalid } from "../kit/errors";
import { enumeration, falseByDefault, guid, model, nonBlank, oneOf, optional, parse, withDefault } from "../kit/schema";

interface CheckType {
  name: string;
  settings: z.ZodType<object>;
}

const identities = z.array(model({ id: guid }, "_links descriptor displayName imageUrl isContainer uniqueName url"));

const approval = model({
  approvers: identities.min(1),
  blockedApprovers: withDefault(identities, []),
  executionOrder: withDefault(enumeration({ anyOrder: 1, inSequence: 2 }), "anyOrder"),
  instructions: withDefault(z.string(), ""),
  minRequiredApprovers: withDefault(z.int32().min(0), 0),
  requesterCannotBeApprover: falseByDefault,
});

const template = model({
  repositoryType: oneOf("git", "github", "githubenterprise", "bitbucket"),
  repositoryName: nonBlank,
  repositoryRef: nonBlank,
  templatePath: nonBlank,
});

/** A task's inputs are all text. */
const flagAsText = z.enum(["true", "false"]);
const timeOfDay = z.iso.time({ precision: -1 });
const DAY = "(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day";

const TASK_INPUTS = new Map<string, z.ZodType<object>>([
  [
    "86b05a0c-73e6-4f7d-b3cf-e38f3b39a75b",
    model({
      allowedBranches: z.string(),
      ensureProtectionOfBranch: flagAsText,
      allowUnknownStatusBranch: optional(flagAsText),
    }),
  ],
  [
    "445fde2f-6c39-441c-807f-8a59ff2e075f",
    model({
      businessDays: z
        .string()
        .regex(new RegExp(`^(${DAY}(, ?${DAY})*)?$`), "must be names of days, with commas between"),
      startTime: timeOfDay,
      endTime: timeOfDay,
      timeZone: nonBlank,
    }),
  ],
  [
    "9c3e8943-130d-4c78-ac63-8af81df62dfb",
    model({
      connectedServiceNameSelector: z.enum(["connectedServiceName", "connectedServiceNameARM"]),
      connectedServiceName: optional(z.string()),
      connectedServiceNameARM: optional(z.string()),
      method: z.enum(["OPTIONS", "GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "PATCH"]),
      headers: optional(z.string()),
      body: optional(z.string()),
      urlSuffix: optional(z.string()),
      waitForCompletion: flagAsText,
      successCriteria: optional(z.string()),
    }).refine((inputs) => inputs[inputs.connectedServiceNameSelector], "lacks the input that the selector names"),
  ],
]);

const task = model({
  definitionRef: model({ id: guid, name: nonBlank, version: nonBlank }),
  displayName: nonBlank,
  inputs: z.unknown(),
  retryInterval: optional(z.int32().min(0)),
  linkedVariableGroup: optional(z.string()),
}).transform((settings) => {
  const inputs = TASK_INPUTS.get(settings.definitionRef.id);
  if (!inputs) throw invalid("body.settings.definitionRef.id", "names no task that the sandbox has");
  return { ...settings, inputs: parse(inputs, settings.inputs, "body.settings.inputs") };
});

const CHECK_TYPES = new Map<string, CheckType>([
  ["8c6f20a7-a545-4486-9777-f762fafe0d4d", { name: "Approval", settings: approval }],
  ["2ef31ad6-baa0-403a-8b45-2cbc9b4e5563", { name: "ExclusiveLock", settings: withDefault(model({}), {}) }],
  [
    "4020e66e-b0f3-47e1-bc88-48f3cc59b5f3",
    { name: "ExtendsCheck", settings: model({ extendsChecks: z.array(template).min(1) }) },
  ],
  ["fe1de3ee-a436-41b4-bb20-f6eb4cb879a7", { name: "Task Check", settings: task }],
]);

export function checkType(id: string): CheckType {
  const type = CHECK_TYPES.get(id);
  if (!type) throw invalid("body.type.id", "names no type of check that the sandbox has");
  return type;
}
