// Glance keeps an image's free-form properties beside its own fields, at the top of the document.
import type { Document } from "../../../clients/openstack";
import { map, mapValues, string } from "../../core";

const FIELDS = new Set(
  `checksum container_format created_at disk_format file id locations min_disk min_ram name os_hidden owner protected
  schema self size status tags updated_at virtual_size visibility`.split(/\s+/),
);

/**
 * Shown among the properties, though only Glance can set them.
 * https://github.com/openstack/glance/blob/c76abb08e2/glance/api/v2/images.py#L1255
 */
const isGlances = (key: string): boolean => /^(os_glance.*|os_hash_(algo|value)|direct_url|stores)$/.test(key);

export const settable = (properties: Record<string, string> = {}): Record<string, string> =>
  mapValues(properties, (value, key) => (isGlances(key) ? undefined : value));

export const withProperties = (image: Document): Document => ({
  ...image,
  properties: mapValues(image, (value, key) => (typeof value === "string" && !FIELDS.has(key) ? value : undefined)),
});

export const propertiesField = map(string(), {
  changesWith: "any",
  inBody: false,
  alwaysShown: true,
  normalize: settable,
  validate(properties) {
    const taken = Object.keys(properties).find((key) => FIELDS.has(key));
    return taken && `cannot hold ${taken}, which is one of an image's own fields`;
  },
});
