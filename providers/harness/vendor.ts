import { HarnessClient, accountName } from "../../clients/harness";
import { defineVendor, integer, string } from "../core";

/** Harness allows a key this many calls from outside its own services. */
const REQUESTS_PER_MINUTE = 400;

export const harness = defineVendor({
  name: "harness",
  bridged: true,
  settings: {
    /** The URL that API paths are appended to. */
    endpoint: string({ default: "https://app.harness.io/gateway", env: ["HARNESS_ENDPOINT"] }),
    /** The URL of FME's admin API, which gets `platformApiKey` too. Unset, it is `endpoint` with `/fme` for `/gateway`. */
    fmeAdminApiEndpoint: string({ env: ["FME_ADMIN_API_ENDPOINT"] }),
    /** The id of the Harness account, as it appears in the web app's URLs. */
    accountId: string({ required: true, env: ["HARNESS_ACCOUNT_ID"] }),
    /** A NextGen API token, of a user or of a service account. All but FirstGen's resources and functions need it. */
    platformApiKey: string({ secret: true, env: ["HARNESS_PLATFORM_API_KEY"] }),
    /** A FirstGen API key. Only FirstGen's resources and functions need it. */
    apiKey: string({ secret: true, env: ["HARNESS_API_KEY"] }),
    /** The most calls to send in any minute. Lower it when other programs use the same key. */
    requestsPerMinute: integer({ default: REQUESTS_PER_MINUTE, min: 1 }),
  },
  needs: ["platformApiKey"],
  account: accountName,
  connect: (settings) => new HarnessClient(settings),
  sandbox: (url, { accountId = "sandbox", requestsPerMinute = 1_000_000 }) => ({
    endpoint: `${url}/gateway`,
    // FME tells the account by the key, and all of the sandbox's accounts have the same one.
    fmeAdminApiEndpoint: `${url}/fme${accountId === "sandbox" ? "" : `/accounts/${encodeURIComponent(accountId)}`}`,
    accountId,
    platformApiKey: "sandbox-token",
    apiKey: "sandbox-token",
    requestsPerMinute,
  }),
});
