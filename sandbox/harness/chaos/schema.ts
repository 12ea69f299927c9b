// The part of the chaos manager's GraphQL schema that Harness's Go SDK uses. Its `Int` has 64 bits, so times are `Float` here.

/** An input type and an output type with the same fields. `~` marks where their parts' names differ. */
const both = (name: string, fields: string): string =>
  `input ${name}Input { ${fields.replaceAll("~", "Input")} } type ${name} { ${fields.replaceAll("~", "")} }`;

const AUDIT = "createdBy: UserDetails, updatedBy: UserDetails";
const SCOPE = "identifiers: IdentifiersRequest!";
const ANY_SCOPE = "identifiers: ScopedIdentifiersRequest!";
const HUB =
  "connectorId: String!, connectorScope: ConnectorScope!, repoName: String, repoBranch: String!, tags: [String!], description: String";
const REGISTRY = `
  registryServer: String!, registryAccount: String!, infraID: String, isPrivate: Boolean!, secretName: String,
  isDefault: Boolean!, isOverrideAllowed: Boolean!, useCustomImages: Boolean!
`;
const CONDITION = `
  conditionId: String!, name: String!, description: String, tags: [String], infraType: InfrastructureType!,
  faultSpec: FaultSpec~!, k8sSpec: K8sSpec~, machineSpec: MachineSpec~
`;
const RULE =
  "ruleId: String!, name: String!, description: String, tags: [String], isEnabled: Boolean!, userGroupIds: [String!]";

export const typeDefs = `
  input IdentifiersRequest { accountIdentifier: String!, orgIdentifier: String!, projectIdentifier: String! }
  input ScopedIdentifiersRequest { accountIdentifier: String!, orgIdentifier: String, projectIdentifier: String }
  type Identifiers { accountIdentifier: String!, orgIdentifier: String, projectIdentifier: String }
  type UserDetails { userID: String!, username: String!, email: String! }
  type StandardResponse { message: String!, correlationId: String!, response: String! }
  input Pagination { page: Int!, limit: Int! }
  input NameFilter { name: String, description: String, tags: [String] }

  enum ConnectorScope { ACCOUNT, PROJECT, ORGANISATION }
  input ChaosHubRequest { hubName: String!, ${HUB} }
  input ChaosHubFilterInput { chaosHubName: String }
  input ListChaosHubRequest { chaosHubIDs: [ID!], filter: ChaosHubFilterInput }
  type ChaosHub {
    id: ID!, identity: String!, identifiers: Identifiers!, name: String!, ${HUB}, repoURL: String, AuthType: String,
    isAvailable: Boolean!, isDefault: Boolean!, totalFaults: Int!, totalExperiments: Int!, lastSyncedAt: String!,
    createdAt: String!, updatedAt: String!, ${AUDIT}
  }

  ${both("CustomImages", "logWatcher: String, ddcr: String, ddcrLib: String, ddcrFault: String")}
  input ImageRegistryRequest { ${REGISTRY}, customImages: CustomImagesInput }
  type ImageRegistryResponse {
    identifier: Identifiers, ${REGISTRY}, customImages: CustomImages, createdAt: String, updatedAt: String, ${AUDIT}
  }
  type OverrideCheck { OverrideBlockedByScope: String!, ImageRegistry: ImageRegistryResponse }

  enum InfrastructureType { Kubernetes, KubernetesV2, Windows, Linux, CloudFoundry, Container }
  enum Operator { EQUAL_TO, NOT_EQUAL_TO }
  enum FaultType { FAULT, FAULT_GROUP }
  ${both("Fault", "faultType: FaultType!, name: String!")}
  ${both("FaultSpec", "operator: Operator!, faults: [Fault~]")}
  ${both("InfraSpec", "operator: Operator!, infraIds: [String!]")}
  ${both("Env", "name: String!, value: String!")}
  ${both("Workload", "namespace: String!, kind: String, label: String, services: [String!], applicationMapId: String, env: [Env~], namespaceLabels: String")}
  ${both("ApplicationSpec", "operator: Operator!, workloads: [Workload~]")}
  ${both("ChaosServiceAccountSpec", "operator: Operator!, serviceAccounts: [String!]")}
  ${both("K8sSpec", "infraSpec: InfraSpec~, applicationSpec: ApplicationSpec~, chaosServiceAccountSpec: ChaosServiceAccountSpec~")}
  ${both("MachineSpec", "infraSpec: InfraSpec~")}
  input ConditionRequest { ${CONDITION.replaceAll("~", "Input")} }
  type ConditionRule { ruleId: String!, name: String! }
  type Condition { ${CONDITION.replaceAll("~", "")}, rules: [ConditionRule] }
  type ConditionResponse { identifiers: Identifiers!, condition: Condition!, createdAt: Float, updatedAt: Float, ${AUDIT} }
  input ListConditionRequest { pagination: Pagination, filter: NameFilter }
  type ListConditionResponse { totalConditions: Int!, conditions: [ConditionResponse] }

  enum RecurrenceType { Yearly, Monthly, Daily, Weekly, None }
  ${both("RecurrenceSpec", "until: Float, value: Int")}
  ${both("Recurrence", "type: RecurrenceType!, spec: RecurrenceSpec~")}
  ${both("TimeWindow", "timeZone: String!, startTime: Float!, endTime: Float, duration: String, recurrence: Recurrence~")}
  input RuleInput { ${RULE}, timeWindows: [TimeWindowInput]!, conditionIds: [String!]! }
  type Rule { ${RULE}, timeWindows: [TimeWindow], conditions: [Condition] }
  type RuleResponse { identifiers: Identifiers!, rule: Rule!, createdAt: Float, updatedAt: Float, ${AUDIT} }
  input ListRuleRequest { pagination: Pagination, filter: NameFilter }

  type Query {
    getChaosHub(${SCOPE}, chaosHubID: String!): ChaosHub!
    listChaosHub(${SCOPE}, request: ListChaosHubRequest): [ChaosHub]!
    getImageRegistry(${ANY_SCOPE}, infraID: String): ImageRegistryResponse!
    checkImageRegistryOverride(${ANY_SCOPE}, infraID: String): OverrideCheck
    getCondition(${SCOPE}, conditionId: String!): ConditionResponse!
    listCondition(${SCOPE}, request: ListConditionRequest!): ListConditionResponse!
    getRule(${SCOPE}, ruleId: String!): RuleResponse!
    listRule(${SCOPE}, request: ListRuleRequest!): [RuleResponse]!
  }

  type Mutation {
    addChaosHub(${SCOPE}, request: ChaosHubRequest!): ChaosHub!
    updateChaosHub(${SCOPE}, id: ID!, request: ChaosHubRequest!): ChaosHub!
    syncChaosHub(${SCOPE}, id: ID!): String!
    deleteChaosHub(${SCOPE}, id: ID!): Boolean!
    createImageRegistry(${ANY_SCOPE}, request: ImageRegistryRequest!): ImageRegistryResponse!
    updateImageRegistry(${ANY_SCOPE}, request: ImageRegistryRequest!): String!
    addCondition(${SCOPE}, request: ConditionRequest!): StandardResponse!
    updateCondition(${SCOPE}, request: ConditionRequest!): StandardResponse!
    deleteCondition(${SCOPE}, conditionId: String!): StandardResponse!
    addRule(${SCOPE}, request: RuleInput!): StandardResponse!
    updateRule(${SCOPE}, request: RuleInput!): StandardResponse!
    deleteRule(${SCOPE}, ruleId: String!): StandardResponse!
  }
`;
