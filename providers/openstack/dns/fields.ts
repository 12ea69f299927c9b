import { STABLE, boolean, map, string } from "../../core";

export const MAX_TTL = 2 ** 31 - 1;

/**
 * Options for a full domain name. The bridged package makes one up when it is unset, which Designate always refuses.
 * https://github.com/openstack/designate/blob/9f82089b27/designate/objects/fields.py#L181
 */
export const DOMAIN_NAME = {
  ...STABLE,
  replaceOnChange: true,
  alwaysShown: true,
  ignoreCase: true,
  maxLength: 255,
  pattern: [/^\S+\.$/, "be a full domain name that ends with a dot"],
} as const;

export const described = {
  /** What it is for. */
  description: string({ maxLength: 160, cleared: null, emptyIsUnset: true }),
};

export const owned = {
  /** The project that owns it. Only an administrator can name another than the login's. */
  projectId: string({
    ...STABLE,
    serverDefault: true,
    emptyIsUnset: true,
    replaceOnChange: true,
    inBody: false,
    wire: "project_id",
    references: "identity.Project",
  }),
};

export const extensible = {
  /** More attributes for the request that creates it, by their API names. */
  valueSpecs: map(string(), { replaceOnChange: true, writeOnly: true, inBody: false }),
};

export const awaited = {
  /** Does not wait for Designate to carry a change out. */
  disableStatusCheck: boolean({ local: "it only says whether to wait" }),
};
