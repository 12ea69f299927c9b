// Options for text fields that refer to other objects. The server stores each as `/org/{org}/...`.
import type { StringOptions, Values } from "../../core";
import { byLink, byName } from "./references";

export const KINDS_IN_A_GVC = ["identity", "volumeset", "workload"];

const IN_A_GVC = new RegExp(`^//(?=(${KINDS_IN_A_GVC.join("|")})/)`);

/**
 * The link without its org, and with the GVC that it leaves unsaid: the resource's own, or the resource itself.
 * https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/base/linkalgebra.go (ExpandLocalLink)
 */
export function relativeLink(link: string, inputs: Values): string {
  const relative = link.trim().replace(/^\/org\/[^/]+\//, "//");
  return relative.replace(IN_A_GVC, () => `//gvc/${String(inputs.gvc ?? inputs.name)}/`);
}

/** A link in full or short form, or other text that the server keeps as it is, such as an image of another registry. */
export const linkOrText = { normalize: relativeLink } satisfies StringOptions;

/** A link to an object of this kind, in full or short form. */
export function linkTo(kind: string): StringOptions {
  const form = new RegExp(`^\\s*(/org/[^/]+|/)/(gvc/[^/]+/)?${kind}/[^/]+$`);
  return {
    ...linkOrText,
    pattern: [form, `be a link such as //${kind}/NAME, or the ${kind}'s selfLink`],
    references: byLink(kind),
  };
}

/** An object of the org, given by name or by link. The API takes a link, and a read shows one. */
export function nameOrLinkTo(kind: string): StringOptions {
  const asLink = (text: string): string => (text.startsWith("/") ? text : `//${kind}/${text}`);
  return {
    pattern: [new RegExp(`^((/org/[^/]+|/)/${kind}/)?[^/\\s]+$`), `be the name of a ${kind}, or a link to one`],
    normalize: (text, inputs) => relativeLink(asLink(text), inputs),
    encode: asLink,
    references: [...byLink(kind), ...byName(kind)],
  };
}

export const lastSegment = (link: string): string => link.slice(link.lastIndexOf("/") + 1);

/** As `nameOrLinkTo`, but a read shows the name. */
export function nameOf(kind: string): StringOptions {
  return { ...nameOrLinkTo(kind), decode: lastSegment };
}
