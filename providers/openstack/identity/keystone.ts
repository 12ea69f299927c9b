import { path } from "../../../clients/http";
import type { Region } from "../../../clients/openstack";
import { STABLE, boolean, string, type Judgement } from "../../core";
import type { Route } from "../shared/route";

/** The collection of the objects that Keystone calls `key`. */
export const routeOf = (key: string): Route => ({
  service: "identity",
  base: path`/${`${key}s`}`,
  key,
  plural: `${key}s`,
  updateMethod: "PATCH",
});

export const inDomain = {
  /** The id of its domain. Unset, the login's if that is scoped to one, and else the default domain. */
  domainId: string({
    ...STABLE,
    emptyIsUnset: true,
    serverDefault: true,
    replaceOnChange: true,
    wire: "domain_id",
    references: "identity.Project",
  }),
};

export const switchable = {
  /** Whether it can be used. */
  enabled: boolean({ default: true }),
};

/** A `judge` for what Keystone keeps for the whole cloud, so that `region` only picks the endpoint. */
export const sameInEveryRegion = async (): Promise<Judgement> => ({ inPlace: ["region"] });

/**
 * Where Keystone puts an object that names no domain.
 * https://github.com/openstack/keystone/blob/30ef2ffa65/keystone/server/flask/common.py#L1067
 */
export const domainOf = (client: Region, domainId: string | undefined): string =>
  domainId || (client.session.details.domain?.id ?? "default");

export function loginUserId(client: Region): string {
  const id = client.session.details.user?.id;
  if (!id) throw new Error("the login is not one of Keystone's users.");
  return id;
}

/** Keystone's times are in UTC, but some do not say so. */
export const withTimeZone = (time: unknown): string => String(time).replace(/(\.0+)?Z?$/, "Z");
