// The API reads and writes a variable group only as a whole. The variables that are written at one time share both.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { ApiError, letLateWriteLand } from "../../../clients/http";
import {
  currentOperation,
  memoPerClient,
  pollUpTo,
  precaution,
  withOperation,
  withProcessLock,
} from "../../../operation";
import type { Exchange, Operation } from "../../../operation";
import { editGroup, groupLock, readGroup, type Group, type GroupEdit } from "./groups";

/** About two seconds. */
const LOOKS_AFTER_A_LOST_REPLY = 8;

interface Address {
  projectId: string;
  variableGroupId: string;
}

export interface VariableEdit extends Omit<GroupEdit, "apply"> {
  apply(live: Group): Group;
  /** The value that it writes, which may be a secret. */
  text?: string;
}

/** Gives the edit to make to the group, if there is one, or throws. */
type Plan = (group: Group | undefined) => VariableEdit | undefined;

interface Job {
  plan: Plan;
  operation: Operation;
  /** Set once the job has been done, or has failed. */
  outcome?: { error?: unknown };
}

/** A write whose outcome is unknown. */
interface LostWrite {
  error: ApiError;
  edit: GroupEdit;
  jobs: Job[];
}

interface Queue {
  waiting: Set<Job>;
  lost?: LostWrite;
}

const keyOf = ({ projectId, variableGroupId }: Address): string => `${projectId.toLowerCase()} ${variableGroupId}`;

const reads = memoPerClient<Group | undefined>();
const queues = memoPerClient<Queue>();

/** The group as it is after this call, in a read that other steps may share. Do not change it. */
export function readSharedGroup(client: AzureDevOps, at: Address): Promise<Group | undefined> {
  const read = (): Promise<Group | undefined> => readGroup(client, at.projectId, at.variableGroupId);
  // In a replay, the answer to a read depends on what it is for.
  return currentOperation().hasFixture ? read() : reads(client).fresh(keyOf(at), read);
}

/** Makes an edit, in one write with those of the steps that share the group's lock. */
export async function editVariable(client: AzureDevOps, at: Address, plan: Plan): Promise<void> {
  const job: Job = { plan, operation: currentOperation() };
  const queue = await queues(client).get(keyOf(at), async () => ({ waiting: new Set() }));
  const { waiting } = queue;
  waiting.add(job);
  await withProcessLock(`edit ${groupLock(at.variableGroupId)}`, async () => {
    // A job that is neither done nor waiting was in a write that failed, perhaps for another's fault. It goes alone.
    while (!job.outcome) {
      if (queue.lost) await outwait(client, at, queue.lost);
      queue.lost = undefined;
      const group = await readGroup(client, at.projectId, at.variableGroupId);
      const jobs = waiting.has(job) ? [...waiting] : [job];
      for (const one of jobs) waiting.delete(one);
      queue.lost = await save(client, at, group, jobs);
    }
  }).finally(() => waiting.delete(job));
  if (job.outcome?.error) throw job.outcome.error;
}

async function save(
  client: AzureDevOps,
  at: Address,
  group: Group | undefined,
  jobs: Job[],
): Promise<LostWrite | undefined> {
  const edits = new Map<Job, VariableEdit>();
  for (const job of jobs) {
    try {
      const edit = job.plan(group);
      if (edit) edits.set(job, edit);
      else job.outcome = {};
    } catch (error) {
      job.outcome = { error };
    }
  }
  if (!group || edits.size === 0) return undefined;

  const edit = combined([...edits.values()]);
  try {
    await onBehalfOf(edits, () => editGroup(client, at.projectId, group, edit));
    for (const job of edits.keys()) job.outcome = {};
  } catch (error) {
    if (error instanceof ApiError && error.mayHaveApplied) {
      // Each step's retries mark the error that they give up on.
      for (const job of edits.keys()) job.outcome = { error: Object.assign(new ApiError(error.message, error), error) };
      return { error, edit, jobs: [...edits.keys()] };
    }
    if (edits.size === 1) for (const job of edits.keys()) job.outcome = { error };
  }
  return undefined;
}

function combined(edits: VariableEdit[]): GroupEdit {
  return {
    what: [...new Set(edits.map(({ what }) => what))].join(" and "),
    apply: (live) => ({ ...edits.reduce((group, edit) => edit.apply(group), live) }),
    isShown: (live) => edits.every((edit) => edit.isShown(live)),
  };
}

/** Each step must learn of a write that was accepted, to account for it, and must hide the others' secrets in an error. */
function onBehalfOf(edits: Map<Job, VariableEdit>, work: () => Promise<void>): Promise<void> {
  const own = currentOperation();
  const operations = [...edits.keys()].map(({ operation }) => operation);
  const secrets = [...edits].flatMap(([{ operation }, { text }]) =>
    text && operation.secrets.appearIn(text) ? text : [],
  );
  for (const operation of [own, ...operations]) operation.secrets.add(secrets);
  const observers = new Set(operations.flatMap((operation) => operation.observers));
  for (const observer of own.observers) observers.delete(observer);
  return withOperation({ observe: (exchange: Exchange) => observers.forEach((observer) => observer(exchange)) }, work);
}

/** A lost write may yet land, and erase the next. Or reads may not show it yet, and the next would erase it. */
async function outwait(client: AzureDevOps, at: Address, { error, edit, jobs }: LostWrite): Promise<void> {
  // A step that tries again has done its own waiting.
  if (jobs.every(({ operation }) => operation.deadline === currentOperation().deadline)) return;
  await letLateWriteLand(error);
  const isShown = async (): Promise<boolean> => {
    const group = await readGroup(client, at.projectId, at.variableGroupId);
    return !group || edit.isShown(group);
  };
  await precaution(() => pollUpTo(LOOKS_AFTER_A_LOST_REPLY, `reads to show ${edit.what}`, isShown));
}
