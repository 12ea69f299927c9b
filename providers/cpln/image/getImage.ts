import { path } from "../../../clients/http";
import { string } from "../../core";
import { objectLookup } from "../objectLookup";
import { image } from "./image";

/** Reads an image of the org's registry. */
export const getImage = objectLookup({
  name: "getImage",
  address: {
    /** `REPOSITORY:TAG`, or the repository alone for its latest image. */
    name: string({ required: true }),
  },
  outputs: {
    ...image,
    /** What it is for. */
    description: string(),
  },
  expectable: ["tags"],
  find(client, { name }) {
    // The slashes of a repository's name stay slashes in the URL. With no tag, `-latest` gives the newest image.
    // https://github.com/controlplane-com/terraform-provider-cpln/blob/851308c/internal/provider/client/image.go#L56
    const segments = [...(name.includes(":") ? [] : ["-latest"]), ...name.split("/")].map((part) => path`${part}`);
    return client.find(
      { kind: "image" },
      segments.reduce((start, next) => path`${start}/${next}`),
    );
  },
});
