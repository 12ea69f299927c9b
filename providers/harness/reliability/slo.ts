import { ReliabilityObjects, slos } from "../../../clients/harness/reliability";
import { precaution } from "../../../operation";
import { getOwn, number, object, set, string } from "../../core";
import { lookupOf } from "../shared/lookup";
import { tags } from "../shared/tags";
import { address, reliabilityObject, wholeRequest } from "./family";
import { notificationRuleRefs } from "./linkedRules";
import { asDeclared, spec } from "./specs";

const sloTarget = object(
  {
    /** The kind of period. `Calender` is Harness's spelling. */
    type: string({ required: true, oneOf: ["Rolling", "Calender"] }),
    /** How much of the period must be good, in percent. */
    sloTargetPercentage: number({ required: true, min: 0, max: 100 }),
    /** The period as JSON: `{"periodLength":"28d"}`, or `{"type":"Monthly","spec":{"dayOfMonth":1}}`. */
    spec: spec({ required: true }),
  },
  { required: true },
);

const request = object(
  {
    /** The name that Harness displays. */
    name: string({ required: true }),
    /** What it is for. */
    description: string({ cleared: "" }),
    /** Labels, each `key:value` or a bare `key`. The value may hold colons. */
    tags: tags({ within: (inputs) => getOwn(inputs.request, "tags") }),
    /** The identifiers of the user journeys that it is about. */
    userJourneyRefs: set(string(), { required: true }),
    /** What is promised, and over what period. */
    sloTarget,
    /** Whether it measures one monitored service, or weighs other SLOs. */
    type: string({ required: true, oneOf: ["Simple", "Composite"], replaceOnChange: true }),
    /** As JSON: the monitored service, health source and indicators, or the SLOs and their weights. */
    spec: spec({ required: true }),
    /** The rules that alert on it. Their type must be `ServiceLevelObjective`. */
    notificationRuleRefs,
  },
  wholeRequest,
);

/** A service level objective. */
export const slo = reliabilityObject({
  type: "platform.Slo",
  route: slos,
  inputs: {
    ...address,
    /** Its settings. A new one needs them. */
    request,
  },
  holds: "its error budget's history and its annotations",
  // Harness clears the resets at every update, even of the description. A rolling period cannot have any.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/srm-service/modules/cv-nextgen-service/service/src/main/java/io/harness/cvng/servicelevelobjective/services/impl/ServiceLevelObjectiveV2ServiceImpl.java
  async judge({ client, id, state, changed }) {
    const { orgId, projectId, request: before } = state;
    if (!changed.includes("request") || before?.sloTarget?.type === "Rolling") return {};
    const resets = await precaution(() => new ReliabilityObjects(client, slos, { orgId, projectId }).budgetResets(id));
    if (!resets?.length) return {};
    return { erases: "a change to request would erase the resets of its error budget", erasing: ["request"] };
  },
  withDeclaredSpecs: (live, declared) => ({
    ...(asDeclared(live, declared) as object),
    sloTarget: asDeclared(live.sloTarget, declared.sloTarget),
  }),
  withLists: (body) => ({ ...body, notificationRuleRefs: body.notificationRuleRefs ?? [] }),
});

/** Reads a service level objective. */
export const getSlo = lookupOf(slo);
