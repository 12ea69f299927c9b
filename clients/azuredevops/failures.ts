import { ApiError, type Dialect, type Failure, type FailureKind, type Reply } from "../http";

/** Messages are translated and statuses vary (a duplicate may be 400, 403, 409 or 500), so `typeKey` decides. */
const KIND_OF_TYPE_KEY: readonly (readonly [RegExp, FailureKind])[] = [
  [/^GitReferenceStaleException$/, "stale"],
  [/^ProjectWorkPendingException$/, "busy"],
  [/^Duplicate|DuplicateNameException$|ExistsException$|^PolicyChangeRejectedByPolicyException$/, "duplicate"],
];

/** An unknown route is a 404 too, but has no such type key. */
const MISSING_OBJECT = /NotFound|DoesNotExist/;
const MISSING_PROJECT = /^ProjectDoesNotExist/;
/** A wrong organization URL is a 404 with this type key, which says nothing of the object. */
const MISSING_ORGANIZATION = /HostDoesNotExist/;

/** The server hides the words of an exception that it did not mean to throw behind TF400898. The rest are outages. */
const FAULT_MESSAGE = /\b(TF400898|TF401349|TF246017|TF10216)\b|\btry again (later|in )/i;
/** Types that tell of a crash, or of what the server runs on, and not of the request. */
const FAULT_TYPE =
  /^(Unexpected\w*|NullReference|Aggregate|OutOfMemory|ObjectDisposed|IO|Web|Socket|HttpRequest|HttpResponse)?Exception$|Sql|Database|^DB|Deadlock|Time(d)?[Oo]ut|Cancell?ed|Unavailable|Offline|Shutdown|Busy|CircuitBreaker|Transient/;

interface Envelope {
  innerException?: Envelope | null;
  typeKey?: string;
  message?: string;
  value?: { Message?: string; message?: string };
}

const envelopeOf = ({ status, format, body }: Reply): Envelope =>
  status >= 400 && format === "json" ? (Object(body) as Envelope) : {};

/** How Azure DevOps reports failures. `refusal` is the advice for a credential that it does not accept. */
export function dialect(refusal: string): Dialect {
  return { isNotFound, explain: (reply) => explain(reply, refusal) };
}

function isNotFound(reply: Reply): boolean {
  const { typeKey = "", message = "" } = envelopeOf(reply);
  // When the project is gone, some routes answer 400 and not 404:
  // https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/utils/HttpResponse.go#L18
  if (reply.status === 400) return MISSING_PROJECT.test(typeKey) || /^VS800075\b/.test(message);
  return reply.status === 404 && MISSING_OBJECT.test(typeKey) && !MISSING_ORGANIZATION.test(typeKey);
}

function explain(reply: Reply, advice: string): Partial<Failure> {
  const { status, headers } = reply;
  const envelope = envelopeOf(reply);
  const { typeKey, message, value } = envelope;
  const facts = { code: typeKey, message: message ?? value?.Message ?? value?.message, requestId: headers.activityid };
  // A refused token can end in a redirect to a sign-in page, or in that page with status 203.
  // https://github.com/microsoft/terraform-provider-azuredevops/issues/106
  if (status === 203 || status === 302) return { ...facts, kind: "unauthorized", message: "a sign-in page", advice };
  if (status === 401) return { ...facts, kind: "unauthorized", advice };
  const kind = KIND_OF_TYPE_KEY.find(([pattern]) => pattern.test(typeKey ?? ""))?.[1];
  // A 409 stands for any conflict here, not only for a name that is taken.
  const isRefusal = status === 409 || (status === 500 && !!typeKey && !isFault(envelope));
  return { ...facts, kind: kind ?? (isRefusal ? "rejected" : undefined) };
}

/**
 * An exception that a route maps to no status is a 500, even one that refuses bad input, such as a service endpoint:
 * https://github.com/microsoft/azure-devops-python-api/issues/360
 * So a 500 that names its exception and gives its reason is a refusal, unless it or a cause of it is the server's own
 * fault, as in https://github.com/MicrosoftDocs/vsts-rest-api-specs/issues/420
 */
function isFault({ typeKey = "", message = "", innerException }: Envelope): boolean {
  return FAULT_MESSAGE.test(message) || FAULT_TYPE.test(typeKey) || (!!innerException && isFault(innerException));
}

/** Whether a call failed because its project is gone, rather than something inside it. */
export function isProjectGone(error: unknown): boolean {
  return error instanceof ApiError && error.kind === "notFound" && MISSING_PROJECT.test(error.code ?? "");
}
