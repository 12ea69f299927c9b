import { string } from "../../../core";
import { loadBalancer, type Sort } from "./family";
import {
  balancerFields,
  balancerOutputs,
  certificateId,
  EXISTING,
  proxyFields,
  proxyOutputs,
  securityGroups,
  warmUpKey,
} from "./fields";
import { balancerLookup } from "./lookup";

const ALB: Sort = { cloud: "aws", kind: "alb" };
const PROXY: Sort = { cloud: "aws", kind: "autostopping_proxy" };

/** An Application Load Balancer that AutoStopping rules route through. Harness makes it, or takes one that exists. */
export const awsAlb = loadBalancer({
  type: "autostopping.AwsAlb",
  sort: ALB,
  inputs: {
    ...balancerFields,
    ...warmUpKey,
    ...securityGroups,
    ...certificateId,
    /** The ARN of a load balancer that exists. Unset, Harness makes one. */
    albArn: string({ ...EXISTING, wire: "metadata.albArn" }),
  },
  outputs: balancerOutputs,
});

/** An EC2 machine that runs Harness's proxy, which AutoStopping rules route through. */
export const awsProxy = loadBalancer({
  type: "autostopping.AwsProxy",
  sort: PROXY,
  inputs: {
    ...proxyFields,
    /** The name of the SSH key pair of its machine. */
    keypair: string({ wire: "metadata.keypair" }),
  },
  outputs: proxyOutputs,
});

/** Reads an Application Load Balancer of AutoStopping, by its name. */
export const getAwsAlb = balancerLookup(awsAlb, ALB);
/** Reads an AutoStopping proxy on AWS, by its name. */
export const getAwsProxy = balancerLookup(awsProxy, PROXY);
