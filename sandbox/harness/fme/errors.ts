// The envelope is as in Harness's tutorial. The texts are unconfirmed.
// https://github.com/harness/developer-hub/blob/8d204b3b9c25cb397390782a6ff0053ede99ff1d/docs/feature-management-experimentation/api/feature-flags.md

export class FmeError extends Error {
  constructor(
    readonly status: 400 | 404 | 405 | 409,
    message: string,
  ) {
    super(message);
  }
}

export const fmeReply = (status: number, message: string): Response =>
  Response.json({ code: status, message, details: "", transactionId: "sandbox" }, { status });

export function found<T>(object: T | undefined, what: string): T {
  if (object === undefined) throw new FmeError(404, `Could not find ${what}`);
  return object;
}

export function expectVacant(object: unknown, what: string): void {
  if (object) throw new FmeError(409, `${what} already exists`);
}
