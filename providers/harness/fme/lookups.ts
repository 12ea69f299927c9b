import type { HarnessClient, Scope } from "../../../clients/harness";
import {
  Environments,
  FlagSets,
  LARGE,
  Segments,
  TrafficTypes,
  findAmong,
  workspaceNamed,
  workspaceOf,
  workspaceOfProject,
} from "../../../clients/harness/fme";
import type { FmeObject, Objects, Workspace, WorkspaceDocument } from "../../../clients/harness/fme";
import { boolean, string, type ValuesOf } from "../../core";
import { harness } from "../vendor";

const byName = {
  /** The identifier of its project's organization. */
  orgId: string({ required: true, minLength: 1 }),
  /** The identifier of its project. */
  projectId: string({ required: true, minLength: 1 }),
  /** Its name. */
  name: string({ required: true, minLength: 1 }),
};

const identified = {
  /** FME's id for it. */
  id: string(),
};

const named =
  (objects: (workspace: Workspace) => Objects) =>
  async ({
    client,
    inputs,
  }: {
    client: HarnessClient;
    inputs: ValuesOf<typeof byName>;
  }): Promise<FmeObject | undefined> =>
    findAmong(objects(await workspaceOf(client, inputs)).list(), "name", inputs.name);

/** Finds an FME environment by its name. */
export const getFmeEnvironment = harness.lookup({
  name: "fme.getEnvironment",
  inputs: byName,
  outputs: {
    ...identified,
    /** The same as `id`. */
    environmentId: string({ readFrom: "id" }),
    /** Whether it serves real users. */
    production: boolean(),
  },
  run: named((workspace) => new Environments(workspace)),
});

/** Finds a flag set by its name. */
export const getFmeFlagSet = harness.lookup({
  name: "fme.getFlagSet",
  inputs: byName,
  outputs: {
    ...identified,
    /** The same as `id`. */
    flagSetId: string({ readFrom: "id" }),
    /** What it is for. */
    description: string(),
  },
  run: named((workspace) => new FlagSets(workspace)),
});

/** Finds a large segment by its name. */
export const getFmeLargeSegment = harness.lookup({
  name: "fme.getLargeSegment",
  inputs: byName,
  outputs: {
    ...identified,
    /** The same as `id`. */
    largeSegmentId: string({ readFrom: "id" }),
    /** What it is for. */
    description: string(),
    /** The id of its traffic type. */
    trafficTypeId: string({ readFrom: "trafficType.id" }),
  },
  run: async ({ client, inputs }) => new Segments(await workspaceOf(client, inputs), LARGE).find(inputs.name),
});

/** Finds a traffic type by its name, such as `user`, which every project has. */
export const getFmeTrafficType = harness.lookup({
  name: "fme.getTrafficType",
  inputs: byName,
  outputs: {
    ...identified,
    /** The same as `id`. */
    trafficTypeId: string({ readFrom: "id" }),
    /** The attribute that FME displays for a key. */
    displayAttributeId: string(),
  },
  run: named((workspace) => new TrafficTypes(workspace)),
});

const workspaceLookup = {
  inputs: {
    /** Its exact name. Give this, or `orgId` and `projectId`. */
    name: string(),
    /** The identifier of its project's organization. */
    orgId: string(),
    /** The identifier of its project. */
    projectId: string(),
  },
  outputs: {
    ...identified,
    /** The same as `id`. */
    workspaceId: string({ readFrom: "id" }),
    /** Its name. */
    name: string(),
    /** The identifier of its project's organization. */
    orgId: string({ readFrom: "organizationIdentifier" }),
    /** The identifier of its project. */
    projectId: string({ readFrom: "projectIdentifier" }),
    /** What FME calls this kind of object. */
    type: string(),
    /** Whether each change to a flag or a segment must have a title and a comment. */
    requiresTitleAndComments: boolean(),
  },
  validate: ({ name, orgId, projectId }: Scope & { name?: string }): string | false =>
    (name ? !!(orgId || projectId) : !(orgId && projectId)) && "must have either name, or both orgId and projectId",
  async run({
    client,
    inputs,
  }: {
    client: HarnessClient;
    inputs: Scope & { name?: string };
  }): Promise<WorkspaceDocument | undefined> {
    if (inputs.name) return workspaceNamed(client, inputs.name);
    const found = await workspaceOfProject(client, inputs);
    return found && { organizationIdentifier: inputs.orgId, projectIdentifier: inputs.projectId, ...found };
  },
};

/** Finds the workspace in which FME keeps a project's objects. */
export const getFmeWorkspace = harness.lookup({ ...workspaceLookup, name: "fme.getWorkspace" });

/** The bridged package's earlier name for `getWorkspace`. */
export const fmeWorkspace = {
  ...harness.lookup({ ...workspaceLookup, name: "fme.workspace" }),
  // Its token has a capital that the function has not.
  bridgedToken: "harness:fme/workspace:Workspace",
};
