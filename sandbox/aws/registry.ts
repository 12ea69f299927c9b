import { AwsError } from "./errors";
import { ResourceType } from "./resourceType";
import type { Schema } from "./schemas";

/** The resource types that the sandbox serves. Of two schemas for one type, the later counts. */
export class Registry {
  private readonly types = new Map<string, ResourceType>();

  constructor(schemas: Schema[]) {
    for (const { document, text } of schemas) this.types.set(document.typeName, new ResourceType(document, text));
  }

  require(typeName: string): ResourceType {
    const type = this.types.get(typeName);
    if (type) return type;
    throw new AwsError(
      "TypeNotFoundException",
      `The type '${typeName}' cannot be found. Give the sandbox its schema with --schemas.`,
    );
  }
}
