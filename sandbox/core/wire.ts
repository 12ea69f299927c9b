// Between Node's server and the `Request` and `Response` that the vendors' routes work with.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { FaultKind } from "./faults";

export const MAX_BODY_MIB = 32;

/**
 * The request with all of its body at hand, so that it is carried out even if its sender dies. Gives nothing for a
 * body over the limit.
 */
export async function receive(incoming: IncomingMessage): Promise<Request | undefined> {
  const { method, url = "/", headers } = incoming;
  const chunks: Buffer[] = [];
  let room = MAX_BODY_MIB * 2 ** 20;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    room -= chunk.length;
    if (room >= 0) chunks.push(chunk);
  }
  if (room < 0) return undefined;
  return new Request(url.startsWith("/") ? `http://${headers.host}${url}` : url, {
    method,
    headers: headers as Record<string, string>,
    body: chunks.length > 0 && method !== "GET" && method !== "HEAD" ? Buffer.concat(chunks) : undefined,
  });
}

/** Sends the reply in one write, or as little of it as the fault lets through. */
export async function send(outgoing: ServerResponse, response: Response, fault?: FaultKind): Promise<void> {
  const body = Buffer.from(await response.arrayBuffer());
  if (fault === "lost-reply" || (fault === "cut-reply" && body.length === 0)) return void outgoing.destroy();
  const length = response.body && { "content-length": body.length };
  outgoing.writeHead(response.status, { ...Object.fromEntries(response.headers), ...length });
  if (fault === "cut-reply") outgoing.write(body.subarray(0, body.length >> 1), () => outgoing.destroy());
  else outgoing.end(body);
}
