import type { Scope } from "../../../clients/harness";
import { scopeKey, inModule, listRepositories } from "../../../clients/harness/contents";
import { Repos } from "../../../clients/harness/repos";
import { poll } from "../../../operation";
import { boolean, integer, isEmpty, mapValues, object, objectLookup, pick, set, STABLE, string } from "../../core";
import { withoutRules, type Field, type Values } from "../../core";
import { addressHooks, projectNeedsOrganization } from "../shared/entity";
import { anyScope } from "../shared/fields";
import { inEveryScope } from "../shared/listing";
import { idOutput } from "../shared/lookup";
import { harness } from "../vendor";

/** These shape a new repository, and Harness keeps no record of them. */
const atCreation = { createOnly: true, writeOnly: true };

const source = object(
  {
    /** The kind of host, such as `github`, `gitlab` or `bitbucket`. */
    type: string({ wire: "provider.type", encode: (type) => String(type).toLowerCase() }),
    /** The repository there, such as `acme/shop`. */
    repo: string({ wire: "provider_repo" }),
    /** The host's URL, for one that is self-managed. */
    host: string({ wire: "provider.host" }),
    /** The user to sign in as. */
    username: string({ wire: "provider.username" }),
    /** The password or token. */
    password: string({ secret: true, wire: "provider.password" }),
  },
  {
    validate: (given) => {
      const missing = (["type", "repo"] as const).find((name) => !given[name]);
      return missing && { path: missing, reason: "is required" };
    },
  },
);

const address = {
  /** Its name in URLs. Unique in its scope, whatever its case. A change renames it, and `id` stays the first one. */
  identifier: string({
    required: true,
    ignoreCase: true,
    maxLength: 100,
    pattern: [/^(?!\.+$)(?!.*\.git$)[\w.-]+$/i, "hold only letters, digits and -_. and not end in .git"],
  }),
  /** The identifier of its organization. Unset, it belongs to the account. */
  orgId: { ...anyScope.orgId, inBody: false },
  /** The identifier of its project, in the organization `orgId`. */
  projectId: { ...anyScope.projectId, inBody: false },
};

const firstFiles = {
  /** The name of the template for a first `.gitignore`, such as `Node`. */
  gitIgnore: string({ ...atCreation, wire: "git_ignore" }),
  /** The name of the licence for a first `LICENSE`, such as `mit`. */
  license: string(atCreation),
  /** Whether it starts with a README. */
  readme: boolean(atCreation),
};

const creation = {
  ...firstFiles,
  /** The one repository on another host to copy it from. */
  sources: set(source, { ...atCreation, maxItems: 1 }),
};

const settings = {
  /** What it is for. */
  description: string({ maxLength: 1024, cleared: "" }),
  /** Its default branch. In a copy from `sources`, and for a change, the branch must exist. */
  defaultBranch: string({
    serverDefault: true,
    emptyIsUnset: true,
    alwaysShown: true,
    wire: "default_branch",
    ...STABLE,
  }),
};

const outputs = {
  /** The same as `identifier`. */
  name: string({ readFrom: "identifier", changesWith: ["identifier"] }),
  /** Its account, organization, project and identifier, joined by slashes. */
  path: string({ changesWith: ["identifier"] }),
  /** The URL to clone. */
  gitUrl: string({ readFrom: "git_url", changesWith: ["identifier"] }),
  /** When it was made, in milliseconds since 1970. */
  created: integer(STABLE),
  /** The number of the user who made it. */
  createdBy: integer({ readFrom: "created_by", ...STABLE }),
  /** When it last changed, in milliseconds since 1970. */
  updated: integer({ changesWith: "any" }),
};

/**
 * An update cannot change an id, so after a move only state says where the repository is. One that is being imported
 * has no outputs yet, and its `identifier` is only the program's wish.
 */
const whereNow = (id: string, { name, identifier }: { name?: string; identifier?: string }): string =>
  (name && identifier) || id;

/** After a rename, two resources can stand for one repository under different ids, so they claim it by its path. */
const pathOf = (scope: Scope, identifier = ""): string => `repository ${scopeKey(scope)} ${identifier.toLowerCase()}`;

/** A Git repository in Harness Code. Deleting it deletes its history and pull requests. */
export const repo = harness.resource({
  type: "platform.Repo",
  inputs: { ...address, ...settings, ...creation },
  outputs,
  ...addressHooks(address),
  validate: [
    projectNeedsOrganization,
    (inputs) => {
      const file = (["gitIgnore", "license", "readme"] as const).find((name) => inputs[name]);
      return (
        file &&
        !isEmpty(inputs.sources) && { path: file, reason: "has no effect together with sources", isWarning: true }
      );
    },
  ],
  holds: "its commits and pull requests",
  listing: inEveryScope(({ client, scope }) => inModule(client, "CODE", () => listRepositories(client, scope))),
  claims: (inputs) => [pathOf(inputs, inputs.identifier)],

  read: ({ client, id, state }) => new Repos(client, state).findKnown(whereNow(id, state)),
  find: async ({ client, inputs }) => (await new Repos(client, inputs).find(inputs.identifier))?.identifier,
  async create({ client, inputs, body: { sources, ...body } }) {
    const [from] = (sources ?? []) as Values[];
    const repos = new Repos(client, inputs);
    const made = await (from
      ? repos.import({ ...pick(body, "identifier", "description"), ...from })
      : repos.create(body));
    return made.identifier;
  },
  async complete({ client, inputs, live }) {
    const repos = new Repos(client, inputs);
    const imported = async (): Promise<typeof live | false> => {
      const now = await repos.find(live.identifier);
      return !!now && !now.importing && now;
    };
    const { default_branch: branch } = live.importing ? await poll("the import to finish", imported) : live;
    // Unconfirmed: a copy starts with its source's default branch, whatever the program asked for.
    if (inputs.defaultBranch && inputs.defaultBranch !== branch) {
      await repos.setDefaultBranch(live.identifier, inputs.defaultBranch);
    }
  },
  async update({ client, inputs, live, body, changed }) {
    const repos = new Repos(client, inputs);
    if (changed("description")) await repos.update(live.identifier, pick(body, "description"));
    if (changed("defaultBranch") && inputs.defaultBranch) {
      await repos.setDefaultBranch(live.identifier, inputs.defaultBranch);
    }
    // Rename last: if a call above fails, the repository is still where state says it is.
    if (changed("identifier")) await repos.move(live, inputs.identifier);
  },
  async delete({ client, id, state, entries }) {
    const identifier = whereNow(id, state);
    if (entries.release(pathOf(state, identifier))) await new Repos(client, state).delete(identifier);
  },
});

// The function refuses `sources`, so no password reaches it. Left secret, that argument would make the whole result secret.
const plainSource = object({ ...source.fields, password: { ...source.fields.password, secret: false } });

const unreadable = mapValues<Field, Field>({ ...creation, sources: set(plainSource) }, (field) => ({
  ...withoutRules(field),
  validate: () => "only shapes a new repository, and cannot be read",
})) as typeof creation;

/** Reads a Harness Code repository. */
export const getRepo = objectLookup(harness, {
  name: "platform.getRepo",
  address: { ...address, ...unreadable },
  outputs: { ...settings, ...outputs, ...idOutput },
  expectable: ["description", "defaultBranch"],
  find: (client, wanted) => new Repos(client, wanted).find(wanted.identifier),
});
