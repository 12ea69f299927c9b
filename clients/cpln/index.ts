export { amend } from "./amend";
export { CliError, withTemporaryFolder } from "./cli";
export { CplnClient, ORGS, type Collection } from "./client";
export { withoutBearer } from "./login";
export type { Installation } from "./marketplace";
export { hrefOf, type CplnObject, type Link } from "./objects";
export { replacing } from "./patch";
export { profileToken, readProfile } from "./profile";
export { findRelease, hasRelease } from "./releases";
