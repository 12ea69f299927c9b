// A set is read as Kubernetes has it, and written as Protocol Buffers, which have no type for "any JSON" or for "a number
// or a text". So a few values have another form in a write, those that the program never set too.
// https://github.com/harness/mcp-server/blob/59bfd120f9619cf1b232825a2286bfacc6d7ee0c/src/registry/toolsets/gitops.ts#L64
// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/nextgen/model_intstr_int_or_string_serializer.go
import { isRecord, mapValues, type Values } from "../../../core";

type Convert = (value: unknown) => unknown;

/** Converts what is at a path, in which `*` is every item or key, and `a|b` either key. */
function at(path: string, convert: Convert): Convert {
  const [step = "", ...rest] = path.split(".");
  const inner = rest.length > 0 ? at(rest.join("."), convert) : convert;
  return (value) => {
    if (Array.isArray(value)) return step === "*" ? value.map(inner) : value;
    const isMeant = (key: string): boolean => step === "*" || step.split("|").includes(key);
    return isRecord(value)
      ? mapValues(value, (item, key) => (isMeant(key) && item != null ? inner(item) : item))
      : value;
  };
}

const all =
  (...converts: Convert[]): Convert =>
  (value) =>
    converts.reduce((result, convert) => convert(result), value);

const asBytes: Convert = (value) => ({ raw: Buffer.from(JSON.stringify(value)).toString("base64") });

/** A value that only looks like JSON in bytes, such as `{ raw: "yes" }`, stays as it is. */
const fromBytes: Convert = (value) => {
  if (!isRecord(value) || typeof value.raw !== "string" || Object.keys(value).length > 1) return value;
  try {
    return JSON.parse(Buffer.from(value.raw, "base64").toString());
  } catch {
    return value;
  }
};

const inHelmValues = (convert: Convert): Convert =>
  all(at("template.spec.source.helm.valuesObject", convert), at("template.spec.sources.*.helm.valuesObject", convert));

const inParameters = (convert: Convert): Convert =>
  all(at("list.elements.*", convert), at("plugin.input.parameters.*", convert));

const inChildren = (convert: Convert): Convert => at("matrix|merge.generators.*", convert);

/** The field for Helm's values gives bytes itself, and a read may show either form. */
const helmValuesAsBytes = inHelmValues(all(fromBytes, asBytes));

const asNumber: Convert = (text) => (text === "" ? undefined : Number(text));

/** Argo CD reads a matrix or a merge inside another as plain JSON, in which a 64-bit number is no text. */
const asPlainJson = all(
  inHelmValues(fromBytes),
  at("requeueAfterSeconds", asNumber),
  at("template.spec.revisionHistoryLimit", asNumber),
  at("template.spec.syncPolicy.retry.limit", asNumber),
  at("template.spec.syncPolicy.retry.backoff.factor", asNumber),
);

const KINDS = "list|clusters|git|scmProvider|pullRequest|clusterDecisionResource|plugin";
const simpleForWrite = all(inParameters(asBytes), at(KINDS, helmValuesAsBytes));
const innermostForWrite = all(asPlainJson, at(`generators.*.${KINDS}`, asPlainJson), asBytes);

const inSteps = (convert: Convert): Convert => at("strategy.rollingSync.steps.*.maxUpdate", convert);

const asIntOrString: Convert = (limit) =>
  limit === ""
    ? undefined
    : /^\d+$/.test(String(limit))
      ? { type: "0", intVal: Number(limit) }
      : { type: "1", strVal: limit };

const fromIntOrString: Convert = (limit) => (isRecord(limit) ? limit.strVal || (limit.intVal ?? 0) : limit);

const writing = all(
  helmValuesAsBytes,
  inSteps(asIntOrString),
  at(
    "generators.*",
    all(
      simpleForWrite,
      at("matrix|merge", helmValuesAsBytes),
      inChildren(all(simpleForWrite, at("matrix|merge", innermostForWrite))),
    ),
  ),
);

const reading = all(
  inSteps(fromIntOrString),
  at(
    "generators.*",
    all(inParameters(fromBytes), inChildren(all(inParameters(fromBytes), at("matrix|merge", fromBytes)))),
  ),
);

/** A set's `spec`, as a write takes it. */
export const specForWrite = (spec: unknown): Values => writing(spec) as Values;

/** A set's `spec` as Kubernetes has it, whichever form a reply came in. */
export const specAsRead = (spec: unknown): Values => reading(spec) as Values;
