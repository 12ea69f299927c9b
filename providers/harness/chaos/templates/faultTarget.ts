import { list, map, object, string, type Values } from "../../../core";

/** For a field of the bridged package that the API has no place for. */
const ineffective = { unusedWhen: (): string => "as Harness's API has no such field" };

const split = (text: unknown): string[] =>
  String(text)
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean);

const withoutComma = string({ pattern: [/^[^,]*$/, "hold no comma, as Harness keeps them all in one text"] });

const workload = object({
  /** Its kind, such as `deployment`. */
  kind: string(),
  /** Its Kubernetes namespace. */
  namespace: string(),
  /** The names of its objects. */
  names: list(withoutComma, { encode: (names) => (names as string[]).join(), decode: split }),
  /** The labels of its objects. */
  labels: map(withoutComma, {
    validate: (labels) =>
      Object.keys(labels).some((key) => /[,=]/.test(key)) && "has a key with a comma or an equals sign",
    encode: (labels) =>
      Object.entries(labels as Values)
        .map((pair) => pair.join("="))
        .join() || undefined,
    decode(text) {
      const pairs = split(text).map((pair) => /^([^=]*)=(.*)$/s.exec(pair));
      return Object.fromEntries(pairs.flatMap((pair) => (pair ? [pair.slice(1)] : [])));
    },
  }),
  /** Has no effect. */
  annotations: map(string(), ineffective),
  /** Has no effect. */
  annotationCheck: string(ineffective),
});

export const faultTarget = object({
  /** The Kubernetes workloads. */
  kubernetes: list(workload),
  /** Has no effect. */
  application: object(
    {
      /** The application's namespace. */
      appNs: string(),
      /** Its kind. */
      appKind: string(),
      /** Its label. */
      appLabel: string(),
    },
    { ...ineffective, decode: () => undefined },
  ),
});
