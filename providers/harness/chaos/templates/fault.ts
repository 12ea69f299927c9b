import type { Entity } from "../../../../clients/harness";
import { boolean, integer, isEmpty, list, object, omit, set, string, updateAt, type Values } from "../../../core";
import { record } from "../fields";
import { requiredVariable } from "../kubernetes";
import { readTemplate, template, templateFields, templateLookup, templatesAt } from "./family";
import { faultAccess } from "./faultAccess";
import { faultPod } from "./faultPod";
import { faultTarget } from "./faultTarget";
import { templateVariable } from "./fields";

const FIRST_REVISION = "v1";

const summary = {
  ...templateFields,
  /** The revision that the resource stands for. Another value adds a revision, and leaves the old one. Unset, it is `v1` at first. */
  revision: string({ serverDefault: true, emptyIsUnset: true, changesWith: "any" }),
  /** Its type, such as `Custom`. */
  type: string(),
  /** The categories that it is listed under. */
  categories: set(string(), { wire: "category" }),
  /** The kinds of infrastructure that it runs on. */
  infrastructures: set(string(), { wire: "infras" }),
  /** The rights that it needs, such as `Basic`. */
  permissionsRequired: string(),
  /** The variables that its settings can use. */
  variables: list(object(templateVariable, { encode: (variable) => ({ value: "", ...(variable as Values) }) }), {
    key: "name",
  }),
};

const chaos = object({
  ...faultAccess,
  /** The name of the fault that it injects. */
  faultName: string(),
  /** The fault's parameters. */
  params: list(object(requiredVariable), { key: "name" }),
  /** The pod that injects it. */
  kubernetes: faultPod,
  /** How the state of its pods is checked. */
  statusCheckTimeouts: object({
    /** The seconds between looks. */
    delay: integer(),
    /** The seconds after which it gives up. */
    timeout: integer(),
  }),
});

const outputs = {
  ...record,
  /** The identity of its hub. */
  hubRef: string({ changesWith: [] }),
  /** Whether Harness supplies it. */
  isEnterprise: boolean({ changesWith: "any" }),
};

// Harness may show this name whatever name it was sent.
// https://github.com/harness/terraform-provider-harness/blob/v0.45.0/internal/service/chaos/fault_template/resource_fault_template_schema.go
const CUSTOM_FAULT = "byoc-injector";

function withFaultName(live: Entity, declared: string | undefined): Entity {
  const shown = (live.spec as { chaos?: Entity } | undefined)?.chaos?.faultName;
  return shown === CUSTOM_FAULT && declared
    ? (updateAt(live, ["spec", "chaos", "faultName"], () => declared) as Entity)
    : live;
}

/** A template of a fault: what is injected, by which pod, and into what. */
export const chaosFaultTemplate = template({
  kind: "fault",
  type: "chaos.FaultTemplate",
  inputs: {
    ...summary,
    /** The API version of its manifest. Harness's own templates have none. */
    apiVersion: string(),
    /** The kind of its manifest. Harness's own templates have none. */
    kind: string(),
    /** Words that a search finds it by. */
    keywords: set(string()),
    /** The platforms that it works on. */
    platforms: set(string()),
    /** Pages about it. */
    links: list(
      object({
        /** The page's title. */
        name: string({ required: true }),
        /** Its URL. */
        url: string({ required: true }),
      }),
    ),
    /** What it does. */
    spec: object({
      /** The fault. */
      chaos,
      /** What it is injected into. */
      target: faultTarget,
    }),
  },
  outputs,
  importHints: ["revision"],
  override: (family) => ({
    async read({ client, state, wanted }) {
      // An update first reads before the revision that it is to add exists.
      const revisions = new Set([wanted?.revision || state.revision, state.revision]);
      for (const revision of revisions) {
        const found = await readTemplate("fault", client, state, revision || undefined);
        if (!found) continue;
        // A template with no spec is sent an empty one, which the bridged package would take for a block to remove.
        const { spec } = wanted ?? state;
        return !spec && isEmpty(found.spec) ? omit(found, "spec") : withFaultName(found, spec?.chaos?.faultName);
      }
      return undefined;
    },
    create: (context) => family.create({ ...context, body: { revision: FIRST_REVISION, spec: {}, ...context.body } }),
    update(context) {
      const { client, inputs, live } = context;
      const merged: Entity = { spec: {}, ...context.merged };
      if (merged.revision === live.revision) return family.update({ ...context, merged });
      return templatesAt("fault", client, inputs).create(omit(merged, "isDefault"));
    },
  }),
});

/** Reads a fault template by its identity or its name. */
export const getChaosFaultTemplate = templateLookup({
  kind: "fault",
  name: "chaos.getFaultTemplate",
  outputs: {
    ...summary,
    ...outputs,
    /** The revision. Unset, it is `v1` or, with no such revision, the latest. */
    revision: string(),
    /** The name of the fault that it injects. */
    faultName: string({ readFrom: "spec.chaos.faultName" }),
    /** The kind of infrastructure that it is for. */
    infrastructureType: string({ readFrom: "infraType" }),
    /** Whether this is the default revision. */
    isDefault: boolean(),
  },
  expectable: ["revision"],
  usualRevision: FIRST_REVISION,
});
