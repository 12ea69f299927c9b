import { runLookup } from "../../../providers/core/lifecycle/lookup";
import { TestStack } from "../../../testing";
import { useSandbox } from "../../support/sandbox";
import { serve, type Answer, type Seen } from "../../support/server";
import { forwardTo } from "./code/support";
import { writesOf as writesWithAccount } from "./support";

export const LW = "/lw/api/accounts/sandbox";

/** A sandbox, with ways to make an object in it, to call a function, and to put a scripted server in front of it. */
export function useCostSandbox() {
  const context = useSandbox("harness/governance:Rule");
  const settingsAt = (url: string) => ({
    endpoint: `${url}/gateway`,
    accountId: "sandbox",
    platformApiKey: "sandbox-token",
  });
  return Object.assign(context, {
    make: async (type: string, args: object) => (await new TestStack(context.config).up(type, "other", args)).outputs,
    call: (definition, args: object) => runLookup(definition, settingsAt(context.sandbox.url), { ...args }),
    byHand: async (method: string, path: string, body?: object) => {
      const url = `/gateway${path}?accountIdentifier=sandbox`;
      const answer = await forwardTo(context.sandbox, { method, url, body: JSON.stringify(body) } as Seen);
      return JSON.parse(answer[1] as string);
    },
    /** A stack whose requests go to `answer` first, and to the sandbox if that gives nothing. */
    async stackBehind(answer: (request: Seen) => Answer) {
      const { url } = await serve((request) => answer(request) ?? forwardTo(context.sandbox, request));
      return new TestStack({ ...context.config, "harness:endpoint": `${url}/gateway` });
    },
  });
}

/** The writes of `work`, without the account that each has in its query. */
export async function writesOf(work: () => Promise<unknown>) {
  const writes = await writesWithAccount(work);
  return writes.map(({ request, body }) => ({ request: request.replace("?accountIdentifier=sandbox", ""), body }));
}
