import { isFailure, path } from "../../../clients/http";
import type { Document, Region } from "../../../clients/openstack";
import {
  asObject,
  boolean,
  isEmpty,
  list,
  object,
  getOwn,
  set,
  string,
  toWire,
  type UpdateContext,
  type ValuesOf,
} from "../../core";
import { inUtc } from "../shared/instants";
import { ifOff } from "../shared/derived";
import type { Store } from "./barbican";
import { servesLoadBalancer } from "./loadBalancers";

const rules = {
  /** Who may read it. */
  read: object({
    /** Whether the project's other users may. They may at first, and removing this leaves it as it is. */
    projectAccess: boolean({ wire: "project-access", serverDefault: true }),
    /** The ids of users who may, in any project. Unset, none. */
    users: set(string({ references: "identity.User" }), { grantsAccess: true, cleared: [] }),
    /** When the rule was made. */
    createdAt: string({ readOnly: true, wire: "created", decode: inUtc }),
    /** When the rule last changed. */
    updatedAt: string({ readOnly: true, wire: "updated", decode: inUtc }),
  }),
};

export const guarded = {
  /** Who has access. Removing it takes its users' access away, and does not open it to the whole project. */
  acl: object(rules, { changesWith: "any", inBody: false }),
};

export const aclOutput = {
  /** Who has access, as the only item. */
  acls: list(object(rules), { wire: "acl", decode: (acl) => (isEmpty(acl) ? [] : [acl]) }),
};

type Acl = ValuesOf<typeof rules>;

/** Where a read keeps the user that it takes for Octavia's. */
const SERVICE_USERS = "service_users";

const usersIn = (acl: unknown): string[] => (getOwn(getOwn(acl, "read"), "users") ?? []) as string[];

/** A user of another project who may read an object may not read its rules. That matters only where some are `known`. */
export async function readAcl(store: Store, id: string, known?: Acl): Promise<Document | undefined> {
  try {
    const read = await store.service.findUnder(path`${store.pathOf(id)}/acl`, "read");
    return read && { read };
  } catch (error) {
    if (isEmpty(known?.read) && isFailure(error, "forbidden")) return {};
    throw error;
  }
}

/** Octavia's user has no mark to know it by, so it is taken to be the only new one on an object that Octavia uses. */
export async function withoutOctavia(client: Region, id: string, acl: Document, known?: Acl): Promise<Document> {
  const added = usersIn(acl).filter((user) => !usersIn(known).includes(user));
  if (added.length !== 1 || !(await servesLoadBalancer(client, id))) return acl;
  const users = usersIn(acl).filter((user) => !added.includes(user));
  return { read: { ...(acl.read as Document), users }, [SERVICE_USERS]: added };
}

export async function createAcl(store: Store, id: string, acl: Acl = {}): Promise<void> {
  await patch(store, id, toWire(asObject(rules), acl));
}

export async function updateAcl(
  store: Store,
  { client, id, inputs, prior, live }: UpdateContext<Region, { acl?: Acl }, Document>,
): Promise<void> {
  const body = toWire(asObject(rules), { read: inputs.acl?.read ?? {} }, { prior: prior.acl });
  const read = body.read as Document;
  const serviceUsers = (getOwn(live.acl, SERVICE_USERS) ?? []) as string[];
  const closesAll = !inputs.acl?.read?.users && !!read.users && serviceUsers.length === 0;
  if (closesAll && (await servesLoadBalancer(client, id))) {
    throw new Error(
      `a load balancer uses it, and one of the users who may read it (${usersIn(live.acl).join(", ")}) is Octavia's. ` +
        "Nothing was changed. List the users to keep in acl.read.users, or add that path to ignoreChanges.",
    );
  }
  await patch(store, id, {
    read: { ...read, ...(!!read.users && { users: [...new Set([...usersIn(body), ...serviceUsers])] }) },
  });
}

async function patch(store: Store, id: string, body: Document): Promise<void> {
  if (!isEmpty(body.read)) await store.service.patch(path`${store.pathOf(id)}/acl`, body, { idempotent: true });
}

/**
 * What a program says of an ACL. Barbican shows that the project has access where there is none.
 * https://github.com/openstack/barbican/blob/2d1ea86067/barbican/api/controllers/acls.py#L42
 */
export function declaredAcl({ read }: Acl = {}): Acl | undefined {
  const said = { projectAccess: ifOff(read?.projectAccess), users: read?.users?.length ? read.users : undefined };
  return said.projectAccess === false || said.users ? { read: said } : undefined;
}
