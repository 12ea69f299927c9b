// What a vendor's client and declarations make their calls with.
export { agentForAnyUrl, type TlsOptions } from "./agents";
export { Upload } from "./body";
export { HttpClient, type HttpClientOptions, type Request, type RequestOptions } from "./client";
export { ApiError, ignoreErrors, isFailure, type Failure, type FailureKind } from "./errors";
export { MAX_REPLY_BYTES } from "./limits";
export { allPages, type Page } from "./paging";
export { path, type Path, type Query } from "./path";
export { Renewable, type Grant } from "./renewable";
export type { Dialect, Reply } from "./reply";
export { letLateWriteLand, retryIdempotent, retrying } from "./retry";
export { retryWhile } from "./retryWhile";
export { axiosLibrary } from "./transport";
