import { poll, pollUpTo } from "../../../operation";
import { ignoreErrors, type ApiError, type Path } from "../../../clients/http";
import { onceUnused, type Region } from "../../../clients/openstack";

/** About a minute. */
const POLLS_FOR_EACH_REQUEST = 20;

/** A volume that is still being attached, or whose other server is letting go. */
const isBusy = ({ status, message }: ApiError): boolean => status === 400 && /status must be/i.test(message);

/**
 * Takes a port or a volume off a server. A guest can miss the request, and Nova says nothing, so it is repeated. `key`
 * holds the attachment in a reply.
 * https://github.com/openstack/nova/blob/00a030403f/nova/compute/manager.py#L3676
 */
export async function detach(client: Region, what: string, attachment: Path, key: string): Promise<void> {
  const nova = client.service("compute");
  const ask = (): Promise<unknown> => ignoreErrors("notFound", nova.delete(attachment));
  const isGone = async (): Promise<boolean> => !(await nova.findUnder(attachment, key));
  const waitingFor = `${what} to be detached`;
  await onceUnused(what, isBusy, ask);
  await poll(waitingFor, async () => {
    if (await pollUpTo(POLLS_FOR_EACH_REQUEST, waitingFor, isGone)) return true;
    // Nova refuses while it still works on the last request.
    // https://github.com/openstack/nova/blob/00a030403f/nova/compute/api.py#L5288
    await ignoreErrors("rejected", ask());
    return false;
  });
}
