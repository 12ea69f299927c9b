import { isEmpty, object, set, string } from "../../../../core";
import { secretName } from "../document";
import { pathName } from "../folders";
import { cloudProvider, scopable, skipValidationField } from "./cloudProvider";

const masterUrlField = {
  /** The URL of the cluster's API server. */
  masterUrl: string({ required: true }),
};

const usernamePassword = object(
  {
    ...masterUrlField,
    /** The user to sign in as. */
    username: string(),
    /** The name of the secret that holds the user's name. */
    usernameSecretName: secretName("usernameSecretId"),
    /** The name of the secret that holds the password. */
    passwordSecretName: secretName("password", { required: true }),
  },
  { wire: [], variant: { authType: "USER_PASSWORD" }, atMostOne: [["username", "usernameSecretName"]] },
);

const serviceAccount = object(
  {
    ...masterUrlField,
    /** The name of the secret that holds the service account's token. */
    serviceAccountTokenSecretName: secretName("serviceAccountToken", { required: true }),
    /** The name of the secret that holds the cluster's CA certificate. */
    caCertificateSecretName: secretName("caCert"),
  },
  { wire: [], variant: { authType: "SERVICE_ACCOUNT" } },
);

const wordsOf = (text: string): string[] => text.split(" ").filter(Boolean);

const oidc = object(
  {
    ...masterUrlField,
    /** The URL of the identity provider. */
    identityProviderUrl: string({ required: true, wire: "oidcIdentityProviderUrl" }),
    /** The user to sign in as. */
    username: string({ required: true, wire: "oidcUsername" }),
    /** The name of the secret that holds the password. */
    passwordSecretName: secretName("oidcPassword", { required: true }),
    /** The name of the secret that holds the client's id. */
    clientIdSecretName: secretName("oidcClientId", { required: true }),
    /** The name of the secret that holds the client's secret. */
    clientSecretSecretName: secretName("oidcSecret"),
    /** The scopes to ask for. */
    scopes: set(string(), {
      wire: "oidcScopes",
      // Harness keeps one text, so "openid email" comes back as two scopes.
      // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/930-delegate-tasks/src/main/java/software/wings/beans/k8s/KubernetesClusterConfig.java#L102
      normalize: (scopes) => [...new Set(wordsOf(scopes.join(" ")))].sort(),
      encode: (scopes) => (scopes as string[]).join(" "),
      decode: (scopes) => wordsOf(String(scopes)),
    }),
  },
  { wire: [], variant: { authType: "OIDC" } },
);

/** A FirstGen connection to a Kubernetes cluster. */
export const firstGenKubernetesProvider = cloudProvider("KUBERNETES_CLUSTER", {
  type: "cloudprovider.Kubernetes",
  inputs: {
    ...pathName,
    /** How Harness signs in: in one of these ways. */
    authentication: object(
      {
        /** The tags of delegates in the cluster, whose own credentials are used. */
        delegateSelectors: set(string(), { minItems: 1, variant: { useKubernetesDelegate: true } }),
        /** With a user's name and password. */
        usernamePassword,
        /** With a service account's token. */
        serviceAccount,
        /** Through OpenID Connect. */
        oidc,
      },
      { required: true, wire: [], exactlyOne: [["delegateSelectors", "usernamePassword", "serviceAccount", "oidc"]] },
    ),
    ...skipValidationField,
    ...scopable,
  },
  secretInputs: ["authentication"],
  namesSecret: (file) => !file.useKubernetesDelegate,
  validate: ({ authentication, usageScopes }) =>
    !isEmpty(usageScopes) &&
    !authentication.delegateSelectors && { path: "usageScopes", reason: "needs authentication.delegateSelectors" },
});
