import { retryWhile, type ApiError } from "../http";

/** About a minute. */
const TRIES = 20;

/**
 * Repeats a delete while it is refused because something still uses the object: what was just deleted can take a while
 * to let go. In the end the server's own reason is thrown.
 * https://github.com/terraform-provider-openstack/terraform-provider-openstack/blob/27f261252a/openstack/networking_subnet_v2.go#L43
 */
export async function onceUnused(
  what: string,
  isInUse: (error: ApiError) => boolean,
  remove: () => Promise<unknown>,
): Promise<void> {
  await retryWhile(TRIES, `${what} to be no longer in use`, isInUse, remove);
}
