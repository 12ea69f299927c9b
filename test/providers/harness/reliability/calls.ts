import { type Interceptor } from "../../../../clients/http/interceptor";
import { withOperation } from "../../../../operation/context";
import { runLookup } from "../../../../providers/core/lifecycle/lookup";
import type { SandboxContext } from "../../../support/sandbox";

/** Calls a `getX` function on the sandbox. */
export const lookUp = ({ sandbox }: SandboxContext, definition, args: object) =>
  runLookup(
    definition,
    { endpoint: `${sandbox.url}/gateway`, accountId: "sandbox", platformApiKey: "sandbox-token" },
    { ...args },
  );

/** A request of someone else's. Gives the reply's body. */
export async function byHand({ sandbox }: SandboxContext, method: string, path: string, body?: object) {
  const headers = { "x-api-key": "sandbox-token", "content-type": "application/json" };
  const reply = await fetch(`${sandbox.url}/gateway${path}`, { method, headers, body: body && JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${method} ${path} returned ${reply.status}: ${await reply.text()}`);
  return reply.status === 204 ? undefined : reply.json();
}

/** Runs `work` with no pauses, and with this answer to each request whose method and path match. */
export function answered<T>(requests: RegExp, status: number, body: object, work: () => Promise<T>) {
  const intercept: Interceptor = async (request, send) =>
    requests.test(`${request.method} ${request.url.pathname}`)
      ? { status, headers: { "content-type": "application/json" }, bytes: Buffer.from(JSON.stringify(body)) }
      : send(request);
  return withOperation({ intercept, impatient: true }, work);
}

/** The query of each GET that `work` sends to a matching path. */
export async function queriesOf(paths: RegExp, work: () => Promise<unknown>) {
  const urls: URL[] = [];
  await withOperation({ observe: ({ method, url }) => method === "GET" && urls.push(new URL(url)) }, work);
  return urls.filter((url) => paths.test(url.pathname)).map((url) => Object.fromEntries(url.searchParams));
}

export async function warningsOf(work: () => Promise<unknown>) {
  const lines = [];
  await withOperation({ report: (line) => void lines.push(line) }, work);
  return lines.filter((line) => line.includes("warning:")).join("\n");
}
