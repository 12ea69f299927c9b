import type { HarnessClient } from "../../../clients/harness";
import { listTemplates } from "../../../clients/harness/contents";
import { Template } from "../../../clients/harness/stored";
import { withLock } from "../../../operation";
import { boolean, object, string, type Objection, type ValuesOf } from "../../core";
import { fileToImport, gitDetails, v1Import, v1Storage } from "../git/fields";
import { storedEntity } from "../git/lifecycle";
import { anyV1Scope, deletion, identifier } from "../shared/fields";
import { inEveryScope } from "../shared/listing";
import { atEveryScope } from "../shared/references";
import { ADDRESS, LABELS, YamlBody } from "../yaml/body";
import { labelFields, needsAName } from "../yaml/content";
import { noteCreated, noteReplacement, successorOf, templateKey } from "./succession";

const repeats = { ...ADDRESS, ...LABELS, version: "versionLabel" };
const body = new YamlBody({
  input: "templateYaml",
  root: "template",
  repeats,
  completes: Object.keys(repeats),
  // A save has no labels but those in its YAML.
  prevails: Object.keys(LABELS),
});

const inputs = {
  /** What pipelines call it, and the resource's id, which all its versions share. The YAML must have the same. */
  identifier: identifier(),
  /** The label of this version. The YAML must have the same. */
  version: string({
    required: true,
    replaceOnChange: true,
    wire: "version_label",
    // Harness's own rule.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/970-ng-commons/src/main/java/io/harness/validator/NGRegexValidatorConstants.java#L32
    pattern: [
      /^[a-z\d][^\s/&]{0,63}$/i,
      "start with a letter or digit, and have up to 64 characters and no space, / or &",
    ],
  }),
  ...anyV1Scope,
  /** The template's definition, compared by what it says. Another type or child type replaces the template. */
  templateYaml: body.field({ wire: "yaml", serverDefault: true }),
  ...labelFields,
  /**
   * Makes this the version that is used when none is named. False makes no other so, and a template's first version is
   * stable regardless.
   */
  isStable: boolean({
    wire: "is_stable",
    readFrom: "stable_template",
    serverDefault: true,
    changesWith: "any",
    // Only another version's taking over can end it, so a stable version that did not ask for that has not drifted.
    normalizeEcho: (isStable, declared) => isStable && declared.isStable,
  }),
  /** Why it is changed, for Harness's audit trail. */
  comments: string({ local: "it goes with the next write, and is no reason for one" }),
  ...deletion,
  /**
   * Where the YAML is kept. Unset, a new version is kept in Harness and an existing one stays where it is. With no
   * connector, the repository is in Harness Code.
   */
  gitDetails: gitDetails(v1Storage),
  ...v1Import,
  /** The file that `importFromGit` reads. */
  gitImportDetails: fileToImport,
  /** What to call the template that `importFromGit` makes. */
  templateImportRequest: object(
    {
      /** The name in the file. Unset, `name` is used. */
      templateName: string(),
      /** The version label in the file. It must be `version`, or unset. */
      templateVersion: string(),
      /** What it is for. Unset, `description` is used. */
      templateDescription: string(),
    },
    { createOnly: true },
  ),
};

type Inputs = ValuesOf<typeof inputs>;

/** The inputs that all versions of a template share. */
const TEMPLATE_ADDRESS = ["orgId", "projectId", "identifier"] as const;

const open = (client: HarnessClient, at: Inputs, identifier: string): Template =>
  new Template(client, { ...at, identifier }, at.comments || undefined);

/**
 * Harness ignores the case of a template's type.
 * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/960-ng-core-beans/src/main/java/io/harness/ng/core/template/TemplateEntityType.java#L99
 */
const typeIn = (yaml: string | undefined): string | undefined => body.textAt(yaml, "type")?.toLowerCase();

/** A template with no child type cannot gain one either, so that counts as the value "none". */
const childTypeIn = (yaml: string | undefined): string | undefined =>
  typeIn(yaml) && (body.textAt(yaml, typeIn(yaml) === "stepgroup" ? "spec.stageType" : "spec.type") ?? "none");

const importsItsVersion = ({ templateImportRequest: request, version, importFromGit }: Inputs): Objection =>
  !!importFromGit &&
  (request?.templateVersion || version) !== version && {
    path: "templateImportRequest.templateVersion",
    reason: "must be the same as version",
  };

async function stabilize(client: HarnessClient, at: Inputs, live: Record<string, unknown>): Promise<void> {
  if (!at.isStable || live.stable_template) return;
  await withLock(templateKey(client, at), () => open(client, at, at.identifier).makeStable());
}

/** One version of a template for steps, stages, pipelines and more, kept in Harness or in Git. */
export const template = storedEntity({
  type: "platform.Template",
  inputs,
  body,
  spelling: { source: "gitImportDetails", branch: "branchName" },
  identity: [...TEMPLATE_ADDRESS, "version"],
  fixed: [
    { name: "type", in: typeIn },
    { name: "child type", in: childTypeIn },
  ],
  fixedWithin: TEMPLATE_ADDRESS,
  open,
  extraContent: ({ isStable }, live) => (live ? {} : { is_stable: isStable }),
  importedAs: ({ templateImportRequest: request }) => ({
    name: request?.templateName,
    description: request?.templateDescription,
  }),
  validate: [needsAName<Inputs>(body, (given) => given.templateImportRequest?.templateName), importsItsVersion],
  importId: [...atEveryScope("{id}/versions/{version}"), ...atEveryScope("{id}")],
  listing: inEveryScope(async ({ client, scope }) =>
    (await listTemplates(client, scope, "ALL")).map(({ identifier, version_label: version }) => ({
      identifier,
      label: `${identifier} ${version}`,
      at: { version },
    })),
  ),
  // All versions share one type, so when that changes the old version is in the way even of one with another label.
  // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/template-service/service/src/main/java/io/harness/template/services/NGTemplateServiceImpl.java#L360
  collides: (_olds, _news, { replaces }) =>
    !TEMPLATE_ADDRESS.some((name) => replaces.includes(name)) &&
    (!replaces.includes("version") || replaces.includes("templateYaml")),
  vetReplacement: async (context) => noteReplacement(context),

  override: (family) => ({
    // Two versions that are made at once would both be the first, and so both stable.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/template-service/service/src/main/java/io/harness/template/services/NGTemplateServiceImpl.java#L261
    create: (context) => withLock(templateKey(context.client, context.inputs), () => family.create(context)),
    async complete(context) {
      noteCreated(context);
      await family.complete(context);
      await stabilize(context.client, context.inputs, context.live);
    },
    async update(context) {
      await family.update(context);
      await stabilize(context.client, context.inputs, context.live);
    },
    async judge(context) {
      const { client, id, state, inputs } = context;
      const judgement = await family.judge(context);
      const versions = judgement.replaces ? await open(client, inputs, id).versions() : [];
      const others = versions.filter((version) => version !== state.version);
      if (others.length === 0) return judgement;
      throw new Error(
        `templateYaml changes its type or child type, which it must share with version ${others.sort().join(" and ")}. ` +
          "Give it another identifier too, which leaves them as they are.",
      );
    },
    // Harness refuses to delete the stable version while there is another, so its replacement takes that role first.
    // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c507a87fc596b148cc2fc73d47cbc9cc/template-service/service/src/main/java/io/harness/template/services/NGTemplateServiceImpl.java#L613
    async delete(context) {
      const { client, id, state } = context;
      const version = successorOf(context);
      if (version && (await family.read(context))?.stable_template) {
        await open(client, { ...state, version }, id).makeStable();
      }
      await family.delete(context);
    },
  }),
});
