// The databases and users that an instance's own fields declare.
import { confirmWrite } from "../../../operation";
import { ignoreErrors } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import { hasUnknown, type Judgement, type ObjectContext, type UpdateContext } from "../../core";
import { except } from "../shared/items";
import { hasFailed } from "../shared/status";
import { Guest, loginOf, type Login } from "./guest";
import type { Instance } from "./instanceFields";
import { findInstance, instanceReady, instanceStatus } from "./instanceState";

type Change = UpdateContext<Region, Instance, Document>;

const nameOf = ({ name }: { name: string }): string => name;

export function judgeDatabases(olds: Instance["databases"], news: Instance["databases"]): Judgement {
  if (hasUnknown(news)) return {};
  for (const old of olds ?? []) {
    const next = news?.find(({ name }) => name === old.name) ?? old;
    const differs = (field: "charset" | "collate"): boolean => !!next[field] && next[field] !== old[field];
    if (differs("charset") || differs("collate")) return { replaces: ["databases"] };
  }
  const dropped = except(olds, news, nameOf).map(nameOf);
  // Trove takes what follows a dot for a file type: asked to drop `shop.v2`, it drops `shop`.
  // https://github.com/openstack/trove/blob/4cdc0cdadc76229aaa16195696d3aa2bc295649c/trove/common/extensions.py#L277
  if (dropped.some((name) => name.includes("."))) return { replaces: ["databases"] };
  return dropped.length > 0 ? { erases: `a change to databases would drop ${dropped.join(", ")}, with its rows` } : {};
}

export async function updateInline(change: Change): Promise<void> {
  const { client, id, inputs, prior, body, isRetry } = change;
  await instanceReady(client, id);
  const guest = new Guest(client, id);
  const [databases, users] = [await guest.databases(), await guest.users()];
  const newDatabases = except(inputs.databases, prior.databases, nameOf);
  const newUsers = except(inputs.users, prior.users, loginOf);
  const absentDatabases = newDatabases.filter(({ name }) => !databases.includes(name));
  const absentUsers = except<Login>(newUsers, users, loginOf);
  const taken = [...except(newDatabases, absentDatabases, nameOf), ...except(newUsers, absentUsers, loginOf)];
  if (taken.length > 0 && !isRetry) {
    throw new Error(
      `the instance already has ${taken.map(nameOf).join(", ")}, which was left as it is. ` +
        "Declare it as a Database or a User of its own, with the import option.",
    );
  }

  const create = async <T>(kind: "databases" | "users", keyOf: (item: T) => string, absent: T[]): Promise<void> => {
    const bodies = ((body[kind] ?? []) as T[]).filter((one) => absent.map(keyOf).includes(keyOf(one)));
    if (bodies.length > 0) await guest.create(kind, bodies);
  };
  await create("databases", nameOf, absentDatabases);
  await create("users", loginOf, absentUsers);
  await updateKeptUsers(guest, change);
  const [oldDatabases, oldUsers] = [
    except(prior.databases, inputs.databases, nameOf).map(nameOf),
    except(prior.users, inputs.users, loginOf),
  ];
  for (const user of oldUsers) await ignoreErrors("notFound", guest.dropUser(user));
  for (const name of oldDatabases) await ignoreErrors("notFound", guest.dropDatabase(name));

  await confirmWrite("the change to databases and users", async () => {
    const [names, logins] = [await guest.databases(), (await guest.users()).map(loginOf)];
    return (
      newDatabases.every(({ name }) => names.includes(name)) &&
      newUsers.every((user) => logins.includes(loginOf(user))) &&
      !oldDatabases.some((name) => names.includes(name)) &&
      !oldUsers.some((user) => logins.includes(loginOf(user)))
    );
  });
}

async function updateKeptUsers(guest: Guest, { inputs, prior }: Change): Promise<void> {
  for (const user of inputs.users ?? []) {
    const old = prior.users?.find((one) => loginOf(one) === loginOf(user));
    if (!old) continue;
    if (user.password && user.password !== old.password) await guest.setPassword(user, user.password);
    const granted = except(user.databases, old.databases);
    const revoked = except(old.databases, user.databases);
    if (granted.length + revoked.length === 0) continue;
    await guest.changeGrants(user, granted, revoked);
    await confirmWrite(`the change to the grants of ${user.name}`, async () => {
      const held = (await guest.grantsOf(user)) ?? [];
      return granted.every((name) => held.includes(name)) && !revoked.some((name) => held.includes(name));
    });
  }
}

/** The databases and users that others have made on it. */
export async function undeclaredContents(context: ObjectContext<Region, Partial<Instance>>): Promise<string[]> {
  const { client, id, state } = context;
  const live = await findInstance(client, id);
  // Trove lists nothing on an instance that has failed, and it must still be possible to delete one.
  if (!live || hasFailed(instanceStatus, live)) return [];
  if (!instanceStatus.ready.includes(String(live.status))) {
    return [`any databases that it has, which cannot be listed in the state ${String(live.status)}`];
  }
  const guest = new Guest(client, id);
  // An engine that has neither, such as Redis, refuses the lists.
  const databases = (await ignoreErrors("rejected", guest.databases())) ?? [];
  const users = (await ignoreErrors("rejected", guest.users())) ?? [];
  return [
    ...except(databases, state.databases?.map(nameOf)).map((name) => `database "${name}"`),
    ...except<Login>(users, state.users, loginOf).map((user) => `user "${loginOf(user)}"`),
  ];
}
