import { routes, type Entity, type HarnessClient, type Scope } from "../../../clients/harness";
import { Delegates } from "../../../clients/harness/access";
import { listDelegateTokens } from "../../../clients/harness/contents";
import { pollUpTo } from "../../../operation";
import { integer, map, objectLookup, STABLE, string, omit } from "../../core";
import { importForms, projectNeedsOrganization } from "../shared/entity";
import { inEveryScope } from "../shared/listing";
import { expectOwnAccount, queryScope, withScope } from "../shared/scope";
import { harness } from "../vendor";
import { SET_BY_HARNESS } from "./ineffective";

const LOOKS_BEFORE_A_DELETE = 3;
const STAYS_REVOKED =
  "tokenStatus: a revoked token cannot be made active again. For a new one, change its name or replace it.";

const inputs = {
  ...queryScope,
  /** The id of its account, which must be the provider's. */
  accountId: string({ required: true, minLength: 1, replaceOnChange: true }),
  /** Its name, and the resource's id. Unique in the account. */
  name: string({ autoName: true, replaceOnChange: true, pattern: [/^\S(.*\S)?$/, "not start or end with a space"] }),
  /** When Harness revokes it, in milliseconds since 1970. That can come up to an hour late. */
  revokeAfter: integer({ replaceOnChange: true, min: 1, decode: (time) => time || undefined }),
  /** Set it to `REVOKED` to stop every delegate that uses it. That cannot be undone. */
  tokenStatus: string({
    oneOf: ["ACTIVE", "REVOKED"],
    serverDefault: true,
    wire: "status",
    indirect: "a revocation is a call of its own",
    ...STABLE,
  }),
  /** What a delegate signs in with, in Base64. */
  value: string({ readOnly: true, secret: true, ...STABLE }),
  /** When it was made, in milliseconds since 1970. */
  createdAt: integer({ ...SET_BY_HARNESS, ...STABLE }),
  /** Who made it: `type`, `name` and the claims of that principal. */
  createdBy: map(string(), {
    ...SET_BY_HARNESS,
    ...STABLE,
    wire: "createdByNgUser",
    decode(principal) {
      const { type, name, jwtclaims } = principal as Entity;
      return { type, name, ...Object(jwtclaims) } as Entity;
    },
  }),
};

async function read(
  client: HarnessClient,
  name: string,
  state: Scope & { value?: string },
): Promise<Entity | undefined> {
  const token = await new Delegates(client, state).findToken(name);
  // The value is shown only to a reader who may edit delegates.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/120-ng-manager/src/main/java/io/harness/ng/core/delegate/resources/DelegateTokenNgResource.java#L163
  return token && withScope({ ...token, value: token.value || state.value }, state);
}

async function expectScope(client: HarnessClient, { orgId, projectId }: Scope): Promise<void> {
  if (!orgId) return;
  const found = projectId
    ? await client.collection(routes.projects).find({ orgId, identifier: projectId })
    : await client.collection(routes.organizations).find({ identifier: orgId });
  if (found) return;
  const missing = projectId ? `the project ${orgId}/${projectId}` : `the organization ${orgId}`;
  throw new Error(`the old token would be revoked and the new one refused: ${missing} does not exist. Make it first.`);
}

/** What delegates sign in to Harness with. Deleting it revokes it, which stops them. */
export const delegatetoken = harness.resource({
  type: "platform.Delegatetoken",
  inputs,
  validate: projectNeedsOrganization,
  identity: ["orgId", "projectId", "name"],
  collides: (olds, news) => olds.name === news.name,
  importId: importForms(["orgId", "projectId"], inputs),
  idFrom: ["name"],
  // The name of a project's default token has a slash, which no import id can hold. No input names a token.
  listing: inEveryScope(async ({ client, scope }) =>
    (await listDelegateTokens(client, scope)).filter((one) => !(one.harnessManaged && one.identifier.includes("/"))),
  ),
  deriveInputs: (derived) => (derived.tokenStatus === "ACTIVE" ? omit(derived, "tokenStatus") : derived),
  holds: async ({ client, id, state }) =>
    (await new Delegates(client, state).findToken(id))?.status === "ACTIVE" &&
    "its value, and so stop the delegates that sign in with it",
  async judge({ state, inputs, changed }) {
    const isRevived = state.tokenStatus === "REVOKED" && inputs.tokenStatus === "ACTIVE";
    if (isRevived && changed.join() === "tokenStatus") throw new Error(STAYS_REVOKED);
    return {};
  },

  read: ({ client, id, state }) => read(client, id, state),
  find: async ({ client, inputs }) => (await new Delegates(client, inputs).findToken(inputs.name))?.name,
  async create({ client, inputs }) {
    expectOwnAccount(client, inputs);
    await new Delegates(client, inputs).createToken(inputs.name, inputs.revokeAfter);
    return inputs.name;
  },
  async complete({ client, id, inputs }) {
    if (inputs.tokenStatus === "REVOKED") await new Delegates(client, inputs).revokeToken(id);
  },
  async update({ client, id, inputs, live }) {
    if (inputs.tokenStatus === "REVOKED") return new Delegates(client, inputs).revokeToken(id);
    if (live.status === "REVOKED") throw new Error(STAYS_REVOKED);
  },
  async delete({ client, id, state }) {
    const delegates = new Delegates(client, state);
    // Harness revokes by name in the whole account, where another scope's token may have taken this one's name.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/400-rest/src/main/java/io/harness/service/impl/DelegateNgTokenServiceImpl.java#L121
    const isOurs = await pollUpTo(LOOKS_BEFORE_A_DELETE, `the token ${id}`, () => delegates.findToken(id));
    if (isOurs) await delegates.deleteToken(id);
  },
  async vetReplacement({ client, state, inputs }) {
    expectOwnAccount(client, inputs);
    if (state.name === inputs.name) await expectScope(client, inputs);
    if ((inputs.revokeAfter ?? Infinity) < Date.now())
      throw new Error("revokeAfter is in the past, so Harness would refuse the new token.");
  },
});

/** Reads a delegate token, with its value. */
export const getDelegatetoken = objectLookup(harness, {
  name: "platform.getDelegatetoken",
  address: {
    ...queryScope,
    /** The token's name. */
    name: string({ required: true }),
  },
  outputs: {
    ...inputs,
    /** The token's name. */
    id: string({ readFrom: "name" }),
  },
  expectable: ["accountId", "tokenStatus"],
  find: (client, wanted) => read(client, wanted.name, wanted),
});
