import type { LifecycleCase, LifecycleData, Need } from "../../../../testing";
import { SHOP, needScopes } from "../support";
import * as fme from "./support";
import { needId, ruleFor, serving } from "./support";

const SCOPE = ["orgId", "projectId"];
const ELSEWHERE = { orgId: { ...SHOP, orgId: "acme2" }, projectId: { ...SHOP, projectId: "shop2" } };

/**
 * An id belongs to one project, so a change of scope changes it too. `make` gives the inputs for one place, and is
 * called for the example's, for a second in the same project, and for one in each other project.
 */
async function places(need: Need, idInput: string, make: (scope: object, name: string) => Promise<object>) {
  await needScopes(need);
  const at = async (scope: object, name: string) => ({ ...scope, ...(await make(scope, name)) });
  const [home, changes] = [await at(SHOP, "first"), {} as LifecycleData["changes"]];
  for (const [input, scope] of Object.entries({ [idInput]: SHOP, ...ELSEWHERE })) {
    const place = await at(scope, "second");
    changes[input] = (example) => ({ ...example, ...place });
  }
  return { home, changes };
}

const withTrafficTypes = (need: Need) =>
  places(need, "trafficTypeId", async (scope, name) => ({
    trafficTypeId: await needId(need, fme.TRAFFIC_TYPE, name, scope),
  }));

/** Environments whose projects have the flags or segments `beta` and `beta2`, which `association` puts in each. */
function withEnvironments(need: Need, type?: string, association?: string) {
  const filled = new Set<object>();
  return places(need, "environmentId", async (scope, name) => {
    const environmentId = await needId(need, fme.ENVIRONMENT, name, scope);
    const names = scope === SHOP ? ["beta", "beta2"] : ["beta"];
    if (type && !filled.has(scope)) {
      const trafficTypeId = await needId(need, fme.TRAFFIC_TYPE, "account", scope);
      for (const name of names) await need(type, { ...scope, trafficTypeId, name });
    }
    filled.add(scope);
    if (association) for (const segmentName of names) await need(association, { ...scope, environmentId, segmentName });
    return { environmentId };
  });
}

const inProject = (resource: string, data: LifecycleData): LifecycleCase => ({
  resource,
  data: (need) => needScopes(need).then(() => data),
});

export const environment = inProject(fme.ENVIRONMENT, {
  examples: [
    {
      ...SHOP,
      name: "Production",
      production: true,
      changePermissions: {
        allowKills: true,
        areApprovalsRequired: true,
        areApproversRestricted: true,
        approvers: [{ id: "release_managers", name: "Release managers", type: "group" }],
        approvalSkippableBies: [{ id: "deployer", name: "Deployer", type: "api_key" }],
      },
    },
  ],
  replaces: SCOPE,
  skip: { "lose a create": "only the reply names its keys, and it cannot be deleted while it has them" },
});

export const trafficType = inProject(fme.TRAFFIC_TYPE, {
  examples: [{ ...SHOP, name: "account", displayAttributeId: "company" }],
  replaces: [...SCOPE, "name", "displayAttributeId"],
});

export const flagSet = inProject(fme.FLAG_SET, {
  examples: [{ ...SHOP, name: "front_end", description: "For the web app" }],
  replaces: [...SCOPE, "name", "description"],
});

export const apiKey: LifecycleCase = {
  resource: fme.API_KEY,
  async data(need) {
    const { home, changes } = await withEnvironments(need);
    const NO_READ = "FME has no read for a key";
    return {
      examples: [{ ...home, name: "Backend", apiKeyType: "server_side" }],
      replaces: [...SCOPE, "environmentId", "name", "apiKeyType"],
      changes,
      skip: { vanish: NO_READ, "ignore delete": NO_READ, "lose a create": NO_READ },
    };
  },
};

export const attribute: LifecycleCase = {
  resource: fme.ATTRIBUTE,
  async data(need) {
    const { home, changes } = await withTrafficTypes(need);
    const settings = { description: "What they pay for", isSearchable: true, suggestedValues: ["free", "gold"] };
    return {
      examples: [{ ...home, identifier: "tier", displayName: "Plan", dataType: "string", ...settings }],
      replaces: [...SCOPE, "trafficTypeId", "identifier"],
      changes: { ...changes, dataType: "set" },
    };
  },
};

const ofTrafficType = (resource: string, settings: object, replaces: string[] = []): LifecycleCase => ({
  resource,
  async data(need) {
    const { home, changes } = await withTrafficTypes(need);
    return {
      examples: [{ ...home, name: "beta", ...settings }],
      replaces: [...SCOPE, "trafficTypeId", "name", ...replaces],
      changes,
    };
  },
});

const described = { description: "Early access" };

export const flag = ofTrafficType(fme.FLAG, { ...described, tags: ["checkout", "web"] });
export const segment = ofTrafficType(fme.SEGMENT, described, ["description"]);
export const largeSegment = ofTrafficType(fme.LARGE_SEGMENT, described, ["description"]);
export const ruleBasedSegment = ofTrafficType(fme.RULE_BASED_SEGMENT, {});

const inEnvironment = (
  resource: string,
  needs: string[],
  settings: object,
  own?: LifecycleData["changes"],
): LifecycleCase => ({
  resource,
  async data(need) {
    const { home, changes } = await withEnvironments(need, needs[0], needs[1]);
    const nameInput = resource === fme.DEFINITION ? "flagName" : "segmentName";
    return {
      examples: [{ ...home, [nameInput]: "beta", ...settings }],
      replaces: [...SCOPE, "environmentId", nameInput],
      changes: { ...changes, ...own },
    };
  },
});

const rules = [{ ...ruleFor("gold"), buckets: [{ treatment: "on", size: 100 }] }];

export const definition = inEnvironment(
  fme.DEFINITION,
  [fme.FLAG],
  { definition: serving({ rules, trafficAllocation: 80, title: "Roll out", comment: "Gold first" }) },
  { definition: serving({ trafficAllocation: 50 }) },
);

export const association = inEnvironment(fme.ASSOCIATION, [fme.SEGMENT], {});
export const largeAssociation = inEnvironment(fme.LARGE_ASSOCIATION, [fme.LARGE_SEGMENT], {});
export const segmentKeys = inEnvironment(fme.SEGMENT_KEYS, [fme.SEGMENT, fme.ASSOCIATION], { keys: ["k1", "k2"] });

export const ruleBasedAssociation = inEnvironment(
  fme.RULE_BASED_ASSOCIATION,
  [fme.RULE_BASED_SEGMENT],
  { definitionJson: JSON.stringify({ rules: [ruleFor("gold")], excludedKeys: ["k2", "k1"], title: "Gold" }) },
  { definitionJson: JSON.stringify({ rules: [ruleFor("free")] }) },
);
