import { string } from "../../../core";
import { loadBalancer, type Sort } from "./family";
import {
  balancerFields,
  balancerOutputs,
  certificateId,
  EXISTING,
  PLACE,
  proxyFields,
  proxyOutputs,
  warmUpKey,
} from "./fields";
import { balancerLookup } from "./lookup";

const GATEWAY: Sort = { cloud: "azure", kind: "app_gateway" };
const PROXY: Sort = { cloud: "azure", kind: "autostopping_proxy" };

const onAzure = {
  ...certificateId,
  /** The resource group that it is in. */
  resourceGroup: string({ ...PLACE, wire: "metadata.resource_group" }),
};

const FOR_A_NEW_GATEWAY = ["vpc", "subnetId", "frontendIp", "skuSize"] as const;

/** An Application Gateway that AutoStopping rules route through. Harness makes it, or takes one that exists. */
export const azureGateway = loadBalancer({
  type: "autostopping.AzureGateway",
  sort: GATEWAY,
  inputs: {
    ...balancerFields,
    ...warmUpKey,
    ...onAzure,
    /** The region of the function that starts stopped resources. */
    azureFuncRegion: string({ required: true, minLength: 1, wire: "metadata.func_region" }),
    /** The id of a gateway that exists. Unset, Harness makes one. */
    appGatewayId: string({ ...EXISTING, wire: "metadata.app_gateway_id" }),
    /** The subnet of a new gateway. */
    subnetId: string({ ...EXISTING, wire: "metadata.subnet_id" }),
    /** The id of a new gateway's IP address. */
    frontendIp: string({ wire: "metadata.fe_ip_id" }),
    /** The size of a new gateway. */
    skuSize: string({ wire: "metadata.size" }),
  },
  outputs: balancerOutputs,
  validate(inputs) {
    const path = !inputs.appGatewayId?.trim() && FOR_A_NEW_GATEWAY.find((name) => !inputs[name]?.trim());
    return path && { path, reason: "is required unless appGatewayId is set" };
  },
});

/** An Azure machine that runs Harness's proxy, which AutoStopping rules route through. */
export const azureProxy = loadBalancer({
  type: "autostopping.AzureProxy",
  sort: PROXY,
  inputs: {
    ...proxyFields,
    ...onAzure,
    /** The subnet that it is in. */
    subnetId: string({ ...PLACE, wire: "metadata.subnet_id" }),
    /** The name of the SSH key of its machine. */
    keypair: string({ required: true, wire: "metadata.keypair" }),
  },
  outputs: proxyOutputs,
});

/** Reads an Application Gateway of AutoStopping, by its name. */
export const getAzureGateway = balancerLookup(azureGateway, GATEWAY);
/** Reads an AutoStopping proxy on Azure, by its name. */
export const getAzureProxy = balancerLookup(azureProxy, PROXY);
