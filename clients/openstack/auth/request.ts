import type { Credentials } from "./settings";

type Method = "password" | "token" | "application_credential";
type Reference = { id: string } | { name: string };

/** The `auth` of Keystone's `POST /auth/tokens`. */
export interface AuthRequest {
  identity: { methods: [Method] } & Partial<Record<Method, object>>;
  scope?: object;
}

const METHOD_OF_TYPE: Record<string, Method> = {
  password: "password",
  token: "token",
  applicationcredential: "application_credential",
};

/** Throws when the settings are not enough to log in with. */
export function authRequest(given: Credentials): AuthRequest {
  const method = methodOf(given);
  const identity = { methods: [method] as [Method], [method]: proofOf(method, given) };
  // An application credential has its project, and Keystone refuses any scope beside it.
  // https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/auth/core.py#L281
  return { identity, scope: method === "application_credential" ? undefined : scopeOf(given) };
}

function methodOf({ authType, token, password, applicationCredentialSecret }: Credentials): Method {
  const named = authType && METHOD_OF_TYPE[authType.replace(/^v3|_/g, "")];
  if (authType && !named) {
    throw new Error(`The auth_type ${authType} is not supported: use password, token or v3applicationcredential.`);
  }
  if (named) return named;
  if (token) return "token";
  return applicationCredentialSecret && !password ? "application_credential" : "password";
}

function proofOf(method: Method, given: Credentials): object {
  if (method === "token") return { id: needed(given.token, "token", "OS_TOKEN") };
  if (method === "password") {
    const others = ", or use an application credential, a token or a cloud from clouds.yaml";
    const password = needed(given.password, "password", "OS_PASSWORD", others);
    return { user: { ...userOf(given), password } };
  }
  const secret = needed(
    given.applicationCredentialSecret,
    "applicationCredentialSecret",
    "OS_APPLICATION_CREDENTIAL_SECRET",
  );
  if (given.applicationCredentialName && !given.applicationCredentialId) {
    return { name: given.applicationCredentialName, user: userOf(given), secret };
  }
  return {
    id: needed(given.applicationCredentialId, "applicationCredentialId", "OS_APPLICATION_CREDENTIAL_ID"),
    secret,
  };
}

function userOf(given: Credentials): object {
  if (given.userId) return { id: given.userId };
  const name = needed(given.userName, "userName", "OS_USERNAME");
  return { name, domain: reference(given.userDomainId, given.userDomainName) ?? usualDomain(given) };
}

function scopeOf(given: Credentials): object | undefined {
  if (given.tenantId) return { project: { id: given.tenantId } };
  if (given.tenantName) {
    const domain = reference(given.projectDomainId, given.projectDomainName) ?? usualDomain(given);
    return { project: { name: given.tenantName, domain } };
  }
  if (given.systemScope) return { system: { all: true } };
  const domain = reference(given.domainId, given.domainName);
  return domain && { domain };
}

const usualDomain = ({ domainId, domainName, defaultDomain = "default" }: Credentials): Reference =>
  reference(domainId, domainName) ?? { id: defaultDomain };

const reference = (id: string | undefined, name: string | undefined): Reference | undefined =>
  id ? { id } : name ? { name } : undefined;

export function needed(value: string | undefined, setting: string, variable: string, otherwise = ""): string {
  if (value) return value;
  throw new Error(`The setting openstack:${setting} is missing: set it or ${variable}${otherwise}.`);
}
