import { string } from "../../core";
import { httpUrl } from "../fields";
import { TOKEN_OR_BASIC, tokenOrBasic } from "./credentials";
import { serviceEndpoint } from "./serviceEndpoint";

/** A service connection for publishing to the Visual Studio Marketplace. It needs the Azure DevOps Extension Tasks. */
export const visualStudioMarketplace = serviceEndpoint({
  type: "ServiceendpointVisualstudiomarketplace",
  endpointType: "TFSMarketplacePublishing",
  scheme: "Token",
  inputs: {
    /** The marketplace's URL. */
    url: string({ ...httpUrl, required: true }),
    ...tokenOrBasic,
  },
  exactlyOne: TOKEN_OR_BASIC,
});
