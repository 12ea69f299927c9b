// How Harness reports failures. The status says little: most errors are a 400, and a denial can be a 200.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/980-commons/src/main/java/io/harness/eraro/ErrorCode.java#L705
import { ApiError, type Dialect, type Failure, type Reply } from "../http";
import { denialIn } from "./governance";

/** The classic envelope, of which `/v1` keeps only `message` and `errors` for its commonest errors. */
interface ErrorBody {
  status?: unknown;
  code?: unknown;
  message?: unknown;
  correlationId?: string;
  responseMessages?: { code?: string; level?: string; message?: string }[];
  errors?: { fieldId?: string; error?: string; field_name?: string; message?: string }[];
}

export const STILL_REFERENCED = "ENTITY_REFERENCE_EXCEPTION";

// Most families answer 400 for what is missing, and a few 404, so the code decides.
// https://github.com/harness/terraform-provider-harness/issues/810
const NOT_FOUND_CODES: unknown[] = ["RESOURCE_NOT_FOUND_EXCEPTION", "RESOURCE_NOT_FOUND", "ENTITY_NOT_FOUND"];

const GIT_CONFLICT: Partial<Failure> = {
  kind: "rejected",
  advice: "The file in Git is not as expected: check gitDetails.filePath, lastObjectId and lastCommitId.",
};

const MEANING_OF_CODE = new Map<string | undefined, Partial<Failure>>([
  ["DUPLICATE_FIELD", { kind: "duplicate" }],
  ["RESOURCE_ALREADY_EXISTS", { kind: "duplicate" }],
  ["OPTIMISTIC_LOCKING_EXCEPTION", { kind: "stale" }],
  ["SCM_CONFLICT_ERROR", GIT_CONFLICT],
  ["SCM_CONFLICT_ERROR_V2", GIT_CONFLICT],
  [STILL_REFERENCED, { advice: "It is still in use. Keep it, or point what refers to it at something else first." }],
]);

export const dialect: Dialect = {
  isNotFound({ status, body }) {
    const { code, message } = Object(body) as ErrorBody;
    if (code) return [400, 404].includes(status) && NOT_FOUND_CODES.includes(code);
    // `/v1` drops the code, so only the words tell its 404 from a gateway's.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/970-ng-commons/src/main/java/io/harness/ng/core/filter/ApiResponseFilter.java#L41
    return status === 404 && /^Not Found\.|does not exist or has been deleted/.test(String(message));
  },

  explain(reply) {
    if (reply.format !== "json") return undefined;
    const denial = denialIn(reply.body);
    if (!denial) return failureIn(reply) ?? refusalIn(reply.body);
    return { kind: "rejected", message: denial, advice: "Change the resource to meet the policy, and run again." };
  },
};

function failureIn({ status, body }: Reply): Partial<Failure> | undefined {
  const error = Object(body) as ErrorBody;
  if (status < 400 && error.status !== "ERROR" && error.status !== "FAILURE") return undefined;

  // A failure in Git comes as a hint and an explanation, with the cause further down.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/136-git-sync-manager/src/main/java/io/harness/gitsync/common/scmerrorhandling/handlers/github/GithubGetFileScmApiErrorHandler.java#L44
  const chain = listOf(error.responseMessages);
  const code = chain.find(({ level }) => level === "ERROR")?.code ?? error.code?.toString();
  const fields = listOf(error.errors).map((one) =>
    [one.fieldId ?? one.field_name, one.error ?? one.message].filter(Boolean).join(": "),
  );
  const texts = [error.message, ...chain.map(({ message }) => message), ...fields].filter(Boolean).map(String);
  const message = texts.filter((text, at) => !texts.slice(0, at).some((said) => said.includes(text))).join(" ");
  // The secret store has no code of its own for a duplicate.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/api/impl/NGEncryptedDataServiceImpl.java#L355
  const duplicate = code === "INVALID_REQUEST" && /already exists/.test(message);
  return {
    kind: duplicate ? "duplicate" : status < 400 ? "rejected" : undefined,
    code,
    message: message || undefined,
    requestId: error.correlationId ?? undefined,
    ...MEANING_OF_CODE.get(code),
  };
}

interface TriggerReply {
  data?: { errorResponse?: unknown; errors?: Record<string, { message?: string } | null> } | null;
}

// A trigger whose inputs do not fit its pipeline is answered as if it were saved, but for this flag.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/pipeline-service/modules/ng-triggers/src/main/java/io/harness/ngtriggers/resource/NGTriggerResourceImpl.java#L130
function refusalIn(body: unknown): Partial<Failure> | undefined {
  const { data } = Object(body) as TriggerReply;
  if (data?.errorResponse !== true) return undefined;
  const reasons = Object.entries(data.errors ?? {}).map(([at, one]) => [at, one?.message].filter(Boolean).join(": "));
  return {
    kind: "rejected",
    message: reasons.join("; ") || "Harness refused it, and gave no reason.",
    advice: "Correct the inputs that its YAML gives the pipeline.",
  };
}

const listOf = <Item>(items: Item[] | undefined): Item[] => (Array.isArray(items) ? items.filter(Boolean) : []);

/** Whether the Git host refused what Harness asked of it, as it does for a file or a branch that is not there. */
export const isGitFailure = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.kind === "rejected" && !!error.code?.startsWith("SCM_");

/** Whether a commit met a file that it did not expect, or another version of one. */
export const isGitConflict = (error: unknown): error is ApiError =>
  isGitFailure(error) && MEANING_OF_CODE.get(error.code) === GIT_CONFLICT;
