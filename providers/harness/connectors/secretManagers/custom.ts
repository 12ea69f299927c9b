import { boolean, integer, list, listOfOne, object, string } from "../../../core";
import { connector } from "../connector";
import { selectorsField } from "../fields";
import { withValueAt, type Layout } from "../layout";
import { listedLookupOf } from "../lookup";
import { needs, refuses } from "../rules";

const TYPE = "CustomSecretManager";
const TARGET_MACHINE = ["targetHost", "sshSecretRef", "workingDirectory"];

/** The input `type` is the connector's own, which is sent in any case. */
const typeInSpec: Layout = {
  read: (spec) => ({ ...spec, type: TYPE }),
  write: (spec) => withValueAt(spec, "type", undefined),
};

/** Harness refuses one, so a machine that was set there must go when the script moves to the delegate. */
const noMachineOnDelegate: Layout = {
  write: (spec) =>
    spec.onDelegate ? { ...spec, host: undefined, connectorRef: undefined, workingDirectory: undefined } : spec,
};

const variable = object({
  /** Its name in the template. */
  name: string({ required: true }),
  /** Its type, such as `String`. */
  type: string({ required: true }),
  /** Its value. */
  value: string({ required: true }),
  /** Whether the value holds for every secret, rather than each giving its own. */
  default: boolean({ wire: "useAsDefault", default: false }),
});

/** A secret manager that fetches each secret with a shell script, which a template holds. */
export const connectorCustomSecretManager = connector({
  type: "platform.ConnectorCustomSecretManager",
  entityType: TYPE,
  spec: {
    /** The connector's type. */
    type: string({ default: TYPE, oneOf: [TYPE] }),
    /** The secret manager template. */
    templateRef: string({ required: true, wire: "template.templateRef" }),
    /** The template's version. */
    versionLabel: string({ required: true, wire: "template.versionLabel" }),
    /** The template's inputs. It takes one item. */
    templateInputs: list(
      object({
        /** The script's environment. */
        environmentVariables: list(variable, { key: "name" }),
      }),
      { ...listOfOne, emptyIsUnset: true, wire: "template.templateInputs" },
    ),
    /** Whether the script runs on the delegate, rather than on `targetHost`. */
    onDelegate: boolean({ default: true }),
    /** The machine that the script runs on. */
    targetHost: string({ wire: "host" }),
    /** The SSH key secret that signs in to that machine. */
    sshSecretRef: string({ wire: "connectorRef" }),
    /** The folder on that machine that the script runs in. */
    workingDirectory: string(),
    /** How long the script may run, in seconds. */
    timeout: integer({ min: 0 }),
    ...selectorsField,
  },
  validate: (inputs) =>
    inputs.onDelegate
      ? refuses(TARGET_MACHINE, "unless onDelegate is false")(inputs)
      : needs(TARGET_MACHINE, "when onDelegate is false")(inputs),
  layouts: [typeInSpec, noMachineOnDelegate],
});

/** Reads a custom secret manager connector. */
export const getConnectorCustomSecretManager = listedLookupOf(connectorCustomSecretManager, "delegateSelectors");
