export const ENTITY = "harness/platform:IdpCatalogEntity";
export const BLUEPRINT = "harness/platform:IdpEnvironmentBlueprint";
export const ENVIRONMENT = "harness/platform:IdpEnvironment";
export const CHECK = "harness/platform:IdpScorecardCheck";
export const SCORECARD = "harness/platform:IdpScorecard";
export const PLUGIN = "harness/platform:IdpPlugin";

const documentOf = (fields: Record<string, string | undefined>) =>
  Object.entries({ apiVersion: "harness.io/v1", ...fields })
    .flatMap(([key, value]) => (value ? `${key}: ${value}\n` : []))
    .join("");

export const entityYaml = ({ identifier = "web", orgId = "", projectId = "", kind = "Component" } = {}, name = "Web") =>
  documentOf({ kind, identifier, name, orgIdentifier: orgId, projectIdentifier: projectId, type: "service" });

export const blueprint = (identifier = "stack", version = "v1", name = "Stack") => ({
  identifier,
  version,
  yaml: documentOf({ kind: "EnvironmentBlueprint", identifier, name, type: "long-lived" }),
});

/** The example in the documentation of Harness's own provider. */
export const README_RULE = {
  dataSourceIdentifier: "github",
  dataPointIdentifier: "isFileExists",
  operator: "==",
  value: "true",
  inputValues: [{ key: "filePath", value: "README.md" }],
};

export const check = (identifier = "readme") => ({
  identifier,
  name: `The ${identifier}`,
  ruleStrategy: "ALL_OF",
  defaultBehaviour: "FAIL",
  rules: [README_RULE],
});
