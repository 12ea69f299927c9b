// Two resources for the same overrides: one gives the whole YAML, and the other what is inside it.
import * as stored from "../../../clients/harness/stored";
import { isEmpty, isRecord, mapValues, pick, yamlPosition, type Objection, type Values } from "../../core";
import { classicGitFields } from "../git/fields";
import { storedEntity, type StoredOptions } from "../git/lifecycle";
import { storedLookupOf } from "../git/lookup";
import { changesYaml, obstacleInGit } from "../git/replacement";
import { agreeOn, inEveryScope } from "../shared/listing";
import { atEveryScope } from "../shared/references";
import { YamlBody } from "../yaml/body";
import { collides, identifierOf, targetFields, targetOf, targetRules, type Target } from "./target";

const importsNoCluster = ({ importFromGit, clusterId }: Values): Objection =>
  !!importFromGit &&
  !!clusterId && { path: "importFromGit", reason: "cannot be set with clusterId: Harness's import names no cluster" };

const optionsFor = (route: stored.OverrideRoute, body: YamlBody): StoredOptions<Target> => ({
  body,
  spelling: { source: "gitDetails", branch: "branch", harnessCode: "isHarnessCodeRepo" },
  identity: ["orgId", "projectId", "type", "envId", "serviceId", "infraId", "clusterId"],
  idOf: identifierOf,
  // A reference can be spelt with or without its scope, and Harness finds an override only by the first spelling.
  open: (client, at, id, live) =>
    new stored.Override(client, route, at, id, {
      ...targetOf(at),
      ...pick((live ?? {}) as Partial<stored.OverrideTarget>, "environmentRef", "serviceRef"),
    }),
  leavesGit: true,
});

const shared = {
  validate: [...targetRules, importsNoCluster],
  collides,
  idFrom: ["identifier", "envId", "serviceId", "infraId", "clusterId"] as const,
  importId: atEveryScope("{id}"),
};

/** A replacement for the same target deletes first, so its create must not then fail on the old file. */
const obstacleFor =
  (body: YamlBody) =>
  (olds: Values, news: Values): string | false =>
    changesYaml(body, olds, news) && collides(olds, news) && obstacleInGit(olds, news);

const whole = new YamlBody({ root: "overrides" });

/**
 * Variables, manifests and files that take the place of a service's own in one environment, kept in Harness or in Git.
 */
export const overrides = storedEntity({
  type: "platform.Overrides",
  ...optionsFor(stored.overrides, whole),
  inputs: {
    ...targetFields,
    /** The values, under the key `overrides`. It is compared by what it says. */
    yaml: whole.field({ serverDefault: true }),
    ...classicGitFields,
  },
  ...shared,
  refuseReplacement: obstacleFor(whole),
  listing: { comesOutAs: "platform.ServiceOverridesV2", overlaps: agreeOn("id", "orgId", "projectId") },
});

/**
 * Harness writes this YAML anew from what it understood, with `false` and empty lists for what was left out.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/serviceoverrides/resources/ServiceOverridesResource.java#L644
 */
function withoutDefaults(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(withoutDefaults);
  if (!isRecord(node)) return node;
  return mapValues(mapValues(node, withoutDefaults), (value) =>
    isEmpty(value) || value === "false" ? undefined : value,
  );
}

const inside = new YamlBody({ withoutDefaults });

/**
 * When the values are under a top-level key, Harness ignores them and saves an empty override.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/127-cd-nextgen-entities/src/main/java/io/harness/ng/core/serviceoverridev2/beans/ServiceOverridesSpec.java#L42
 */
function hasNoRoot({ yaml = "" }: Values): Objection {
  const positions = ["overrides", "serviceOverrides"].map((key) => yamlPosition(yaml as string, [key]));
  const position = positions.find(Boolean);
  return (
    position && {
      path: "yaml",
      reason: `must start with variables, manifests and the like, not have them under a key as at ${position}`,
    }
  );
}

/** The same overrides as `Overrides`, given without their top-level key. */
export const serviceOverridesV2 = storedEntity({
  type: "platform.ServiceOverridesV2",
  ...optionsFor(stored.serviceOverrides, inside),
  inputs: {
    ...targetFields,
    /** The values: `variables`, `manifests`, `configFiles` and so on. It is compared by what it says. */
    yaml: inside.field({ serverDefault: true }),
    ...classicGitFields,
  },
  ...shared,
  validate: [...shared.validate, hasNoRoot],
  refuseReplacement: obstacleFor(inside),
  listing: inEveryScope(async ({ client, scope }) =>
    (await stored.listOverrides(client, scope)).map(({ identifier }) => ({
      identifier,
      label: `${identifier} override`,
    })),
  ),
  deriveInputs: ({ identifier, ...derived }) =>
    identifier === identifierOf(derived) ? derived : { ...derived, identifier },
});

/** Reads an override. `gitDetails.branch` chooses the branch. */
export const getOverrides = storedLookupOf(overrides);

/** Reads an override, and gives its YAML without the top-level key. `gitDetails.branch` chooses the branch. */
export const getServiceOverridesV2 = storedLookupOf(serviceOverridesV2);
