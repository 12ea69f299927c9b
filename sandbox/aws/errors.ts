/** The statuses of AWS's service models. Any other error has 400. */
const STATUSES: Record<string, number> = {
  ClientTokenConflictException: 409,
  ConcurrentOperationException: 409,
  ConcurrentModificationException: 500,
  InternalFailure: 500,
  RequestTokenNotFoundException: 404,
  ResourceNotFoundException: 404,
  TypeNotFoundException: 404,
  UnsupportedActionException: 405,
  ExpiredToken: 403,
  InvalidClientTokenId: 403,
  SignatureDoesNotMatch: 403,
};

export class AwsError extends Error {
  readonly status: number;

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
    this.status = STATUSES[code] ?? 400;
  }
}

export function invalid(message: string): AwsError {
  return new AwsError("ValidationException", message);
}
