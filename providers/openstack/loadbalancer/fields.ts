import { STABLE, boolean, set, string } from "../../core";

export const PORT_RANGE = { min: 1, max: 65535 };

/** A reference that is cleared with null, as Octavia refuses an empty one. */
export const CLEARABLE = { cleared: null, emptyIsUnset: true };

/**
 * A setting that goes back to the cloud's default when it is sent as null.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/api/v2/controllers/listener.py#L585
 */
export const RESETTABLE = { ...CLEARABLE, alwaysShown: true };

export const common = {
  /** Set it to false to take it out of service. */
  adminStateUp: boolean({ wire: "admin_state_up", cleared: true }),
  /** The project that owns it, which is always that of its load balancer. */
  tenantId: string({
    ...STABLE,
    serverDefault: true,
    emptyIsUnset: true,
    replaceOnChange: true,
    wire: "project_id",
    references: "identity.Project",
  }),
};

export const tagged = {
  /** Labels to search by. */
  tags: set(string({ maxLength: 255 }), { cleared: [] }),
};

export const tls = {
  /** The protocols to offer in the TLS handshake. */
  alpnProtocols: set(string({ oneOf: ["http/1.0", "http/1.1", "h2"] }), {
    ...RESETTABLE,
    changesWith: "any",
    wire: "alpn_protocols",
  }),
  /** The ciphers to allow, in OpenSSL's syntax. */
  tlsCiphers: string({ ...RESETTABLE, changesWith: "any", wire: "tls_ciphers" }),
  /** The versions of TLS to allow. */
  tlsVersions: set(string({ oneOf: ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"] }), {
    ...RESETTABLE,
    changesWith: "any",
    wire: "tls_versions",
  }),
};

/**
 * Octavia takes a certificate from either.
 * https://github.com/openstack/octavia/blob/0e6ea11c29/octavia/certificates/manager/barbican.py#L130
 */
export const IN_BARBICAN = {
  references: [
    { type: "keymanager.ContainerV1", output: "containerRef" },
    { type: "keymanager.SecretV1", output: "secretRef" },
  ],
};
