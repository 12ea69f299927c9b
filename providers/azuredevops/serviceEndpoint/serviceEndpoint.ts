import type { AzureDevOps } from "../../../clients/azuredevops";
import {
  extend,
  getOwn,
  map,
  string,
  UNKNOWN,
  type Fields,
  type Hooks,
  type MemberHooks,
  type NoFields,
  type Objection,
  type ResourceDefinition,
  type Values,
  type ValuesOf,
} from "../../core";
import { inProject, notBlank } from "../fields";
import { sameName } from "../names";
import { azuredevops } from "../vendor";
import { amend, draftOf, entry, putBack, respell, type Amendment, type Draft } from "./document";
import { Endpoints, everyEndpoint, refusePartial, type Endpoint } from "./endpoints";
import { registerKind } from "./listing";
import { DATA, SCHEME } from "./options";
import { SparingUpdate, unchangedSecrets } from "./secrets";

/** The entry of `data` that says how a Kubernetes endpoint signs in. Two ways share a scheme. */
const CLUSTER_ACCESS = "authorizationType";

export const described = {
  /** What the endpoint is for. */
  description: string({ default: "Managed by Terraform", maxLength: 1024 }),
};

/** For `deriveInputs`. An endpoint with no description would get the default one at its first update. */
export const withOwnDescription = <Inputs extends object>(derived: Inputs, state: Values): Inputs =>
  state.description ? derived : { ...derived, description: "" };

const common = {
  ...inProject,
  /** The name that pipelines refer to it by, unique in the project. */
  serviceEndpointName: string({ ...notBlank, required: true, wire: "name" }),
  ...described,
};

export const summary = {
  /** Holds `scheme`, the way that the endpoint authenticates. */
  authorization: map(string(), { wire: "authorizationSummary" }),
};

interface Kind<I extends Fields, O extends Fields> extends MemberHooks<
  AzureDevOps,
  NoInfer<typeof common & I>,
  NoInfer<typeof summary & O>,
  Endpoint
> {
  type: string;
  /**
   * The vendor's name for this kind of endpoint. The spec lists none, so each is the one that Microsoft's provider
   * sends.
   * https://github.com/microsoft/terraform-provider-azuredevops/tree/5152042c/azuredevops/internal/service/serviceendpoint
   */
  endpointType: string;
  /** The authorization scheme, unless a field names another. */
  scheme: string;
  /** The URL, when no field gives one. */
  url?: string;
  /** The fields of this kind. `wire` maps each to a part of the endpoint: `url`, a `datum` or a `parameter`. */
  inputs: I;
  /** An update leaves out whatever is at an output's `wire`, so give each a `readFrom`. */
  outputs?: O;
  /** What follows from the inputs and is no one field's value. `draft` is the endpoint so far. */
  derive?(inputs: ValuesOf<NoInfer<I>>, draft: Draft): Amendment;
  /** Whether the server should try the credentials, after a create and before an update. */
  testsConnection?(inputs: ValuesOf<NoInfer<I>>): boolean | undefined;
}

/** A kind of service endpoint, which the web interface calls a service connection. */
export function serviceEndpoint<I extends Fields, O extends Fields = NoFields>(
  kind: Kind<I, O>,
): ResourceDefinition<typeof common & I, typeof summary & O> {
  const { endpointType, scheme, url, derive, testsConnection, deriveInputs, ...member } = kind;
  const fields = { ...common, ...member.inputs };
  const authorization: typeof summary.authorization = { ...summary.authorization, changesWith: choosingScheme(fields) };
  const outputs: typeof summary & O = { authorization, ...(member.outputs as O) };

  const finished = (inputs: Values, draft: Draft): Draft => amend(draft, derive?.(inputs as ValuesOf<I>, draft) ?? {});
  const endpointOf = (inputs: Values): Draft =>
    finished(inputs, { ...amend(draftOf(fields, inputs, scheme), { url }), type: endpointType });
  const isTested = (inputs: Values): boolean => !!testsConnection?.(inputs as ValuesOf<I>);

  /**
   * Unconfirmed: when the way of signing in changes, the server refuses the old way's parameters, so they are left out.
   */
  function updated(inputs: Values, live: Endpoint, merged: Draft): Draft {
    const next = finished(inputs, amend(merged, { scheme: merged.authorization?.scheme ?? scheme }));
    const { authorization, data } = endpointOf(inputs);
    const clusterAccess = (endpoint: Pick<Draft, "data">): unknown => entry(endpoint.data, CLUSTER_ACCESS);
    if (clusterAccess(next) !== clusterAccess(live)) return { ...next, authorization, data };
    return sameName(next.authorization?.scheme, live.authorization?.scheme) ? next : { ...next, authorization };
  }

  const family: Hooks<AzureDevOps, typeof common, Fields, Endpoint> = {
    ...everyEndpoint,
    validate: givenOrInEnvironment(fields),
    identity: ["projectId", "serviceEndpointName"],
    listing: member.listing ?? registerKind({ endpointType, schemes: [scheme, ...schemesIn(fields)] }),

    find: async ({ client, inputs }) =>
      (await new Endpoints(client, inputs.projectId).named(inputs.serviceEndpointName))?.id,

    async read({ client, id, state, isRefresh }) {
      const found = await new Endpoints(client, state.projectId).read(id, { isRefresh });
      if (!found) return undefined;
      if (!sameName(found.type ?? endpointType, endpointType)) {
        throw new Error(`the service endpoint ${id} is of type ${found.type}, not ${endpointType}.`);
      }
      const { authorization, data, ...shown } = respell(found, { ...fields, ...outputs });
      if (authorization)
        return { ...shown, data, authorization, authorizationSummary: { scheme: authorization.scheme } };
      // A reader who may not manage the endpoint is not shown its settings, so state's are kept.
      // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/serviceendpoint/commons.go#L463
      const known = amend(endpointOf(state), putBack(member.outputs ?? {}, state));
      return { ...known, ...shown, authorizationSummary: state.authorization, isPartial: true };
    },

    create: async ({ client, inputs }) => (await new Endpoints(client, inputs.projectId).create(endpointOf(inputs))).id,

    async complete({ client, id, inputs, live }) {
      const endpoints = new Endpoints(client, inputs.projectId);
      await endpoints.finishSetUp(live, endpointOf(inputs));
      if (isTested(inputs)) await endpoints.testConnection(id, endpointOf(inputs));
    },

    async update({ client, id, inputs, prior, live, merged }) {
      refusePartial(live);
      const endpoints = new Endpoints(client, inputs.projectId);
      const update = new SparingUpdate(updated(inputs, live, merged), live, unchangedSecrets(fields, prior, inputs));
      if (isTested(inputs)) await endpoints.testConnection(id, update.endpoint);
      await update.send(endpoints, id);
    },

    delete: ({ client, id, state }) => new Endpoints(client, state.projectId).delete(id),
  };
  const asDeclared: NonNullable<typeof deriveInputs> = (derived, state) => {
    const inputs = {
      ...withOwnDescription(derived, state),
      ...secretsOfScheme(fields, getOwn(getOwn(state, "authorization"), "scheme")),
    };
    return deriveInputs?.(inputs, state) ?? inputs;
  };
  return azuredevops.resource(extend(family, { ...member, deriveInputs: asDeclared, inputs: fields, outputs }));
}

/** The schemes that these fields can choose. */
const schemesIn = (fields: Fields): string[] =>
  Object.values(fields).flatMap((field) => {
    if (field.variant?.[SCHEME]) return String(field.variant[SCHEME]);
    return field.kind === "string" && field.wire === SCHEME ? (field.oneOf ?? []) : [];
  });

/** Of the top-level secrets that choose a scheme, an endpoint has only those of its own. */
const secretsOfScheme = (fields: Fields, scheme: unknown): Values =>
  Object.fromEntries(
    Object.entries(fields)
      .filter(([, { writeOnly, variant }]) => writeOnly && variant?.[SCHEME])
      .map(([name, { variant }]) => [name, variant?.[SCHEME] === scheme ? UNKNOWN : undefined]),
  );

/** The inputs that say how the endpoint signs in. */
function choosingScheme(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([name, { variant, wire }]) =>
    variant?.[SCHEME] || wire === DATA + CLUSTER_ACCESS ? name : [],
  );
}

/** The rule behind `requiredOrFrom`. */
function givenOrInEnvironment(fields: Fields): (inputs: Values) => Objection {
  const needed = Object.entries(fields).filter(([, field]) => field.env && field.alwaysShown);
  return (inputs) => {
    const missing = needed.find(([name]) => !inputs[name]);
    return missing && { path: missing[0], reason: `is required, unless ${missing[1].env?.join(" or ")} is set` };
  };
}
