import { Iacm } from "../../../clients/harness/iacm";
import { STABLE, getOwn, integer, string } from "../../core";
import { projectScope } from "../shared/fields";
import { expectAddress } from "../shared/references";
import { harness } from "../vendor";

const WORKSPACE = "platform.Workspace";

const idOf = (templateId: unknown, workspaceId: unknown): string => `${String(templateId)}/${String(workspaceId)}`;

function partsOf(id: string): [workspace: string, template: string] {
  const [template = "", workspace = ""] = id.split("/");
  return [workspace, template];
}

/** Makes a workspace take its settings from a template. Its id is `<templateId>/<workspaceId>`. */
export const iacmWorkspaceTemplate = harness.resource({
  type: "platform.IacmWorkspaceTemplate",
  inputs: {
    ...projectScope,
    /** The workspace's identifier. */
    workspaceId: string({
      required: true,
      minLength: 1,
      replaceOnChange: true,
      wire: "workspace_id",
      references: WORKSPACE,
    }),
    /** The template's identifier. */
    templateId: string({
      required: true,
      pattern: [/^[^/]+$/, "be an identifier"],
      replaceOnChange: true,
      wire: "template_id",
    }),
    /** The template's version. */
    version: string({ required: true, minLength: 1 }),
  },
  outputs: {
    /** When it was made, in milliseconds since 1970. */
    createdAt: integer({ wire: "created_at", ...STABLE }),
    /** When it last changed, in milliseconds since 1970. */
    updatedAt: integer({ wire: "updated_at", changesWith: "any" }),
  },
  // A workspace has one template.
  identity: ["orgId", "projectId", "workspaceId"],
  idFrom: ["templateId", "workspaceId"],
  holds: false,
  importId: "{orgId}/{projectId}/{templateId}/{workspaceId}",
  listing: { comesOutAs: WORKSPACE },

  locate: async ({ parts }) => ({ ...parts, id: idOf(parts.templateId, parts.workspaceId) }),
  read({ client, id, state }) {
    expectAddress(state, "orgId", "projectId");
    return new Iacm(client, state).templateLink(...partsOf(id));
  },
  async find({ client, inputs: { templateId, workspaceId, ...scope } }) {
    const iacm = new Iacm(client, scope);
    if (await iacm.templateLink(workspaceId, templateId)) return idOf(templateId, workspaceId);
    const other = getOwn((await iacm.workspaces.find(workspaceId))?.associated_template, "template_id");
    if (!other || other === templateId) return undefined;
    throw new Error(`the workspace ${workspaceId} already has the template ${String(other)}. Take that off it first.`);
  },
  async create({ client, inputs, body }) {
    await new Iacm(client, inputs).linkTemplate(body);
    return idOf(inputs.templateId, inputs.workspaceId);
  },
  update: ({ client, id, inputs }) => new Iacm(client, inputs).setTemplateVersion(...partsOf(id), inputs.version),
  delete: ({ client, id, state }) => new Iacm(client, state).unlinkTemplate(...partsOf(id)),
});
