import { z } from "zod";
import { description, flag, identifier, name, tags, withDefault } from "../core/fields";
import { documentRoutes } from "../notifications/documents";

const config = z.strictObject({
  identifier,
  name,
  description,
  tags,
  enabled: flag,
  // Harness takes none to mean both, in a create and in an update.
  allowed_source_type: withDefault(z.array(z.enum(["UI", "API"])), []).transform((types) =>
    types.length > 0 ? types : ["API", "UI"],
  ),
  ip_address: z.union([z.ipv4(), z.cidrv4(), z.ipv6(), z.cidrv6()]),
});

/** The sandbox keeps the list, and shuts nobody out. */
export const ipAllowlistRoutes = documentRoutes({
  kind: { name: "IpAllowlistConfig", missing: "RESOURCE_NOT_FOUND_EXCEPTION" },
  bases: ["/v1/ip-allowlist"],
  body: z.strictObject({ ip_allowlist_config: config }).transform((body) => body.ip_allowlist_config),
  view: ({ entity, created, updated }) => ({ ip_allowlist_config: entity, created, updated }),
});
