import type { Dialect, Failure, FailureKind, Reply } from "../http";
import { libraries } from "./libraries";

/**
 * The name decides, never the status. Throttling comes as a 400, though AWS's model says 429, and a handler's lasting
 * failure as a 502. https://github.com/pulumi/pulumi-aws-native/issues/690
 */
const KINDS: [RegExp, FailureKind][] = [
  [/^ResourceNotFound$/, "notFound"],
  [/^(Throttling|TooManyRequests|RequestLimitExceeded)$/, "throttled"],
  [/^(ConcurrentOperation|ConcurrentModification|ResourceConflict|RequestTokenNotFound)$/, "busy"],
  [/^(NetworkFailure|ServiceInternalError|ServiceUnavailable|InternalFailure|IDPCommunicationError)$/, "unavailable"],
  [/^AlreadyExists$/, "duplicate"],
  [/^(ExpiredToken|InvalidClientTokenId|UnrecognizedClient|InvalidSignature|SignatureDoesNotMatch)$/, "unauthorized"],
  [/^InvalidCredentials$/, "unauthorized"],
  [/^AccessDenied$/, "forbidden"],
  [/^(Handler(Internal)?Failure|ClientTokenConflict)$/, "rejected"],
];

const ADVICE: Record<string, string> = {
  TypeNotFound: "Check typeName, and that the type is offered or activated in this region.",
  NotUpdatable: "AWS cannot make this change in place: undo it, or declare a second resource and then remove this one.",
};

export const adviceOn = (code: string): string | undefined => ADVICE[code];

/** An element's children by name, or its text. */
export interface XmlElement {
  [name: string]: XmlElement | string | undefined;
}

export function parseXml(text: string): XmlElement {
  const { XMLParser } = libraries.xml();
  return new XMLParser({ parseTagValue: false, htmlEntities: true }).parse(text) as XmlElement;
}

function envelopeOf({ status, body, format }: Reply): { code?: unknown; message?: unknown } {
  if (status < 400) return {};
  if (format === "json") {
    const { __type, Message, message } = Object(body) as Record<string, unknown>;
    return { code: __type, message: Message ?? message };
  }
  if (format !== "text" || !String(body).includes("</ErrorResponse>")) return {};
  const { Code, Message } = Object((parseXml(body as string).ErrorResponse as XmlElement | undefined)?.Error);
  return { code: Code, message: Message };
}

function explain(reply: Reply): Partial<Failure> {
  const requestId = reply.headers["x-amzn-requestid"];
  const { code: qualified, message } = envelopeOf(reply);
  if (typeof qualified !== "string") return { requestId };
  const name = qualified.replace(/^.*#|:.*$/g, "");
  const code = name.replace(/Exception$/, "");
  const kind = KINDS.find(([pattern]) => pattern.test(code))?.[1];
  return { kind, code, requestId, message: [name, message].filter(Boolean).join(": "), advice: adviceOn(code) };
}

/** A failure's `code` is AWS's name for it without `Exception`, as progress events spell it. */
export const dialect: Dialect = { isNotFound: () => false, explain };
