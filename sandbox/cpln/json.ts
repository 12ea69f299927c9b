import { isDeeperThan, isObject, parseJson, type JsonObject } from "../core/json";
import { ApiError, invalid } from "./errors";

const MAX_DEPTH = 64;

export async function readBody(request: Request): Promise<JsonObject> {
  if (!/^application\/json\b/i.test(request.headers.get("content-type") ?? "")) {
    throw new ApiError(400, "The Content-Type header must be application/json");
  }
  return parseObject(await request.text(), "The request body");
}

export function parseObject(text: string, source: string): JsonObject {
  const json = parseJson(text);
  if (json === undefined) throw new ApiError(400, `${source} is not valid JSON`);
  if (!isObject(json)) throw invalid([], "must be of type object", "object.base");
  if (isDeeperThan(json, MAX_DEPTH)) throw new ApiError(400, `${source} nests more than ${MAX_DEPTH} levels deep`);
  return json;
}
