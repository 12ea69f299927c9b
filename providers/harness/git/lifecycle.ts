// The family of entities whose YAML can be kept in Git.
import { isGitFailure, type HarnessClient } from "../../../clients/harness";
import type { Content, Storable, Stored } from "../../../clients/harness/stored";
import { withLock } from "../../../operation";
import { extend, mapValues, pick } from "../../core";
import type { CompleteContext, Field, Fields, Hooks, LossContext, Member, NoFields, ObjectContext } from "../../core";
import type { Objection, ResourceDefinition, Values, ValuesOf } from "../../core";
import { inWords } from "../shared/contents";
import { projectNeedsOrganization } from "../shared/entity";
import { harness } from "../vendor";
import type { YamlBody } from "../yaml/body";
import { contentOf, isSame, type Labels } from "../yaml/content";
import { expectKnown, fixedChanges, type FixedValue } from "../yaml/fixed";
import { cannotLeave, leavesRepository, save } from "./commit";
import { createInGit } from "./create";
import { withoutImplied } from "./deriveInputs";
import { NEEDS_ANOTHER_FILE, changesYaml, namesItsOldFile, obstacleInGit } from "./replacement";
import { branchOf, fileToImportOf, gitRules, isImport, isRemote, locationOf, readOptionsOf } from "./settings";
import type { GitInputs, GitSpelling } from "./settings";

type StoredInputs = GitInputs & Labels;

export interface StoredOptions<Inputs> {
  body: YamlBody;
  spelling: GitSpelling;
  /** The inputs that say which entity it is. */
  identity: readonly (keyof Inputs & string)[];
  open(client: HarnessClient, at: Inputs, id: string, live?: Stored): Storable;
  /** Default: `identifier`. */
  idOf?(inputs: Inputs): string;
  /** What a save says besides the YAML and the labels. */
  extraContent?(inputs: Inputs, live?: Stored): Values;
  /** The name and description that an import asks for. */
  importedAs?(inputs: Inputs): Pick<Content, "name" | "description">;
  /** What its YAML says that Harness lets no update change. */
  fixed?: readonly FixedValue[];
  /** The inputs that name all that share those values. Default: `identity`. */
  fixedWithin?: readonly string[];
  /** What Harness deletes together with it. It stops a replacement, and a delete without `forceDelete`. */
  children?(context: ObjectContext<HarnessClient, Inputs>): Promise<string[]>;
  /** The record of its past that a replacement would lose too. */
  history?(context: ObjectContext<HarnessClient, Inputs>): Promise<string | false>;
  /** Harness writes YAML for one that has none. */
  generatesYaml?: boolean;
  /** Harness can take it out of Git again. */
  leavesGit?: boolean;
}

/** A read, with its location in Git as the `gitDetails` fields find it. */
export type Live = Stored & { git_details: Values };

/** An input named `forceDelete` goes with the delete, and one named `templateApplied` with each read. */
export function storedEntity<I extends Fields>(
  declaration: Member<HarnessClient, I, NoFields, Live> & StoredOptions<ValuesOf<NoInfer<I>>>,
): ResourceDefinition<I, NoFields> {
  const { body, spelling, open, idOf, extraContent, importedAs, fixed, fixedWithin, ...rest } = declaration;
  const { children, history, generatesYaml, leavesGit, ...member } = rest;
  const inputs = followingSaves(body.labelled(member.inputs), body);
  const deriveInputs: typeof member.deriveInputs = (derived, state) =>
    withoutImplied(member.deriveInputs?.(derived, state) ?? derived, body, !!generatesYaml);
  return harness.resource(extend(storedHooks(declaration), { ...member, inputs, deriveInputs }));
}

/** Besides the YAML and its place, what a save writes into the YAML or sends beside it. */
const SAVED = ["name", "description", "tags", "type", "deploymentType", "color"];

/** Any save can rewrite YAML that the program leaves to Harness, and gives a file in Git new ids. */
function followingSaves<I extends Fields>(inputs: I, body: YamlBody): I {
  const changing = [body.input, "gitDetails"];
  const causes = [...changing, ...SAVED].filter((name) => name in inputs);
  const follow = (field: Field): Field => ({ ...field, changesWith: [...causes, ...(field.changesWith ?? [])] });
  return { ...inputs, ...mapValues(pick(inputs as Fields, ...changing), follow) };
}

function storedHooks(options: StoredOptions<Values>): Hooks<HarnessClient, Fields, Fields, Live> {
  const { body, open, identity, fixedWithin = identity, children } = options;
  const { idOf = (inputs) => inputs.identifier as string } = options;

  type Write = Omit<CompleteContext<HarnessClient, StoredInputs, Live>, "outdated">;

  function bringUpToDate({ client, id, inputs, live }: Write, prior: Labels, isYamlNew: boolean): Promise<void> {
    const extra = options.extraContent?.(inputs, live) ?? {};
    const content: Content = { ...contentOf(body, inputs, live, prior), ...extra };
    const managed = ["name", "description", "tags"].filter((name) => (inputs[name] ?? prior[name]) !== undefined);
    const isCurrent = (stored: Stored): boolean =>
      body.saysTheSame(stored.yaml, content.yaml ?? "", !isYamlNew) &&
      [...managed, ...Object.keys(extra)].every((key) => isSame(stored[key], content[key]));
    const definesIt = (stored: Stored): boolean => body.describes(stored.yaml, inputs, identity);
    const git = inputs.gitDetails ?? {};
    const work = (): Promise<void> =>
      save(open(client, inputs, id, live), live, { content, git, isCurrent, definesIt });
    return withRepositoryLock(client, git.repoName || live.file?.repo_name, work);
  }

  const needsYaml = (inputs: StoredInputs): Objection =>
    !options.generatesYaml &&
    body.given(inputs) === undefined &&
    !isImport(inputs) && { path: body.input, reason: "is required unless importFromGit is set" };

  /** When the program gives no YAML, a replacement starts empty and loses what was written in Harness's editor. */
  async function editedInHarness(context: LossContext<HarnessClient, Values, StoredInputs>): Promise<string | false> {
    const { client, id, state, declared, inputs } = context;
    const isGiven = body.given(inputs ?? declared) !== undefined;
    if (!options.generatesYaml || isGiven || isRemote(state.gitDetails)) return false;
    const live = await open(client, state, id).find(readOptionsOf(state));
    return !!live && body.saysMoreThanItsInputs(live.yaml) && `its ${body.input}, which the program does not give`;
  }

  return {
    idFrom: ["identifier"],
    holds:
      !!children &&
      (async (context) =>
        inWords([await editedInHarness(context), await options.history?.(context), ...(await children(context))])),
    contents: children && (async (context) => (context.state.forceDelete ? [] : children(context))),
    validate: [projectNeedsOrganization, needsYaml, ...body.rules, ...gitRules(options.spelling)],

    async read({ client, id, state, wanted }) {
      const templatesApplied = (wanted ?? state).templateApplied as boolean | undefined;
      // `branch` is the last part of a pipeline's import id.
      const from = readOptionsOf(state, state.branch as string | undefined);
      const found = await open(client, state, id).find({ ...from, templatesApplied });
      if (!found) return undefined;
      // For an entity that it calls invalid, Harness shows only the YAML, so the labels are taken from there.
      // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/pipeline-service/service/src/main/java/io/harness/pms/pipeline/api/PipelinesApiImpl.java#L188
      const labels = found.name || !body.hasLabels ? {} : body.heading(found.yaml);
      return { ...found, ...labels, git_details: shownGitDetails(found, state) };
    },

    async find({ client, inputs }) {
      const id = idOf(inputs);
      try {
        return (await open(client, inputs, id).find({ ...readOptionsOf(inputs), fallsBack: true }))?.identifier;
      } catch (error) {
        // A failure in Git means that the entity exists: Harness looks for a file only once it has found the entity.
        // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/pipeline-service/service/src/main/java/io/harness/repositories/pipeline/PMSPipelineRepositoryCustomImpl.java#L209
        if (isGitFailure(error)) return id;
        throw error;
      }
    },

    create({ client, inputs }) {
      const { gitDetails }: GitInputs = inputs;
      const entity = open(client, inputs, idOf(inputs));
      const content = { ...contentOf(body, inputs), ...options.extraContent?.(inputs) };
      if (isImport(inputs)) {
        const asked = pick(options.importedAs?.(inputs) ?? {}, "name", "description");
        return entity.import({ ...content, ...asked }, fileToImportOf(inputs));
      }
      if (!isRemote(gitDetails)) return entity.create(content);
      const fits = ({ yaml }: Stored): boolean => body.saysTheSame(yaml, content.yaml ?? yaml, true);
      return withRepositoryLock(client, gitDetails?.repoName, () => createInGit(entity, content, gitDetails, fits));
    },

    // An entity that was made from an existing file has that file's content, so what else the program says is saved now.
    complete: async (context) => (context.live.file ? bringUpToDate(context, {}, false) : undefined),

    update: (context) => bringUpToDate(context, context.prior, context.changed(body.input)),

    delete: ({ client, id, state }) => open(client, state, id).delete(state.forceDelete === true),

    async judge({ state, inputs, changed }) {
      const changes = fixedChanges(body, options.fixed ?? [], state, inputs);
      if (changes.length > 0 && !fixedWithin.some((name) => changed.includes(name))) {
        changes.forEach(expectKnown);
        const obstacle = obstacleInGit(state, inputs);
        if (obstacle) throw new Error(obstacle);
        return { replaces: changes.map(({ input }) => input) };
      }
      const [{ gitDetails: before }, { gitDetails: after }]: [GitInputs, GitInputs] = [state, inputs];
      const staysInGit = !options.leavesGit && isRemote(before) && !identity.some((name) => changed.includes(name));
      const leaving = staysInGit && leavesRepository(after, !!before?.connectorRef);
      if (leaving) throw cannotLeave(leaving);
      return {};
    },

    refuseReplacement: (olds, news) =>
      changesYaml(body, olds, news) && namesItsOldFile(olds, news) && NEEDS_ANOTHER_FILE,
  };
}

/** When two commits race for one branch, the Git host refuses one, so writes to a repository take turns. */
function withRepositoryLock<T>(client: HarnessClient, name: string | undefined, work: () => Promise<T>): Promise<T> {
  return name ? withLock(`harness ${client.accountId} repository ${name}`.toLowerCase(), work) : work();
}

function shownGitDetails({ file }: Stored, { gitDetails: git = {} }: GitInputs): Values {
  if (file) return { ...file, store_type: "REMOTE", is_harness_code_repo: !file.connector_ref };
  // Unconfirmed: Harness takes a location for an inline entity and forgets it, which is not drift.
  const unused = {
    ...locationOf(git),
    is_harness_code_repo: git.isHarnessCodeRepo ?? git.isHarnesscodeRepo,
    branch_name: branchOf(git),
    object_id: git.lastObjectId,
    commit_id: git.lastCommitId,
  };
  return { ...(!isRemote(git) && unused), store_type: "INLINE" };
}
