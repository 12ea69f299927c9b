import { DIRECTORY_ID } from "../graph/model";
import { CALLER } from "../graph/samples";
import type { Area } from "../kit/area";

const ORGANIZATION_ID = "00000000-0000-4000-8000-000000000002";

/** The spec lacks this area: the reply follows Microsoft's provider, and the status's spelling is unconfirmed. */
export const collectionArea: Area = {
  name: "Organization",
  locations: [
    {
      // The sandbox's own id, as no client looks this route up.
      id: "00000000-0000-4000-8000-000000000003",
      resourceName: "Collections",
      routeTemplate: "_apis/Organization/Collections/me",
      stage: "unversioned",
      item: {
        GET: ({ org }) => ({
          id: ORGANIZATION_ID,
          name: org.name,
          status: "enabled",
          owner: CALLER.id,
          tenantId: DIRECTORY_ID,
        }),
      },
    },
  ],
};
