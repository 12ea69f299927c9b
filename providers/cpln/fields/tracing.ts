import { map, number, object, string, type FieldOptions, type Values } from "../../core";
import { linkTo } from "./links";

const PROVIDERS = ["lightstep", "otel", "controlplane"] as const;

interface Tracing {
  provider?: Values;
  /** An older copy of `provider.lightstep`. Unconfirmed: the server keeps it up by itself. */
  lightstep?: unknown;
}

/** The three blocks share `spec.tracing`, where the one key under `provider` says which is meant. */
function tracedBy(provider: (typeof PROVIDERS)[number]): FieldOptions<unknown> {
  const rivals = PROVIDERS.filter((other) => other !== provider);
  return {
    wire: "spec.tracing",
    variant: Object.fromEntries(rivals.map((rival) => [`spec.tracing.provider.${rival}`, undefined])),
    encode: (tracing: Tracing) => ({
      ...tracing,
      lightstep: undefined,
      provider: { [provider]: {}, ...tracing.provider },
    }),
    decode: (tracing: Tracing) => (tracing.provider?.[provider] ? tracing : undefined),
  };
}

const common = {
  /** The percentage of requests to trace, to two decimal places. */
  sampling: number({ required: true, min: 0, max: 100, normalize: (percent) => Math.round(percent * 100) }),
  /** Tags to put on every span. */
  customTags: map(
    string({
      maxLength: 50,
      encode: (value) => ({ literal: { value } }),
      decode: (tag: { literal?: { value?: string } }) => tag.literal?.value,
    }),
  ),
};

/** The inputs that choose where traces go. */
export const tracing = {
  /** Sends traces to Lightstep. */
  lightstepTracing: object(
    {
      ...common,
      /** The host and port of the workload that collects them. */
      endpoint: string({ required: true, wire: "provider.lightstep.endpoint" }),
      /** A link to the opaque secret that holds the access token. */
      credentials: string({ ...linkTo("secret"), wire: "provider.lightstep.credentials" }),
    },
    tracedBy("lightstep"),
  ),
  /** Sends traces to an OpenTelemetry collector. */
  otelTracing: object(
    {
      ...common,
      /** The collector's host and port. */
      endpoint: string({ required: true, wire: "provider.otel.endpoint" }),
    },
    tracedBy("otel"),
  ),
  /** Keeps traces in Control Plane. */
  controlplaneTracing: object(common, tracedBy("controlplane")),
};

export const TRACING_CHOICES = ["lightstepTracing", "otelTracing", "controlplaneTracing"] as const;
