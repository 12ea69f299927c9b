// What goes with a project, or with one of its FME objects, in words such as `segment "beta"`.
import { precaution } from "../../../operation";
import { ignoreErrors } from "../../http";
import type { HarnessClient } from "../client";
import type { Scope } from "../collection";
import { ifViewable } from "../contents/optional";
import { Environments } from "./environments";
import { FlagDefinitions, Flags } from "./flags";
import { FlagSets } from "./flagSets";
import { trafficTypeIdOf, type FmeObject, type Objects } from "./objects";
import { SEGMENT_KINDS, SegmentDefinitions, Segments } from "./segments";
import { Attributes } from "./trafficTypes";
import { workspaceIfAny, type Workspace } from "./workspace";

type Kind = [noun: string, objects: { list(): Promise<readonly FmeObject[]> }];

/** If one list says "not found", the others may still have items, so it must not end the whole search. */
const itemsOf = async <T>(list: Promise<readonly T[]>): Promise<readonly T[]> =>
  (await ignoreErrors("notFound", list)) ?? [];

async function describeAll(kinds: Kind[], counts: (object: FmeObject) => boolean = () => true): Promise<string[]> {
  const described = kinds.map(async ([noun, objects]) =>
    (await itemsOf(objects.list())).filter(counts).map(({ name }) => `${noun} "${name}"`),
  );
  return (await Promise.all(described)).flat();
}

const flagsAndSegments = (workspace: Workspace): Kind[] => [
  ["FME feature flag", new Flags(workspace)],
  ...SEGMENT_KINDS.map((kind): Kind => [`FME ${kind.noun}`, new Segments(workspace, kind)]),
];

const whereViewable = ([noun, objects]: Kind): Kind => [
  noun,
  { list: () => ifViewable(`${noun}s`, () => objects.list()) },
];

/** Environments and traffic types are left out: FME makes some itself, and does not say which. */
export async function fmeContents(client: HarnessClient, project: Scope): Promise<string[]> {
  // A fixture may hold only a project's other lists, which must still count in its replay.
  const contents = await precaution(async () => {
    const workspace = await workspaceIfAny(client, project);
    if (!workspace) return [];
    const kinds: Kind[] = [...flagsAndSegments(workspace), ["FME flag set", new FlagSets(workspace)]];
    // A project can have a workspace that nobody uses, and its owner no right there.
    return describeAll(client.hasFmeEndpoint ? kinds : kinds.map(whereViewable));
  });
  return contents ?? [];
}

export const environmentContents = (workspace: Workspace, id: string): Promise<string[]> =>
  describeAll([
    ["the definition of feature flag", new FlagDefinitions(workspace, id)],
    ...SEGMENT_KINDS.map((kind): Kind => [
      `the definition of ${kind.noun}`,
      new SegmentDefinitions(workspace, kind, id),
    ]),
  ]);

export async function trafficTypeContents(workspace: Workspace, id: string): Promise<string[]> {
  const [objects, attributes] = await Promise.all([
    describeAll(flagsAndSegments(workspace), (one) => trafficTypeIdOf(one) === id),
    itemsOf(new Attributes(workspace, id).list()),
  ]);
  return [...objects, ...attributes.map((one) => `attribute "${one.id}"`)];
}

async function inEachEnvironment(workspace: Workspace, look: (id: string) => Promise<string[]>): Promise<string[]> {
  const described = (await new Environments(workspace).list()).map(async ({ id, name }) =>
    (await look(id)).map((what) => `${what} in environment "${name}"`),
  );
  return (await Promise.all(described)).flat();
}

/** For a flag or a segment. */
export const definitionsOf = (
  workspace: Workspace,
  name: string,
  definitionsIn: (environmentId: string) => Objects,
): Promise<string[]> =>
  inEachEnvironment(workspace, async (id) => ((await definitionsIn(id).find(name)) ? ["its definition"] : []));

export function flagSetContents(workspace: Workspace, id: string): Promise<string[]> {
  const isMember = ({ flagSets }: FmeObject): boolean =>
    ((flagSets ?? []) as { id?: string }[]).some((set) => set.id === id);
  return inEachEnvironment(workspace, (environmentId) =>
    describeAll([["the membership of feature flag", new FlagDefinitions(workspace, environmentId)]], isMember),
  );
}
