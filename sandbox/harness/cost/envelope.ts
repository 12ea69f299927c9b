import { z } from "zod";
import { goStatusOf } from "../core/errorReplies";
import { HarnessError } from "../core/errors";
import type { Call } from "../core/request";

export const text = z.string().optional();
export const whole = z.number().int().optional();
export const flag = z.boolean().optional();
export const texts = z.array(z.string()).nullish();

/** The envelope of `/lw/api`. Go writes an empty list as null. */
export function answer(c: Call, response: unknown, status: 200 | 201 = 200): Response {
  return c.json({ success: true, response: Array.isArray(response) && !response.length ? null : response }, status);
}

/** A missing object has the platform's code. Unconfirmed: the other statuses, and the wording. */
export function refusal(error: Error): Response {
  const status = goStatusOf(error);
  if (error instanceof HarnessError && status === 404) {
    return Response.json({ status: "ERROR", code: error.code, message: error.message }, { status });
  }
  return Response.json({ success: false, errors: [error.message] }, { status });
}
