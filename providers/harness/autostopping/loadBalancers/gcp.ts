import { string } from "../../../core";
import { loadBalancer, type Sort } from "./family";
import { PLACE, proxyFields, proxyOutputs } from "./fields";
import { balancerLookup } from "./lookup";

const PROXY: Sort = { cloud: "gcp", kind: "autostopping_proxy" };

/** A Compute Engine machine that runs Harness's proxy, which AutoStopping rules route through. */
export const gcpProxy = loadBalancer({
  type: "autostopping.GcpProxy",
  sort: PROXY,
  inputs: {
    ...proxyFields,
    /** The zone that it is in. */
    zone: string({ ...PLACE, wire: "metadata.zone" }),
    /** The subnet that it is in. */
    subnetId: string({ ...PLACE, wire: "metadata.subnet_name" }),
  },
  outputs: proxyOutputs,
});

/** Reads an AutoStopping proxy on GCP, by its name. */
export const getGcpProxy = balancerLookup(gcpProxy, PROXY);
