import { integer, list, listOfOne, object, string } from "../../core";
import { envelopeOutputs } from "../fields/envelope";
import { tags } from "../fields/tags";

const blob = object({
  /** The hash of its content. */
  digest: string(),
  /** Its format. */
  mediaType: string(),
  /** Its size in bytes. */
  size: integer(),
});

const manifest = object({
  /** The blob that says how to run the image, as a list of one. */
  configs: list(blob, { ...listOfOne, wire: "config" }),
  /** The layers of its file system, lowest first. */
  layers: list(blob),
  /** The manifest's format. */
  mediaType: string(),
  /** The version of that format. */
  schemaVersion: integer(),
});

/** The fields of an image in the org's registry. */
export const image = {
  ...envelopeOutputs,
  /** The repository and the tag, joined by a colon. */
  name: string(),
  /** The part of the name before the colon. */
  repository: string(),
  /** The part of the name after the colon. */
  tag: string(),
  /** The hash of its manifest. */
  digest: string(),
  /** Its labels in Control Plane. */
  tags,
  /** What it is made of, as a list of one. */
  manifests: list(manifest, { ...listOfOne, wire: "manifest" }),
};
