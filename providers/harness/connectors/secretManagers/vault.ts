import { boolean, integer, string, omit } from "../../../core";
import { writeSpec } from "../../shared/spec";
import { SECRET } from "../../shared/targets";
import { connector } from "../connector";
import { delegateFields } from "../fields";
import { ACCESS_TYPES, noRivalSignIn, overruled, SIGN_IN_INPUTS, signsInOneWay, yieldsTo } from "./vaultRules";

/** Naming one way to sign in turns the others off. */
const signInSwitch = { changesWith: ["accessType", ...SIGN_IN_INPUTS] };

/** A secret manager that keeps secrets in HashiCorp Vault. */
export const vaultConnector = connector({
  type: "platform.VaultConnector",
  entityType: "Vault",
  spec: {
    /** The server's URL. */
    vaultUrl: string({ required: true }),
    /** The Vault namespace. */
    namespace: string(),
    /** The path under which Harness keeps its secrets. */
    basePath: string(),
    /** Whether the engine is named here, rather than picked from those that Vault lists. */
    secretEngineManuallyConfigured: boolean(),
    /** The name of the key-value engine. */
    secretEngineName: string(),
    /** The engine's version: 1 or 2. */
    secretEngineVersion: integer({ min: 1 }),
    /** How often Harness renews its token. Zero is never. */
    renewalIntervalMinutes: integer({ required: true, min: 0 }),
    /** The way to sign in. It follows from the other inputs. */
    accessType: string({
      oneOf: ACCESS_TYPES,
      serverDefault: true,
      changesWith: SIGN_IN_INPUTS,
      unusedWhen: overruled,
    }),
    /** The secret that holds a Vault token. */
    authToken: string({ references: SECRET }),
    /** The AppRole to sign in as. */
    appRoleId: string({ changesWith: ["accessType"] }),
    /** The secret that holds the AppRole's secret id. */
    secretId: string({ references: SECRET }),
    /** Whether the AppRole's token is renewed, rather than asked for anew. */
    renewAppRoleToken: boolean({ serverDefault: true, changesWith: SIGN_IN_INPUTS }),
    /** Whether to use the token of a Vault agent beside the delegate. */
    useVaultAgent: boolean(signInSwitch),
    /** The file that the agent writes its token to. */
    sinkPath: string(),
    /** Whether to sign in with the delegate's AWS identity. */
    useAwsIam: boolean(signInSwitch),
    /** The AWS region to sign in with. */
    awsRegion: string(),
    /** The Vault role for that identity. */
    vaultAwsIamRole: string(),
    /** The secret that holds the value of the `X-Vault-AWS-IAM-Server-ID` header. */
    xvaultAwsIamServerId: string({ references: SECRET }),
    /** Whether to sign in with the delegate's Kubernetes service account. */
    useK8sAuth: boolean(signInSwitch),
    /** The Vault role for that service account. */
    vaultK8sAuthRole: string(),
    /** The file on the delegate that holds the service account's token. */
    serviceAccountTokenPath: string(),
    /** Where Vault's Kubernetes sign-in is mounted. */
    k8sAuthEndpoint: string(),
    /** Whether to sign in with a token that Harness issues. */
    useJwtAuth: boolean(signInSwitch),
    /** The Vault role for that token. */
    vaultJwtAuthRole: string({ wire: "jwtAuthRole" }),
    /** Where Vault's JWT sign-in is mounted. */
    vaultJwtAuthPath: string({ wire: "jwtAuthPath" }),
    /** Whether Harness only reads secrets that are already there. */
    readOnly: boolean({ hidden: "whenUnset", changesWith: ["isReadOnly"] }),
    /** The same as `readOnly`. */
    isReadOnly: boolean({
      wire: "readOnly",
      unusedWhen: yieldsTo("readOnly"),
      hidden: "whenUnset",
      changesWith: ["readOnly"],
    }),
    /** Whether it is the manager that Harness offers first for new secrets in its scope. */
    default: boolean({ hidden: "whenUnset", changesWith: ["isDefault"] }),
    /** The same as `default`. */
    isDefault: boolean({
      wire: "default",
      unusedWhen: yieldsTo("default"),
      hidden: "whenUnset",
      changesWith: ["default"],
    }),
    ...delegateFields,
  },
  validate: signsInOneWay,
  // Harness works the access type out, and the other two repeat `readOnly` and `default`.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/954-connector-beans/src/main/java/io/harness/delegate/beans/connector/vaultconnector/VaultConnectorDTO.java#L147
  deriveInputs: (derived) => omit(derived, "accessType", "isReadOnly", "isDefault"),
  override: writeSpec(noRivalSignIn),
});

/** Reads a Vault connector. */
export const getVaultConnector = vaultConnector.lookup;
