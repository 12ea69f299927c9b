// Writes to one identity's entry, which other resources, stacks and people write too. The API has no version check.
import { confirmWrite, withLock } from "../../../operation";
import type { AccessControlList, Masks } from "./accessControl";

export interface Grant {
  /** The bits to decide. The entry's others stay as they are. */
  managed: number;
  wanted: Masks;
}

/** Resources of several types can share an entry, and its token may take requests to find, so `lock` cannot name it. */
export function withEntryLock<T>(list: AccessControlList, descriptor: string, work: () => Promise<T>): Promise<T> {
  return withLock(`access ${list.address} ${descriptor}`.toLowerCase(), work);
}

/** `current` is the entry as it was just read. `replace` asks for it to be written whole. */
export async function grant(
  list: AccessControlList,
  descriptor: string,
  change: Grant & { current: Masks; replace: boolean },
): Promise<void> {
  const { managed, wanted, current, replace } = change;
  // When the entry has someone else's bits, they may have changed since the read, so it is merged and not replaced.
  const merge = !replace || (setBits(current) & ~managed) !== 0;
  await list.set([{ descriptor, ...wanted }], { merge });
  const unwanted = managed & setBits(current) & ~setBits(wanted);
  if (merge && unwanted) await list.unset(descriptor, unwanted);
  await confirm(list, descriptor, change, current);
}

/** As `grant`, where most bits are to be unset. It needs no read of the entry. */
export async function revoke(list: AccessControlList, descriptor: string, change: Grant): Promise<void> {
  if (change.managed === 0) return;
  await mergeIn(list, descriptor, change);
  await confirm(list, descriptor, change);
}

async function mergeIn(list: AccessControlList, descriptor: string, { managed, wanted }: Grant): Promise<void> {
  if (setBits(wanted)) await list.set([{ descriptor, ...wanted }], { merge: true });
  const unwanted = managed & ~setBits(wanted);
  if (unwanted) await list.unset(descriptor, unwanted);
}

/**
 * Reads lag writes, and the next writer starts from what it reads, so the lock is held until reads show this write.
 * https://github.com/microsoft/terraform-provider-azuredevops/blob/5152042c/azuredevops/internal/service/permissions/utils/securityHelper.go#L51
 */
function confirm(list: AccessControlList, descriptor: string, change: Grant, before?: Masks): Promise<void> {
  const { managed, wanted } = change;
  let last = before;
  return confirmWrite("the change of permissions", async () => {
    const now = await list.masksOf(descriptor);
    if (agree(now, wanted, managed)) return true;
    // If the other bits changed too, this is no lagging read: another machine replaced the entry, so write again.
    if (last && !agree(now, last, ~managed)) await mergeIn(list, descriptor, change);
    last = now;
    return false;
  });
}

const setBits = ({ allow, deny }: Masks): number => allow | deny;

const agree = (a: Masks, b: Masks, bits: number): boolean => (((a.allow ^ b.allow) | (a.deny ^ b.deny)) & bits) === 0;
