import { list, object, getOwn, set, string, omit, type Values } from "../../../core";
import { deletion } from "../../shared/fields";
import { connector } from "../connector";
import { oneUser, requiredSelectorsField } from "../fields";
import { refuses } from "../rules";

/** Each of these blocks holds the cluster's URL, and below that its way to sign in. */
const signsInBy = (type: string): { wire: string; variant: Values } => ({
  wire: "credential.spec",
  variant: { "credential.type": "ManualConfig", "credential.spec.auth.type": type },
});

const masterUrlField = {
  /** The URL of the cluster's API server. */
  masterUrl: string({ required: true }),
};

const authorityField = {
  /** The secret that holds the certificate of the cluster's authority. */
  caCertRef: string({ wire: "auth.spec.caCertRef" }),
};

/** A connection to a Kubernetes cluster. */
export const kubernetesConnector = connector({
  type: "platform.KubernetesConnector",
  entityType: "K8sCluster",
  spec: {
    /** Uses the service account of a delegate that runs in the cluster. */
    inheritFromDelegate: object(requiredSelectorsField, {
      wire: "delegateSelectors",
      variant: { "credential.type": "InheritFromDelegate" },
      encode: (block) => getOwn(block, "delegateSelectors"),
      decode: (delegateSelectors) => ({ delegateSelectors }),
    }),
    /** Signs in with a service account's token. */
    serviceAccount: object(
      {
        ...masterUrlField,
        /** The secret that holds the token. */
        serviceAccountTokenRef: string({ required: true, wire: "auth.spec.serviceAccountTokenRef" }),
        ...authorityField,
      },
      signsInBy("ServiceAccount"),
    ),
    /** Signs in with a password. */
    usernamePassword: object(
      {
        ...masterUrlField,
        /** The user to sign in as. */
        username: string({ wire: "auth.spec.username" }),
        /** The secret that holds the user's name. */
        usernameRef: string({ wire: "auth.spec.usernameRef" }),
        /** The secret that holds the user's password. */
        passwordRef: string({ required: true, wire: "auth.spec.passwordRef" }),
      },
      { ...oneUser, ...signsInBy("UsernamePassword") },
    ),
    /** Signs in with a client certificate. */
    clientKeyCert: object(
      {
        ...masterUrlField,
        /** The secret that holds the certificate. */
        clientCertRef: string({ required: true, wire: "auth.spec.clientCertRef" }),
        /** The secret that holds its private key. */
        clientKeyRef: string({ required: true, wire: "auth.spec.clientKeyRef" }),
        /** The secret that holds the key's passphrase. */
        clientKeyPassphraseRef: string({ wire: "auth.spec.clientKeyPassphraseRef" }),
        /** The key's algorithm, such as `RSA` or `EC`. */
        clientKeyAlgorithm: string({ required: true, wire: "auth.spec.clientKeyAlgo" }),
        ...authorityField,
      },
      signsInBy("ClientKeyCert"),
    ),
    /** Signs in through an OpenID Connect provider. */
    openidConnect: object(
      {
        ...masterUrlField,
        /** The provider's URL. */
        issuerUrl: string({ required: true, wire: "auth.spec.oidcIssuerUrl" }),
        /** The user to sign in as. */
        username: string({ wire: "auth.spec.oidcUsername" }),
        /** The secret that holds the user's name. */
        usernameRef: string({ wire: "auth.spec.oidcUsernameRef" }),
        /** The secret that holds the user's password. */
        passwordRef: string({ required: true, wire: "auth.spec.oidcPasswordRef" }),
        /** The secret that holds the client's id. */
        clientIdRef: string({ required: true, wire: "auth.spec.oidcClientIdRef" }),
        /** The secret that holds the client's secret. */
        secretRef: string({ wire: "auth.spec.oidcSecretRef" }),
        /** The scopes to ask for. */
        scopes: list(string(), {
          wire: "auth.spec.oidcScopes",
          encode: (scopes) => (scopes as string[]).join(","),
          decode: (text) => (text ? String(text).split(",") : []),
          normalize: (scopes) => scopes.join(","),
        }),
      },
      { ...oneUser, ...signsInBy("OpenIdConnect") },
    ),
    /** Only delegates with these tags make the connection. `inheritFromDelegate` has its own. */
    delegateSelectors: set(string(), { emptyIsUnset: true, hidden: "whenUnset", changesWith: ["inheritFromDelegate"] }),
    ...deletion,
  },
  exactlyOne: [["inheritFromDelegate", "serviceAccount", "usernamePassword", "clientKeyCert", "openidConnect"]],
  deriveInputs: (derived) => (derived.inheritFromDelegate ? omit(derived, "delegateSelectors") : derived),
  validate: (inputs) =>
    !!inputs.inheritFromDelegate &&
    refuses(["delegateSelectors"], "beside inheritFromDelegate, which has its own")(inputs),
});

/** Reads a Kubernetes cluster connector. */
export const getKubernetesConnector = kubernetesConnector.lookup;
