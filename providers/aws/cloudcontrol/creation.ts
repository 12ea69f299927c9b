import { EarlierRequest, RequestFailure, type CloudControl } from "../../../clients/aws";
import { ApiError, isFailure } from "../../../clients/http";
import { pollUpTo } from "../../../operation";
import { AlreadyThere, alreadyExists, digest, parseJson, stringsIn } from "../../core";

/** Unconfirmed: reads can lag, so one look that finds nothing does not show that a failed create left nothing. */
const LOOKS_FOR_LEFTOVERS = 3;
const READS_MAY_LAG_MS = 60_000;
/** Unconfirmed: after these error codes, the event's identifier may be that of somebody else's resource. */
const NAME_CLASHES = ["AlreadyExists", "ResourceConflict"];
/** The identifier of a setting of the account, such as a registry's policy. */
const ACCOUNT_OR_REGION = /^(\d{12}|[a-z]{2}(-[a-z]+)+-\d)$/;

/**
 * Creates a resource. When that fails but leaves one that is certainly this create's, it gives the id with the
 * failure. `chosenId` is the identifier that the desired state decides, if it does. `key` stands for this very create.
 */
export async function createResource(
  api: CloudControl,
  desiredState: string,
  chosenId: string | undefined,
  key: () => string,
): Promise<{ id: string; failure?: Error }> {
  const existed = chosenId === undefined ? undefined : await exists(api, chosenId);
  if (chosenId !== undefined && existed) throw taken(chosenId);
  try {
    return { id: await (chosenId === undefined ? createOnce(api, desiredState, key()) : api.create(desiredState)) };
  } catch (failure) {
    if (!(failure instanceof RequestFailure)) throw failure;
    if (failure.code === "AlreadyExists") {
      const { message, identifier } = failure;
      throw identifier ? taken(identifier, `${message} So `) : new ApiError(message, { kind: "duplicate" });
    }
    // AWS can give the identifier before the create has succeeded. So it is ours only if the read before found nothing.
    // https://docs.aws.amazon.com/cloudcontrolapi/latest/APIReference/API_ProgressEvent.html
    const id = failure.identifier ?? chosenId;
    const wouldBeOurs =
      !NAME_CLASHES.includes(failure.code ?? "") &&
      (chosenId === undefined ? isProofOfCreation(failure, desiredState) : existed === false);
    const isThere = id !== undefined && failure.hasEnded ? await isLeftBehind(api, id) : undefined;
    if (id !== undefined && wouldBeOurs && isThere !== false) return { id, failure };

    const madeNothing = isThere === false || (id === undefined && failure.code === "Throttling");
    if (failure.mayPass && madeNothing) throw failure.forRetry();
    throw failure;
  }
}

/**
 * Unconfirmed: a failed create may report an identifier made from a name, as many ARNs are. That proves nothing: it may
 * be taken.
 */
function isProofOfCreation({ identifier = "", code, hasEnded }: RequestFailure, desiredState: string): boolean {
  const isInIdentifier = (text: string): boolean =>
    text !== "" && identifier.toLowerCase().includes(text.toLowerCase());
  const isForeseeable =
    identifier.split("|").every((part) => ACCOUNT_OR_REGION.test(part)) ||
    stringsIn(parseJson(desiredState)).some(isInIdentifier);
  return !isForeseeable || !hasEnded || code === "NotStabilized";
}

/** `undefined` when the type's handler will not say. Unconfirmed: some refuse the identifier of a missing resource. */
export async function exists(api: CloudControl, id: string): Promise<boolean | undefined> {
  try {
    return (await api.get(id)) !== undefined;
  } catch (error) {
    if (isFailure(error, "rejected", "forbidden")) return undefined;
    throw error;
  }
}

async function isLeftBehind(api: CloudControl, id: string): Promise<boolean | undefined> {
  try {
    return (await pollUpTo(LOOKS_FOR_LEFTOVERS, "what the failed create left", () => api.get(id))) !== undefined;
  } catch {
    return undefined;
  }
}

/**
 * Nothing can look for a resource that AWS names, so its client token is derived, and the run after a killed one meets
 * the same request. A destroy leaves its token used for 36 hours, and the next in line is then tried.
 * https://docs.aws.amazon.com/botocore/latest/reference/services/cloudcontrol/client/exceptions/ClientTokenConflictException.html
 */
async function createOnce(api: CloudControl, desiredState: string, key: string): Promise<string> {
  const since = Date.now();
  for (let generation = 0; ; generation++) {
    try {
      return await api.create(desiredState, { token: digest([key, generation]), since });
    } catch (error) {
      if (!(error instanceof EarlierRequest)) throw error;
      const { Identifier: id, ErrorCode = "", EventTime = 0 } = error.event;
      const looks = since - EventTime * 1000 < READS_MAY_LAG_MS ? LOOKS_FOR_LEFTOVERS : 1;
      const mayBeThere = id && !NAME_CLASHES.includes(ErrorCode);
      if (mayBeThere && (await pollUpTo(looks, "what an earlier create made", () => exists(api, id)))) throw taken(id);
    }
  }
}

const taken = (id: string, finding = ""): Error => new AlreadyThere(finding + alreadyExists(id, id), id);
