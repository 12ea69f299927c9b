import { list, listOfOne, object, string } from "../../core";

const image = string({ serverDefault: true });

export const registryImages = {
  /** The images to use while `useCustomImages` is set, as a list of one. */
  customImages: list(
    object({
      /** The image that collects logs. */
      logWatcher: image,
      /** The image of the runner. */
      ddcr: image,
      /** The image of the runner's library. */
      ddcrLib: image,
      /** The image of the faults. */
      ddcrFault: image,
    }),
    { ...listOfOne, serverDefault: true, changesWith: "any" },
  ),
};
