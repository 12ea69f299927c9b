import type { Interceptor } from "../../../../clients/http/interceptor";
import { withOperation } from "../../../../operation/context";

/** Runs `work`, and answers each request whose method and path match in the sandbox's place. */
export function answering<T>(request: RegExp, reply: (url: URL) => [number, unknown], work: () => Promise<T>) {
  const intercept: Interceptor = async (outgoing, send) => {
    if (!request.test(`${outgoing.method} ${outgoing.url.pathname}`)) return send(outgoing);
    const [status, body] = reply(outgoing.url);
    return { status, headers: { "content-type": "application/json" }, bytes: Buffer.from(JSON.stringify(body)) };
  };
  return withOperation({ intercept }, work);
}
