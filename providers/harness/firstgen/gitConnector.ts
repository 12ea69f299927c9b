import { STABLE, boolean, isEmpty, list, object, pick, set, string } from "../../core";
import { nameField, usageScopesField, withoutBlanks } from "./shared/fields";
import { inAccount } from "./shared/listing";
import { graphQlObject, lookupByIdOrName } from "./shared/objects";
import { isoTime } from "./shared/time";

// An update takes a null for "leave it", so only an empty text clears a field.
// https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/graphql/datafetcher/connector/types/GitConnector.java#L99
const commitFields = {
  /** The author's email address. */
  authorEmailId: string({ cleared: "" }),
  /** The author's name. */
  authorName: string({ cleared: "" }),
  /** The commit message. */
  message: string({ wire: "commitMessage", cleared: "" }),
};

const unlessBlank = (details: unknown): unknown => (isEmpty(withoutBlanks(details)) ? undefined : details);

const outputs = {
  /** When it was made, in ISO 8601. */
  createdAt: string({ ...STABLE, decode: isoTime }),
  /** The URL for the Git host to call, once one was generated. */
  webhookUrl: string({ changesWith: ["generateWebhookUrl"] }),
};

/** A FirstGen source repo provider: a Git repository or account, and how to sign in to it. */
export const firstGenGitConnector = graphQlObject((firstGen) => firstGen.gitConnectors, {
  type: "GitConnector",
  inputs: {
    ...nameField,
    /** The URL of the repository or the account. */
    url: string({ required: true, wire: "URL" }),
    /** Which of the two `url` is. */
    urlType: string({ required: true, oneOf: ["REPO", "ACCOUNT"], replaceOnChange: true }),
    /** The branch that Harness tests the connection with. */
    branch: string({ cleared: "" }),
    /** The user to sign in as. */
    username: string({ wire: "userName", cleared: "" }),
    /** The id of the text secret that holds the password or token. Its usage scopes are the connector's. */
    passwordSecretId: string({ encode: (id) => id || undefined, references: "EncryptedText" }),
    /** The id of the SSH credential to sign in with. */
    sshSettingId: string({ encode: (id) => id || undefined, references: "SshCredential" }),
    /** Asks for a `webhookUrl`. */
    generateWebhookUrl: boolean({ writeOnly: true }),
    /** What Harness's commits say. */
    commitDetails: object(commitFields, {
      wire: "customCommitDetails",
      cleared: { authorEmailId: "", authorName: "", commitMessage: "" },
      decode: unlessBlank,
    }),
    /** Only delegates with these tags reach it. */
    delegateSelectors: set(string(), { cleared: [] }),
    /** The applications and environments that may use it. */
    usageScopes: { ...usageScopesField.usageScopes, changesWith: ["passwordSecretId"] },
  },
  outputs,
  listing: inAccount(({ gitConnectors }) => gitConnectors.list()),
  exactlyOne: [["passwordSecretId", "sshSettingId"]],
  atMostOne: [["passwordSecretId", "usageScopes"]],
  validate: ({ passwordSecretId, username }) =>
    !!passwordSecretId && !username && { path: "username", reason: "is required when passwordSecretId is set" },
  holds: async ({ state }) => !!state.webhookUrl && "its webhook URL, which the Git host calls",

  // A connector with a password has that secret's scopes, though Harness may still show its earlier ones.
  afterRead: (connector) => (connector.passwordSecretId ? { ...connector, usageScope: undefined } : connector),
  override: (family) => ({
    update: (context) => family.update({ ...context, body: { ...context.body, urlType: undefined } }),
  }),
  // A replacement that keeps the name deletes first, so its create must not fail on a missing secret.
  async vetReplacement({ client: { firstGen }, inputs: { passwordSecretId, sshSettingId = "" } }) {
    const secrets = passwordSecretId ? firstGen.encryptedTexts : firstGen.sshCredentials;
    if (await secrets.byId(passwordSecretId || sshSettingId)) return;
    throw new Error(`${passwordSecretId ? "passwordSecretId" : "sshSettingId"} names no secret.`);
  },
});

const { inputs } = firstGenGitConnector;

/** Reads a FirstGen Git connector. */
export const getFirstGenGitConnector = lookupByIdOrName("getGitConnector", (firstGen) => firstGen.gitConnectors, {
  ...pick(inputs, "name", "url", "urlType", "branch", "username", "passwordSecretId", "sshSettingId"),
  ...pick(inputs, "delegateSelectors"),
  ...outputs,
  /** Whether it has a `webhookUrl`. */
  generateWebhookUrl: boolean({ readFrom: "webhookUrl", decode: Boolean }),
  /** What Harness's commits say: one item, or none. */
  commitDetails: list(object(commitFields), {
    readFrom: "customCommitDetails",
    decode: (details) => [unlessBlank(details)],
  }),
});
