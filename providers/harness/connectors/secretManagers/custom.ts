import { boolean, integer, list, listOfOne, object, string } from "../../../core";
import { readSpec, withValueAt, writeSpec, type SpecEdit } from "../../shared/spec";
import { TEMPLATE } from "../../shared/targets";
import { connector } from "../connector";
import { selectorsField } from "../fields";
import { needs, refuses } from "../rules";

const TYPE = "CustomSecretManager";
const TARGET_MACHINE = ["targetHost", "sshSecretRef", "workingDirectory"];

/**
 * When the script moves to the delegate, a machine left from before must go.
 * Unconfirmed: Harness refuses the two together.
 */
const noMachineOnDelegate: SpecEdit = (spec) =>
  spec.onDelegate ? { ...spec, host: undefined, connectorRef: undefined, workingDirectory: undefined } : spec;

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
  expectable: ["delegateSelectors"],
  spec: {
    /** The connector's type. */
    type: string({ default: TYPE, oneOf: [TYPE] }),
    /** The secret manager template. */
    templateRef: string({ required: true, wire: "template.templateRef", references: TEMPLATE }),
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
    targetHost: string({ wire: "host", changesWith: ["onDelegate"] }),
    /** The SSH key secret that signs in to that machine. */
    sshSecretRef: string({ wire: "connectorRef", changesWith: ["onDelegate"] }),
    /** The folder on that machine that the script runs in. */
    workingDirectory: string({ changesWith: ["onDelegate"] }),
    /** How long the script may run, in seconds. */
    timeout: integer({ min: 0 }),
    ...selectorsField,
  },
  validate: (inputs) =>
    inputs.onDelegate
      ? refuses(TARGET_MACHINE, "unless onDelegate is false")(inputs)
      : needs(TARGET_MACHINE, "when onDelegate is false")(inputs),
  // The input `type` repeats the connector's type, which Harness keeps outside `spec`.
  afterRead: readSpec((spec) => ({ ...spec, type: TYPE })),
  override: writeSpec(noMachineOnDelegate, (spec) => withValueAt(spec, "type", undefined)),
});

/** Reads a custom secret manager connector. */
export const getConnectorCustomSecretManager = connectorCustomSecretManager.lookup;
