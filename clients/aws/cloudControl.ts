import { randomUUID } from "node:crypto";
import { ApiError, isFailure } from "../http";
import { redact } from "../../operation";
import { EarlierRequest, RequestFailure, endedBefore, follow, type ProgressEvent } from "./progress";
import type { AwsService } from "./service";

export interface TypeAddress {
  typeName: string;
  typeVersionId?: string;
  /** The role that Cloud Control acts as. */
  roleArn?: string;
}

export interface ResourceDescription {
  Identifier: string;
  /** The resource's model, as JSON text. */
  Properties: string;
}

/** A client token that an earlier run may have sent too. AWS remembers one for 36 hours. */
export interface ReusedToken {
  token: string;
  /** When this run began to send, in epoch milliseconds. */
  since: number;
}

/** Cloud Control's calls for one type in one region. Each write returns once AWS has finished it. */
export class CloudControl {
  private readonly type: object;

  constructor(
    private readonly service: AwsService,
    { typeName, typeVersionId, roleArn }: TypeAddress,
  ) {
    this.type = { TypeName: typeName, TypeVersionId: typeVersionId || undefined, RoleArn: roleArn || undefined };
  }

  /** Gives `undefined` only when AWS says that there is no such resource. */
  async get(Identifier: string): Promise<ResourceDescription | undefined> {
    try {
      const reply = await this.call<{ ResourceDescription?: ResourceDescription }>("GetResource", {
        ...this.type,
        Identifier,
      });
      if (typeof reply.ResourceDescription?.Properties === "string") return reply.ResourceDescription;
      throw unreadable("GetResource");
    } catch (error) {
      // Some read handlers report a missing resource as a general failure, with "not found" in its text.
      // https://github.com/hashicorp/terraform-provider-aws/blob/0620f2a6a1/internal/service/cloudcontrol/resource.go (findResource)
      const handlerSaysSo =
        error instanceof ApiError && error.code === "HandlerFailure" && /not found/i.test(error.message);
      if (isFailure(error, "notFound") || handlerSaysSo) return undefined;
      throw error;
    }
  }

  /** Gives the new resource's identifier. With a `reused` token, a request from before `since` is an `EarlierRequest`. */
  async create(DesiredState: string, reused?: ReusedToken): Promise<string> {
    const { Identifier, RequestToken } = await this.request("Create", { DesiredState }, reused);
    if (!Identifier) throw new Error(`the create (request token ${RequestToken}) succeeded, but named no resource.`);
    return Identifier;
  }

  async update(Identifier: string, PatchDocument: string): Promise<void> {
    await this.request("Update", { Identifier, PatchDocument }).catch(retryIfPassing);
  }

  async delete(Identifier: string): Promise<void> {
    await this.request("Delete", { Identifier }).catch((error: Error) => {
      if (!(error instanceof RequestFailure && error.code === "NotFound")) retryIfPassing(error);
    });
  }

  private async request(verb: string, input: object, reused?: ReusedToken): Promise<ProgressEvent> {
    const ClientToken = reused?.token ?? randomUUID();
    // The token differs in each run. Fixtures hold a stand-in for a secret, so marking it as one lets them match any
    // run.
    redact(ClientToken);
    const first = await this.eventOf(`${verb}Resource`, { ...this.type, ...input, ClientToken });
    if (reused && endedBefore(first, reused.since)) throw new EarlierRequest(first);
    return follow(verb.toLowerCase(), first, (RequestToken) =>
      this.eventOf("GetResourceRequestStatus", { RequestToken }),
    );
  }

  private async eventOf(operation: string, input: object): Promise<ProgressEvent> {
    const { ProgressEvent: event } = await this.call<{ ProgressEvent?: ProgressEvent }>(operation, input);
    if (!event?.RequestToken || !event.OperationStatus) throw unreadable(operation);
    return event;
  }

  private call<T>(operation: string, input: object): Promise<T> {
    return this.service.json<T>(`CloudApiService.${operation}`, input, { readsOnly: operation.startsWith("Get") });
  }
}

function retryIfPassing(error: Error): never {
  throw error instanceof RequestFailure && error.mayPass ? error.forRetry() : error;
}

const unreadable = (operation: string): ApiError =>
  new ApiError(`the reply to ${operation} is not Cloud Control's. Check the endpoint's URL.`, { kind: "unavailable" });
