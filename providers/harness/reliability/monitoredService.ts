import type { Entity } from "../../../clients/harness";
import { monitoredServices, ReliabilityObjects } from "../../../clients/harness/reliability";
import { boolean, canonical, getOwn, isEmpty, list, object, string, type ValueOf, type Values } from "../../core";
import { lookupOf } from "../shared/lookup";
import { sameScope } from "../shared/references";
import { tags } from "../shared/tags";
import { ENVIRONMENT, SERVICE, TEMPLATE } from "../shared/targets";
import { address, reliabilityObject, wholeRequest } from "./family";
import { notificationRuleRefs } from "./linkedRules";
import { changeSources, dependencies, healthSources } from "./sources";
import { eachAsDeclared } from "./specs";

/** Harness has no way to end the link to a template. */
const templateLink = { serverDefault: true, emptyIsUnset: true };

const request = object(
  {
    /** The name that Harness displays. */
    name: string({ required: true }),
    /** Whether it is an application in one environment, or infrastructure that several share. */
    type: string({ required: true, oneOf: ["Application", "Infrastructure"], replaceOnChange: true }),
    /** What it is for. */
    description: string({ cleared: "" }),
    /** The service that is monitored. */
    serviceRef: string({ required: true, replaceOnChange: true, references: SERVICE }),
    /** The environment that the service runs in. `environmentRefLists` takes its place when that is set. */
    environmentRef: string({
      required: true,
      replaceOnChange: true,
      references: ENVIRONMENT,
      // Harness keeps only the list, and shows one of its items here.
      normalize: (reference, inputs) => isEmpty(getOwn(inputs.request, "environmentRefLists")) && reference,
    }),
    /** The environments, for infrastructure that is in several. */
    environmentRefLists: list(string({ references: ENVIRONMENT }), {
      wire: "environmentRefList",
      replaceOnChange: true,
      serverDefault: true,
      emptyIsUnset: true,
    }),
    /** Labels, each `key:value` or a bare `key`. The value may hold colons. */
    tags: tags({ within: (inputs) => getOwn(inputs.request, "tags") }),
    /** The tools that its metrics and logs come from. */
    healthSources,
    /** Where its deployments, incidents and other changes come from. */
    changeSources,
    /** The monitored services that it depends on. */
    dependencies,
    /** The rules that alert on it. Their type must be `MonitoredService`. */
    notificationRuleRefs,
    /** The template that it was made from. Harness notes the link, and fills nothing in from it. */
    templateRef: string({ ...templateLink, wire: "template.templateRef", references: TEMPLATE }),
    /** The version of that template. */
    versionLabel: string({ ...templateLink, wire: "template.versionLabel" }),
    /** Whether Harness collects its health data. Unset, that is left as it is. */
    enabled: boolean({ serverDefault: true, inBody: false }),
  },
  {
    ...wholeRequest,
    validate: ({ templateRef, versionLabel }) =>
      !templateRef !== !versionLabel && "needs both templateRef and versionLabel, or neither",
  },
);

function fixedPartOf(settings: Partial<ValueOf<typeof request>> = {}): string {
  const { type, serviceRef, environmentRef, environmentRefLists: environments } = settings;
  return canonical([type, serviceRef, isEmpty(environments) ? [environmentRef] : environments]);
}

const sourcesOf = (entity: Entity): Values => Object(entity.sources) as Values;

/** A service in an environment, with the sources of its health and of its changes. */
export const monitoredService = reliabilityObject({
  type: "platform.MonitoredService",
  route: monitoredServices,
  inputs: {
    ...address,
    /** Its settings. A new one needs them. */
    request,
  },
  holds: "its health history and change events",
  // A project has one monitored application for each service and environment.
  collides: (olds, news) =>
    sameScope(olds, news) &&
    (olds.identifier === news.identifier ||
      (["serviceRef", "environmentRef"] as const).every((name) => olds.request?.[name] === news.request?.[name])),
  // A list of just the environment that it is in already changes nothing.
  judge: async ({ state, inputs }) =>
    fixedPartOf(state.request) === fixedPartOf(inputs.request) ? { inPlace: ["request"] } : {},

  withDeclaredSpecs: (live, declared) => ({
    ...live,
    // Harness makes a list of a lone `environmentRef`. In state, the bridged package would take that for a change.
    environmentRefList:
      isEmpty(declared.environmentRefLists) && canonical(live.environmentRefList) === canonical([live.environmentRef])
        ? undefined
        : live.environmentRefList,
    sources: {
      healthSources: eachAsDeclared(sourcesOf(live).healthSources, declared.healthSources, "identifier"),
      changeSources: eachAsDeclared(sourcesOf(live).changeSources, declared.changeSources, "identifier"),
    },
    dependencies: eachAsDeclared(
      live.dependencies,
      declared.dependencies,
      "monitoredServiceIdentifier",
      "dependencyMetadata",
    ),
  }),
  withLists: (body) => ({
    ...body,
    tags: body.tags ?? {},
    sources: { healthSources: sourcesOf(body).healthSources ?? [], changeSources: sourcesOf(body).changeSources ?? [] },
  }),
  override: (family) => {
    const complete: typeof family.complete = async ({ client, id, inputs, live }) => {
      const enabled = inputs.request?.enabled;
      if (enabled === undefined || enabled === !!live.enabled) return;
      await new ReliabilityObjects(client, monitoredServices, inputs).setMonitoring(id, enabled);
    };
    return {
      complete,
      // Its list works out every item's health, and has no filter for identifiers. Harness itself refuses a duplicate.
      async find({ client, inputs }) {
        const filter = { serviceIdentifier: inputs.request?.serviceRef };
        return (await new ReliabilityObjects(client, monitoredServices, inputs).find(inputs.identifier, filter))
          ?.identifier;
      },
      async update(context) {
        await family.update(context);
        await complete({ ...context, outdated: false });
      },
    };
  },
});

/** Reads a monitored service. */
export const getMonitoredService = lookupOf(monitoredService);
