// Azure DevOps: groups, the people in groups and teams, and the variables of a variable group.
import { randomUUID } from "node:crypto";
import { getGroup, getIdentityGroup } from "../../providers/azuredevops";
import { inBatches } from "../../providers/azuredevops/batches";
import { forgetClients } from "../../providers/core/connection";
import type { LookupDefinition } from "../../providers/core/declaration";
import { runLookup } from "../../providers/core/lifecycle/lookup";
import type { Config, TestStack } from "../../testing";
import type { Shape } from "./shape";

const GROUP = "azuredevops:Group";
const MEMBERSHIP = "azuredevops:GroupMembership";
const ADMINISTRATORS = "azuredevops:TeamAdministrators";
const VARIABLE_GROUP = "azuredevops:VariableGroup";
const VARIABLE = "azuredevops:VariableGroupVariable";

const namesOf = (size: number): string[] => Array.from({ length: size }, (_, index) => `item-${index}`);

async function inTurn(items: string[], work: (item: string) => Promise<unknown>): Promise<void> {
  for (const item of items) await work(item);
}

const makeProject = async (stack: TestStack): Promise<string> =>
  (await stack.up("azuredevops:Project", "project", { name: "Shop" })).outputs.id;

/** The descriptors of new users. A `User` for each would take longer than the work. */
function makeUsers(config: Config, size: number): Promise<string[]> {
  const makeUser = async (name: string): Promise<string> => {
    const reply = await fetch(`${config["azuredevops:orgServiceUrl"]}/_apis/graph/users?api-version=7.1-preview.1`, {
      method: "POST",
      headers: { authorization: "Bearer sandbox-token", "content-type": "application/json" },
      body: JSON.stringify({ principalName: `${name}@example.com` }),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return ((await reply.json()) as { descriptor: string }).descriptor;
  };
  return inBatches(namesOf(size), 10, (names) => Promise.all(names.map(makeUser)));
}

/** Makes a group or a team, and gives the inputs that put people on its list. */
async function makeHolder(stack: TestStack, type: string): Promise<(people: string[]) => object> {
  if (type === MEMBERSHIP) {
    const group = (await stack.up(GROUP, "group", { displayName: "Staff" })).outputs.id;
    return (members) => ({ group, members });
  }
  const projectId = await makeProject(stack);
  const teamId = (await stack.up("azuredevops:Team", "team", { projectId, name: "Web" })).outputs.id;
  return (people) => ({ projectId, teamId, [type === ADMINISTRATORS ? "administrators" : "members"]: people });
}

const oneForEachPerson = (type: string): Shape => ({
  title: `${type}: create one for each person`,
  type,
  size: 20,
  async prepare(stack, size, config) {
    const [listing, people] = [await makeHolder(stack, type), await makeUsers(config, size)];
    return () => inTurn(people, (one) => stack.up(type, one, listing([one])));
  },
});

const destroyed = (type: string): Shape => ({
  title: `${type}: refresh one for each person side by side, then delete them`,
  type,
  size: 20,
  async prepare(stack, size, config) {
    const create = await oneForEachPerson(type).prepare(stack, size, config);
    await create();
    const names = [...stack.state].filter(([, { definition }]) => definition.type === type).map(([name]) => name);
    // A new run knows nothing of the list.
    forgetClients();
    return async () => {
      await Promise.all(names.map((name) => stack.refresh(name)));
      await inTurn(names, (name) => stack.destroy(name));
    };
  },
});

const oneForEveryone = (type: string): Shape => ({
  title: `${type}: create one for everyone`,
  type,
  size: 40,
  async prepare(stack, size, config) {
    const [listing, people] = [await makeHolder(stack, type), await makeUsers(config, size)];
    return () => stack.up(type, "everyone", listing(people));
  },
});

const groups = (scope: "a project" | "the organization"): Shape => ({
  title: `${GROUP}: create those of ${scope}`,
  type: GROUP,
  size: 20,
  async prepare(stack, size) {
    const where = scope === "a project" ? { scope: await makeProject(stack) } : {};
    return () => inTurn(namesOf(size), (displayName) => stack.up(GROUP, displayName, { ...where, displayName }));
  },
});

const unsearchable = (what: string, argsFor: (name: string) => object): Shape => ({
  title: `${GROUP}: ${what}`,
  type: GROUP,
  size: 20,
  prepare: async (stack, size) => () => inTurn(namesOf(size), (name) => stack.up(GROUP, name, argsFor(name))),
});

const lookingUp = (definition: LookupDefinition, nameOf: (displayName: string) => string): Shape => ({
  title: `azuredevops:${definition.declaration.name}: look up each group of a project`,
  type: GROUP,
  size: 20,
  async prepare(stack, size, config) {
    const projectId = await makeProject(stack);
    await inTurn(namesOf(size), (displayName) => stack.up(GROUP, displayName, { scope: projectId, displayName }));
    const settings = { orgServiceUrl: config["azuredevops:orgServiceUrl"], personalAccessToken: "sandbox-token" };
    return () => inTurn(namesOf(size), (name) => runLookup(definition, settings, { projectId, name: nameOf(name) }));
  },
});

/** More than are asked about one by one. */
const CROWD = 21;

/** The first few read a list that is still short, which costs less than asking. With a smaller N they would be most. */
const oneForEachCrowd = (type: string): Shape => ({
  title: `${type}: create one for each ${CROWD} people`,
  type,
  size: type === MEMBERSHIP ? 14 : 8,
  async prepare(stack, size, config) {
    const [listing, people] = [await makeHolder(stack, type), await makeUsers(config, size * CROWD)];
    return () => inBatches(people, CROWD, async (crowd) => [await stack.up(type, crowd[0] as string, listing(crowd))]);
  },
});

const overwriting = (type: string): Shape => ({
  title: `${type}: overwrite everyone with as many others`,
  type,
  size: 20,
  async prepare(stack, size, config) {
    const [listing, people] = [await makeHolder(stack, type), await makeUsers(config, 2 * size)];
    const up = (listed: string[]): Promise<unknown> =>
      stack.up(type, "everyone", { ...listing(listed), mode: "overwrite" });
    await up(people.slice(0, size));
    return () => up(people.slice(size));
  },
});

const variablesAtOnce: Shape = {
  title: `${VARIABLE}: create, change, refresh and delete them, each all at once`,
  type: VARIABLE,
  size: 20,
  async prepare(stack, size) {
    const projectId = await makeProject(stack);
    const settings = { projectId, name: "Settings", variables: [{ name: "own", value: "1" }] };
    const variableGroupId = (await stack.up(VARIABLE_GROUP, "settings", settings)).outputs.id;
    const atOnce = (step: (name: string) => Promise<unknown>): Promise<unknown> => Promise.all(namesOf(size).map(step));
    return async () => {
      for (const value of ["before", "after"]) {
        await atOnce((name) => stack.up(VARIABLE, name, { projectId, variableGroupId, name, value }));
      }
      await atOnce((name) => stack.refresh(name));
      // In the run that made them they would still be claimed.
      await stack.inOneRun(() => atOnce((name) => stack.destroy(name)));
    };
  },
};

export const shapes: Shape[] = [
  groups("a project"),
  groups("the organization"),
  unsearchable("create those whose names cannot be searched for", (name) => ({ displayName: `[${name}]` })),
  unsearchable("bring in Entra groups by id", () => ({ originId: randomUUID() })),
  unsearchable("bring in Entra groups by address", (name) => ({ mail: `${name}@example.com` })),
  lookingUp(getGroup, (name) => name),
  lookingUp(getIdentityGroup, (name) => `[Shop]\\${name}`),
  ...[MEMBERSHIP, "azuredevops:TeamMembers", ADMINISTRATORS].map(oneForEachPerson),
  ...[MEMBERSHIP, ADMINISTRATORS].flatMap((type) => [destroyed(type), oneForEveryone(type)]),
  ...[MEMBERSHIP, ADMINISTRATORS].flatMap((type) => [oneForEachCrowd(type), overwriting(type)]),
  variablesAtOnce,
  {
    title: `${VARIABLE_GROUP}: change one of its variables`,
    type: VARIABLE_GROUP,
    size: 500,
    async prepare(stack, size) {
      const projectId = await makeProject(stack);
      const up = (first: string): Promise<unknown> => {
        const variables = namesOf(size).map((name, index) => ({ name, value: index === 0 ? first : "same" }));
        return stack.up(VARIABLE_GROUP, "settings", { projectId, name: "Settings", variables });
      };
      await up("before");
      return () => up("after");
    },
  },
];
