// What an update sends.
import { replacing } from "../../clients/cpln";
import { canonical, wireKeys, type Fields, type Values } from "../core";

/**
 * A tag that was added by hand, such as `cpln/protected`, goes only when a preview has shown it.
 * https://github.com/controlplane-com/ai-plugin/blob/5b3309e/plugins/cpln/skills/tag/SKILL.md?plain=1#L58
 */
export function keepingTags(update: { live: Values; merged: Values; changed(field: "tags"): boolean }): Values {
  return update.changed("tags") ? update.merged : { ...update.merged, tags: update.live.tags };
}

/** The PATCH body that turns `live` into `wanted`, as far as these inputs speak for it. */
export function changesTo(inputs: Fields, live: Values, wanted: Values): Values {
  const changed = writableProperties(inputs).filter((key) => canonical(wanted[key]) !== canonical(live[key]));
  return replacing(Object.fromEntries(changed.map((key) => [key, wanted[key]])));
}

/** The object's top-level properties that these inputs speak for. */
function writableProperties(inputs: Fields): string[] {
  const sent = Object.entries(inputs).filter(([, field]) => field.inBody !== false && !field.local);
  const paths = sent.flatMap(([name, { wire = name, variant = {} }]) => [wire, ...Object.keys(variant)]);
  return [...new Set(paths.flatMap((path) => wireKeys(path).slice(0, 1)))];
}
