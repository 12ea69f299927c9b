// The parts of a targeting rule, as in Split's own Python client. A matcher's type is not checked.
// https://github.com/splitio/python-api/blob/8465799cadfac02117b8ba790429de4c40a6d399/splitapiclient/resources/split_definition.py
import { z } from "zod";

const matcher = z.strictObject({
  type: z.string(),
  negate: z.boolean().optional(),
  attribute: z.string().optional(),
  string: z.string().optional(),
  strings: z.array(z.string()).optional(),
  bool: z.boolean().optional(),
  number: z.number().optional(),
  date: z.number().optional(),
  between: z.looseObject({}).optional(),
  depends: z.looseObject({}).optional(),
});

export const condition = z.strictObject({ combiner: z.literal("AND").default("AND"), matchers: z.array(matcher) });

/** What describes a change. No read shows it. */
export const note = { title: z.string().optional(), comment: z.string().optional() };

export const orEmpty = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
