// A repository's rules and webhooks. They are kept in it, so they move and go with it. No rule is enforced, and no
// webhook is called. https://github.com/harness/harness/tree/ad5c8768ce22352903cddde95bd28f0358461a8c/app/services
import { Hono } from "hono";
import { z } from "zod";
import { HarnessError } from "../core/errors";
import { unread } from "../core/fields";
import { pageOf } from "../core/listing";
import { classicAccount, parse, readBody, type Call, type Env } from "../core/request";

export interface Part extends Record<string, unknown> {
  identifier: string;
}

export type Parts = Partial<Record<"rules" | "webhooks", Part[]>>;

const identifier = z.string().regex(/^[\w.-]{1,100}$/, "must hold up to 100 letters, digits and -_.");
const description = z.string().max(1024);

/** As in Go, a zero value is left out of a reply, and a block never is. */
const flag = z
  .boolean()
  .optional()
  .transform((value) => value || undefined);
const count = z
  .number()
  .int()
  .min(0)
  .optional()
  .transform((value) => value || undefined);
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[] | undefined> =>
  z
    .array(item)
    .optional()
    .transform((items) => (items?.length ? items : undefined));
const block = (shape: z.ZodRawShape): z.ZodType => z.strictObject(shape).prefault({});

const approvals = z
  .strictObject({
    require_code_owners: flag,
    require_minimum_count: count,
    require_latest_commit: flag,
    require_no_change_request: flag,
  })
  .refine(
    (wanted) => !wanted.require_latest_commit || wanted.require_code_owners || wanted.require_minimum_count,
    "require_latest_commit needs require_code_owners or require_minimum_count",
  );

const rule = z.strictObject({
  identifier,
  description,
  type: z.enum(["branch", "tag"]),
  state: z.enum(["active", "monitor", "disabled"]),
  pattern: z.strictObject({ default: flag, include: listOf(z.string().min(1)), exclude: listOf(z.string().min(1)) }),
  definition: z.strictObject({
    bypass: block({ repo_owners: flag, user_ids: listOf(z.number().int()), user_group_ids: listOf(z.number().int()) }),
    lifecycle: block({
      create_forbidden: flag,
      delete_forbidden: flag,
      update_forbidden: flag,
      update_force_forbidden: flag,
    }),
    pullreq: block({
      approvals: approvals.prefault({}),
      comments: block({ require_resolve_all: flag }),
      status_checks: block({ require_identifiers: listOf(z.string().min(1)) }),
      merge: block({
        strategies_allowed: listOf(z.enum(["merge", "squash", "rebase", "fast-forward"])).transform((all) =>
          all?.sort(),
        ),
        delete_branch: flag,
        block: flag,
      }),
      reviewers: block({ request_code_owners: flag, default_reviewer_ids: listOf(z.number().int()) }),
    }),
  }),
});

const TRIGGERS = [
  ...["created", "updated", "deleted"].flatMap((event) => [`branch_${event}`, `tag_${event}`]),
  ...(
    "created reopened branch_updated closed comment_created comment_updated comment_status_updated merged updated " +
    "label_assigned review_submitted target_branch_changed"
  )
    .split(" ")
    .map((event) => `pullreq_${event}`),
  ...["merge_queue_checks_requested", "merge_queue_checks_canceled"],
];

const webhook = z.strictObject({
  identifier,
  description,
  url: z.url({ protocol: /^https?$/ }).max(2048),
  secret: z.string().max(4096),
  enabled: z.boolean(),
  insecure: z.boolean(),
  triggers: z.array(z.enum(TRIGGERS)).transform((all) => [...new Set(all)]),
});

const FAMILIES = {
  rules: {
    creation: rule.partial().required({ identifier: true, definition: true }),
    change: rule.partial().extend({ type: unread }),
    defaults: { description: "", type: "branch", state: "active", pattern: {}, created_by: { id: 1, type: "user" } },
    show: (part: Part): object => part,
  },
  webhooks: {
    creation: webhook.partial().required({ identifier: true, url: true }),
    change: webhook.partial(),
    defaults: { description: "", enabled: false, insecure: false, triggers: [], created_by: 1, parent_type: "repo" },
    show: ({ secret, ...part }: Part): object => ({ ...part, display_name: part.identifier, has_secret: !!secret }),
  },
};

const paging = z.object({
  page: z.coerce.number().int().min(1).default(1),
  limit: z.coerce.number().int().min(1).max(100).default(30),
});

const given = (body: object): object => Object.fromEntries(Object.entries(body).filter(([, one]) => one !== undefined));

/** The routes under `/:identifier/<kind>`. `repoOf` gives the repository that a request names. */
export function partRoutes(kind: keyof Parts, repoOf: (c: Call) => Parts): Hono<Env> {
  const { creation, change, defaults, show } = FAMILIES[kind];
  const named = (c: Call, name = ""): Part | undefined =>
    repoOf(c)[kind]?.find((part) => part.identifier.toLowerCase() === name.toLowerCase());
  const addressed = (c: Call): Part => {
    const part = named(c, c.req.param("part"));
    if (!part) throw new HarnessError("ENTITY_NOT_FOUND", "Not Found");
    return part;
  };
  const expectVacant = (c: Call, name: string | undefined, self?: Part): void => {
    if ((named(c, name) ?? self) !== self) throw new HarnessError("DUPLICATE_FIELD", "Resource already exists");
  };

  return new Hono<Env>()
    .post("/", async (c) => {
      const body = await readBody<{ identifier: string }>(c, creation);
      expectVacant(c, body.identifier);
      const now = classicAccount(c).tick();
      const part = { ...defaults, ...given(body), identifier: body.identifier, created: now, updated: now };
      (repoOf(c)[kind] ??= []).push(part);
      return c.json(show(part), 201);
    })
    .get("/", (c) => {
      const { page, limit } = parse(paging, c.req.query());
      return c.json(pageOf(repoOf(c)[kind] ?? [], page - 1, limit).map(show));
    })
    .get("/:part", (c) => c.json(show(addressed(c))))
    .patch("/:part", async (c) => {
      const [body, part] = [await readBody<{ identifier?: string }>(c, change), addressed(c)];
      expectVacant(c, body.identifier, part);
      return c.json(show(Object.assign(part, given(body), { updated: classicAccount(c).tick() })));
    })
    .delete("/:part", (c) => {
      const [repo, part] = [repoOf(c), addressed(c)];
      repo[kind] = repo[kind]?.filter((other) => other !== part);
      return c.body(null, 204);
    });
}
