// A scope, and each of a project's infrastructures, may have a registry. None can be deleted.
import type { JsonObject } from "../../core/json";
import { scopeOf } from "../core/scope";
import { ChaosError, NO_DOCUMENTS, Objects, identifiersOf, type ChaosRow, type Place } from "./store";

const WHOLE_SCOPE = "*";

const registriesIn = ({ account, scope }: Place): Objects => new Objects(account, scope, "ImageRegistry");

function show(place: Place, row: ChaosRow): JsonObject {
  const identifier = identifiersOf({ ...place, scope: scopeOf(row.org, row.project) });
  return { ...row.entity.document, identifier, createdAt: String(row.created), updatedAt: String(row.updated) };
}

/** The registries of the scopes above, the widest first. */
function above(place: Place, infraID: unknown): ChaosRow[] {
  const { org, project } = place.scope;
  const scopes = [{}, ...(org ? [{ org }] : []), ...(project ? [{ org, project }] : [])];
  const wider = infraID ? scopes : scopes.slice(0, -1);
  return wider.flatMap((scope) => registriesIn({ ...place, scope }).find(WHOLE_SCOPE) ?? []);
}

const levelOf = ({ org, project }: ChaosRow): string => (project ? "PROJECT" : org ? "ORGANISATION" : "ACCOUNT");

const blocker = (place: Place, infraID: unknown): ChaosRow | undefined =>
  above(place, infraID).find(({ entity }) => !entity.document.isOverrideAllowed);

/** Unconfirmed: that with none of its own it has that of the nearest scope above. */
export function getRegistry(place: Place, infraID: unknown): JsonObject {
  const row = registriesIn(place).find(String(infraID || WHOLE_SCOPE)) ?? above(place, infraID).at(-1);
  if (!row) throw new ChaosError(NO_DOCUMENTS);
  return show(place, row);
}

/** Unconfirmed: the names of the scopes. */
export function checkOverride(place: Place, infraID: unknown): JsonObject {
  const row = blocker(place, infraID);
  return { OverrideBlockedByScope: row ? levelOf(row) : "", ImageRegistry: row && show(place, row) };
}

function documentOf(request: JsonObject): JsonObject {
  if (!request.customImages) throw new ChaosError("internal system error");
  return request;
}

export function createRegistry(place: Place, request: JsonObject): JsonObject {
  const row = request.infraID ? blocker(place, request.infraID) : undefined;
  if (row) {
    const advice = `please enable override from ${levelOf(row)}`;
    throw new ChaosError(`a higher scope is blocking infrastructure scoped image registry creation, ${advice}`);
  }
  return show(place, registriesIn(place).create(String(request.infraID || WHOLE_SCOPE), documentOf(request)));
}

export function updateRegistry(place: Place, request: JsonObject): string {
  const registries = registriesIn(place);
  registries.update(registries.get(String(request.infraID || WHOLE_SCOPE)), documentOf(request));
  return "image registry updated";
}
