import { isReleaseRecord, type CplnObject } from "../../../clients/cpln";
import {
  STABLE,
  isRecord,
  json,
  map,
  mapValues,
  object,
  set,
  string,
  type FieldOptions,
  type Values,
  withoutByteOrderMark,
} from "../../core";
import { fileText } from "../fields/shapes";
import { orgKind } from "../kind";

/** Every type of secret keeps its content in `data`. */
const ofType = (type: string): FieldOptions<unknown> => ({ wire: "data", variant: { type } });

/**
 * These types hold JSON as text.
 * https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/resource_secret.go#L645
 */
const document = { secret: true, encode: withoutByteOrderMark };

const reference = (secret: Values): string => `cpln://secret/${String(secret.name)}`;

const awsKey = {
  /** The access key's id. */
  accessKey: string({ required: true, secret: true, pattern: [/^AKIA/, "start with AKIA"] }),
  /** The secret access key. */
  secretKey: string({ required: true, secret: true }),
  /** A role to assume with the key. */
  roleArn: string({ pattern: [/^arn:/, "start with arn:"] }),
  /** The external id that the role's trust policy asks for. */
  externalId: string(),
};

const ecrRepository = string({
  normalize: (uri) => uri.replace(/^[^/]+/, (host) => host.toLowerCase()).replace(/^([^/]+)\/$/, "$1"),
});

const contents = {
  /** Any text. */
  opaque: object(
    {
      /** The text, stored exactly as given. */
      payload: string({ required: true, secret: true, minLength: 1 }),
      /** With `base64`, the payload is decoded before a workload gets it. */
      encoding: string({ oneOf: ["plain", "base64"] }),
    },
    ofType("opaque"),
  ),
  /** Values by key. */
  dictionary: map(string(), { ...ofType("dictionary"), secret: true }),
  /** A user name and its password. */
  userpass: object(
    {
      /** The user name. */
      username: string({ required: true, minLength: 1 }),
      /** The password. */
      password: string({ required: true, secret: true, minLength: 1 }),
      /** Whether the two are given as they are or in base64. */
      encoding: string({ oneOf: ["plain", "base64"] }),
    },
    ofType("userpass"),
  ),
  /** A TLS certificate. */
  tls: object(
    {
      /** The certificate, in PEM form. */
      cert: string({ ...fileText, required: true }),
      /** Its private key, in PEM form. */
      key: string({ ...fileText, secret: true }),
      /** The intermediate certificates, in PEM form. */
      chain: string(fileText),
    },
    ofType("tls"),
  ),
  /** A private key and its public half. */
  keypair: object(
    {
      /** The private key, in PEM form. */
      secretKey: string({ ...fileText, required: true, secret: true }),
      /** The public key. */
      publicKey: string(fileText),
      /** What the private key is encrypted with. */
      passphrase: string({ secret: true }),
    },
    ofType("keypair"),
  ),
  /** An AWS access key. */
  aws: object(awsKey, ofType("aws")),
  /** An AWS access key for pulling images from ECR. */
  ecr: object(
    {
      ...awsKey,
      /** The repositories that it opens, each as `ACCOUNT.dkr.ecr.REGION.amazonaws.com/NAME`. */
      repos: set(ecrRepository, { required: true, minItems: 1, maxItems: 20 }),
    },
    ofType("ecr"),
  ),
  /** The JSON key of a Google Cloud service account. */
  gcp: json({ ...ofType("gcp"), ...document }),
  /** Registry logins, as the JSON of Docker's `config.json`. */
  docker: json({ ...ofType("docker"), ...document }),
  /** The JSON credentials of an Azure service principal. */
  azureSdk: json({ ...ofType("azure-sdk"), ...document }),
  /** The function app through which Control Plane manages an Azure subscription. */
  azureConnector: object(
    {
      /** The app's URL. */
      url: string({ required: true, secret: true }),
      /** The app's key. */
      code: string({ required: true, secret: true }),
    },
    ofType("azure-connector"),
  ),
  /** The keys of a NATS account. */
  natsAccount: object(
    {
      /** The account's public key. */
      accountId: string({ required: true, pattern: [/^A[A-Z0-9]{55}$/, "be A and 55 more capitals and digits"] }),
      /** The account's seed. */
      privateKey: string({
        required: true,
        secret: true,
        pattern: [/^SA[A-Z0-9]{56}$/, "be SA and 56 more capitals and digits"],
      }),
    },
    ofType("nats-account"),
  ),
};

/** Older versions of the CLI kept a Helm release in one secret, under this prefix. */
const OLD_RECORD_PREFIX = "cpln-release-";

function whyUnsupported({ name, type }: CplnObject): string | false {
  if (name.startsWith(OLD_RECORD_PREFIX)) return "It is named as an older cpln CLI names the record of a Helm release.";
  const isKnown = Object.values(contents).some(({ variant }) => variant?.type === type);
  return !isKnown && `A Secret cannot have the type ${JSON.stringify(type)}.`;
}

/** A credential or other sensitive value, of exactly one type. Managing it takes the `reveal` permission. */
export const secret = orgKind({
  type: "Secret",
  kind: "secret",
  // The makers' clients read a secret's `data` only at this path.
  // https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/secret.go#L26
  readPath: "-reveal",
  inputs: contents,
  outputs: {
    /** The `cpln://secret/NAME` reference that stands for it in a variable or a volume. */
    secretLink: string({ ...STABLE, readFrom: [], decode: reference }),
    /** For a dictionary, a reference to each entry by its key, ready to be a container's `env`. */
    dictionaryAsEnvs: map(string(), {
      derivedFrom: ["dictionary"],
      changesWith: ["dictionary"],
      readFrom: "data",
      decode: (data, secret) =>
        secret.type === "dictionary" && isRecord(data)
          ? mapValues(data, (_, key) => `${reference(secret)}.${key}`)
          : undefined,
    }),
  },
  // The record of a release comes out as that release.
  listed: { lists: (one) => !isReleaseRecord(one), unsupported: whyUnsupported },
  serverDefaults: { "opaque.encoding": "plain", "userpass.encoding": "plain" },
  holds: false,
  exactlyOne: [Object.keys(contents) as (keyof typeof contents)[]],
});
