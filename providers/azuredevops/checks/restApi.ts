import { integer, string, type Values } from "../../core";
import { notBlank } from "../fields";
import { ENDPOINT_NAME } from "../serviceEndpoint/references";
import { LONGEST_WAIT, TASK_CHECK, check } from "./check";

/** https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/approvalsandchecks/resource_check_rest_api.go#L239 */
const MOST_TRIES = 10;

/** The task has an input for each kind of endpoint, and its selector names the one in use. */
const selectedInput = (inputs: unknown): string => String((inputs as Values).connectedServiceNameSelector);

/** Holds a stage until a service that it calls lets it go on. */
export const restApi = check({
  type: "CheckRestApi",
  checkType: TASK_CHECK,
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/approvalsandchecks/resource_check_rest_api.go#L189
  task: { id: "9c3e8943-130d-4c78-ac63-8af81df62dfb", name: "InvokeRESTAPI", version: "1.220.0" },
  reportsOthers: true,
  inputs: {
    /** The check's name in a run. */
    displayName: string({ ...notBlank, wire: "settings.displayName", required: true }),
    /** The kind of service endpoint to call: `connectedServiceName` is a generic one, the other is Azure Resource Manager. */
    connectedServiceNameSelector: string({
      wire: "settings.inputs.connectedServiceNameSelector",
      oneOf: ["connectedServiceName", "connectedServiceNameARM"],
      required: true,
    }),
    /** The name of the service endpoint that gives the URL and the credentials. */
    connectedServiceName: string({
      ...notBlank,
      wire: "settings.inputs",
      references: ENDPOINT_NAME,
      required: true,
      // The selector names the key to write. It is declared above, so it is already in `inputs`.
      encode(name, inputs) {
        const { connectedServiceName: _generic, connectedServiceNameARM: _azure, ...others } = inputs as Values;
        return { ...others, [selectedInput(inputs)]: name };
      },
      decode: (inputs) => (inputs as Values)[selectedInput(inputs)],
    }),
    /** The request's method. */
    method: string({
      wire: "settings.inputs.method",
      oneOf: ["OPTIONS", "GET", "HEAD", "POST", "PUT", "DELETE", "TRACE", "PATCH"],
      required: true,
    }),
    /** The request's headers, as a JSON object. */
    headers: string({ wire: "settings.inputs.headers" }),
    /** The request's body. */
    body: string({ wire: "settings.inputs.body" }),
    /** What is appended to the endpoint's URL. */
    urlSuffix: string({ wire: "settings.inputs.urlSuffix" }),
    /** Whether the service decides by calling back, or by its response. */
    completionEvent: string({
      wire: "settings.inputs.waitForCompletion",
      oneOf: ["Callback", "ApiResponse"],
      default: "Callback",
      encode: (event) => String(event === "Callback"),
      decode: (waits) => (/^true$/i.test(String(waits)) ? "Callback" : "ApiResponse"),
    }),
    /** With `ApiResponse`, the condition on the response, such as `eq(root['status'], 'ok')`. */
    successCriteria: string({ wire: "settings.inputs.successCriteria" }),
    /** With `ApiResponse`, the minutes between tries: at least a tenth of `timeout`, or 0 for one try. */
    retryInterval: integer({ wire: "settings.retryInterval", min: 0, decode: (minutes) => minutes || undefined }),
    /** The name of a variable group whose variables the request may use. */
    variableGroupName: string({
      wire: "settings.linkedVariableGroup",
      references: { type: "VariableGroup", output: "name" },
    }),
    /** How many minutes a stage waits for it to pass. */
    timeout: integer({ default: 1440, min: 1, max: LONGEST_WAIT }),
  },
  validate: [
    ({ retryInterval, completionEvent, timeout }) => {
      if (!retryInterval) return undefined;
      const path = "retryInterval";
      if (completionEvent === "Callback") return { path, reason: "cannot be set when completionEvent is Callback" };
      const least = Math.floor(timeout / MOST_TRIES);
      return retryInterval < least && { path, reason: `must be 0 or at least ${least}, a tenth of timeout` };
    },
    ({ successCriteria, completionEvent }) =>
      !!successCriteria &&
      completionEvent === "Callback" && {
        path: "successCriteria",
        reason: "has no effect when completionEvent is Callback",
        isWarning: true,
      },
  ],
});
