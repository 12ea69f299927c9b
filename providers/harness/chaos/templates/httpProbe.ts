import { currentOperation } from "../../../../operation";
import { boolean, map, object, sameIgnoringCase, string, type Values } from "../../../core";
import { speltAs } from "./fields";

const expectation = {
  /** How the reply is compared, such as `==` or `contains`. */
  criteria: string(),
  /** The status to compare with. */
  responseCode: string(),
  /** The body to compare with. */
  responseBody: string(),
};

export const getRequest = object(expectation, { wire: "get" });

export const postRequest = object({
  ...expectation,
  /** The request's body. */
  body: string(),
  /** The path of a file that holds the body. */
  bodyPath: string(),
  /** The body's media type. */
  contentType: string(),
});

// Harness has one text for both schemes: a token, or `username:password` in Base64.
// https://developer.harness.io/docs/resilience-testing/chaos-testing/probes/http-probe
function toCredentials(auth: unknown): Values {
  const { type, username = "", password = "", token } = auth as Record<string, string | undefined>;
  const pair = username || password ? Buffer.from(`${username}:${password}`).toString("base64") : undefined;
  // No spelling of the password alone would match this text in an error or a fixture.
  if (pair && password) currentOperation().secrets.add(pair);
  return { type, credentials: token || pair };
}

/** Whatever is no such pair, as an expression that names a secret, is shown as `token`. */
function fromCredentials(auth: unknown): Values {
  const { type = "", credentials = "" } = auth as Record<string, string | undefined>;
  const pair = Buffer.from(credentials, "base64").toString();
  const [, username, password] = /^([^:]*):(.*)$/s.exec(pair) ?? [];
  const isPair = password !== undefined && Buffer.from(pair).toString("base64") === credentials;
  return isPair && sameIgnoringCase(type, "Basic")
    ? { type, username, password }
    : { type, token: credentials || undefined };
}

const forBasic = {
  indirect: "it is sent in Base64, as a part of the credentials",
  unusedWhen: ({ type, token }: Values): string | false =>
    token ? "beside token" : !sameIgnoringCase(String(type), "Basic") && "unless type is Basic",
};

export const httpSettings = {
  /** The URL to ask. */
  url: string({ required: true, minLength: 1 }),
  /** The request's headers. */
  headers: map(string(), {
    encode: (headers) => Object.entries(headers as Values).map(([key, value]) => ({ key, value })),
    decode: (headers) => Object.fromEntries((headers as Values[]).map(({ key, value = "" }) => [key, value])),
  }),
  /** How it signs in. */
  auth: object(
    {
      /** `Basic` or `Bearer`. */
      type: string({ required: true, ...speltAs("Basic", "Bearer") }),
      /** The user's name, for `Basic`. */
      username: string({ ...forBasic, pattern: [/^[^:]*$/, "hold no colon"] }),
      /** The password, for `Basic`. */
      password: string({ ...forBasic, secret: true }),
      /** The token for `Bearer`, or ready credentials for `Basic`. It may be an expression that names a secret. */
      token: string({ secret: true }),
    },
    { encode: toCredentials, decode: fromCredentials, atMostOne: [["password", "token"]] },
  ),
  /** How the server is checked, and the certificate that is shown to it. */
  tlsConfig: object({
    /** The file of the certificate authority. */
    caCert: string({ wire: "caFile" }),
    /** The file of the client's certificate. */
    clientCert: string({ wire: "certFile" }),
    /** The file of the client's key. */
    clientKey: string({ secret: true, wire: "keyFile" }),
    /** Whether the server's certificate is taken unchecked. */
    insecureSkipVerify: boolean({ default: false }),
  }),
};
