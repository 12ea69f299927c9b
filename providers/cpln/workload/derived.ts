// An update keeps what the program never set. Some of that the server derived from fields that are now changing, and
// would be wrong or refused if it were sent back.
import { lastSegment } from "../fields/links";
import type { WorkloadInputs } from "./inputs";
import type { Container, Options, Probe, Spec } from "./spec";

type DeclaredContainer = NonNullable<WorkloadInputs["containers"]>[number];

/** Leaves out the derived values that no longer hold, so that the server derives them again. */
export function withoutOutdatedDefaults(wanted: Spec, live: Spec, inputs: WorkloadInputs): Spec {
  const spec = structuredClone(wanted);
  inputs.containers?.forEach((declared, index) => {
    const [container, before] = [spec.containers?.[index], live.containers?.find(({ name }) => name === declared.name)];
    if (container && before) forgetProbePorts(container, before, declared);
  });
  forgetScaling(spec.type, spec.defaultOptions, live.defaultOptions, inputs.options);
  inputs.localOptions?.forEach((declared, index) => {
    const before = live.localOptions?.find(
      ({ location = "" }) => lastSegment(location) === lastSegment(declared.location),
    );
    forgetScaling(spec.type, spec.localOptions?.[index], before, declared);
  });
  return spec;
}

// When a probe names no port, the server gives it the container's first, or a gRPC probe the first gRPC one.
// https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/workload/validate.go (defaultProbePorts)
function defaultPort({ port, ports = [] }: Container, method: keyof Probe): number | undefined {
  const preferred = ports.find(({ protocol }) => method === "grpc" && protocol === "grpc");
  return (preferred ?? ports[0])?.number ?? port;
}

function forgetProbePorts(container: Container, before: Container, declared: DeclaredContainer): void {
  for (const probe of ["readinessProbe", "livenessProbe"] as const) {
    for (const method of ["httpGet", "tcpSocket", "grpc"] as const) {
      const target = container[probe]?.[method];
      if (!target || declared[probe]?.[method]?.port !== undefined) continue;
      const wasDerived = target.port === defaultPort(before, method);
      if (wasDerived && target.port !== defaultPort(container, method)) delete target.port;
    }
  }
}

function forgetScaling(type: string, options?: Options, before?: Options, declared?: WorkloadInputs["options"]): void {
  const scaling = options?.autoscaling;
  if (!scaling || !before || !declared) return;
  const { metric, target, metricPercentile } = declared.autoscaling ?? {};
  // A standard workload's default metric follows from Capacity AI.
  const wasDerived = type === "standard" && scaling.metric === (before.capacityAI ? "disabled" : "cpu");
  if (metric === undefined && wasDerived && options.capacityAI !== before.capacityAI) delete scaling.metric;
  if (scaling.metric === before.autoscaling?.metric) return;
  // These two mean something only for the metric that they came with.
  if (target === undefined) delete scaling.target;
  if (metricPercentile === undefined) delete scaling.metricPercentile;
}
