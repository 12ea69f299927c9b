import { currentOperation } from "../../../clients/http";
import { parseJson, stringsIn } from "../../core";

/**
 * AWS's errors quote single values, and the core masks only the long ones inside a secret document. Here the schema
 * tells a short password from a label such as `String`.
 */
export function concealValues(desiredState: string | undefined, schema = ""): void {
  const { secrets } = currentOperation();
  if (!desiredState || secrets.mask(desiredState, () => "") !== "") return;
  secrets.add(stringsIn(parseJson(desiredState)).filter((text) => !schema.includes(JSON.stringify(text))));
}
