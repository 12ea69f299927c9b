import { inPreview } from "../../../clients/azuredevops";
import { path } from "../../../clients/http";
import type { Inside } from "../within";

/**
 * The graph descriptor of the credential's own identity. Its access is never adopted, since a destroy that took it away
 * could not finish. Unconfirmed: the service gives that access to whoever makes a project or a feed.
 */
export function callerDescriptor({ client, once }: Pick<Inside, "client" | "once">): Promise<string | undefined> {
  return once("caller", async () => {
    const { authenticatedUser } = await client.core.get<{ authenticatedUser: { subjectDescriptor?: string } }>(
      path`/_apis/connectionData`,
      { query: inPreview(1), holding: "authenticatedUser" },
    );
    return authenticatedUser.subjectDescriptor;
  });
}
