import { boolean, list, object, pick, string } from "../../../core";
import { block } from "../../shared/block";
import { setByHarness } from "../../shared/setByHarness";
import { KUBERNETES_NAME, metadata } from "../metadata";
import { generator, requirements } from "./generators";
import { ignoredPaths, template } from "./template";

const step = object({
  ...requirements,
  /** How many of the step's applications sync at once: a number, or a share such as `10%`. Unset, all do. */
  maxUpdate: string({ pattern: [/^(\d+%?)?$/, "be a whole number, or one with %"] }),
});

const spec = {
  /** The application to make for each group of parameters. */
  template,
  /** Where the parameters come from. */
  generators: list(generator, { required: true, minItems: 1 }),
  /** Whether the template is in Go's syntax. */
  goTemplate: boolean(),
  /** Options for that, such as `missingkey=error`. */
  goTemplateOptions: list(string()),
  /** Fields of its applications that may differ from the template. */
  ignoreApplicationDifferences: list(
    object({
      ...ignoredPaths,
      /** Only the application of this name. */
      name: string(),
    }),
  ),
  /** The order in which its applications take a change. */
  strategy: object({
    /** `AllAtOnce` or `RollingSync`. */
    type: string({ required: true }),
    /** Settings for `RollingSync`. */
    rollingSyncs: block(
      {
        /** Groups of applications, each of which must be healthy before the next syncs. */
        steps: list(step, { required: true, minItems: 1 }),
      },
      { wire: "rollingSync" },
    ),
  }),
  /** What it may do to its applications. */
  syncPolicy: object({
    /** Whether what an application deployed stays when the application is deleted. */
    preserveResourcesOnDeletion: boolean(),
    /** `create-only`, `create-update`, `create-delete` or `sync`. */
    applicationsSync: string(),
  }),
};

export const applicationSetFields = {
  /** Its Kubernetes metadata. */
  metadata: object(
    {
      ...pick(metadata, "namespace", "labels", "annotations"),
      /** Its name. Unique for its agent. */
      name: string({ pattern: KUBERNETES_NAME, replaceOnChange: true }),
      /** Its id in Kubernetes, which is the resource's too. */
      uid: string(setByHarness),
      /** How often it has changed. */
      generation: string(setByHarness),
    },
    { required: true, validate: ({ name }) => !name && { path: "name", reason: "is required" } },
  ),
  /** Which applications it makes. */
  spec: object(spec, { required: true }),
};
