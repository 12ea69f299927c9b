// Many resources may each speak for a few people of one list. If each read it whole, the cost would be quadratic.
import type { AzureDevOps } from "../../../clients/azuredevops";
import { ignoreErrors } from "../../../clients/http";
import { currentOperation, memoPerClient, precaution } from "../../../operation";

/** One resource reads its list a few times. More reads than this show that several share it. */
const READS_OF_ONE_RESOURCE = 3;
/** A list up to this long costs less to read whole than to ask about. */
const SHORT = 8;
/** Asking pays only when the list is this many times as long as the people asked about. */
const TIMES_AS_LONG = 3;

export interface Listing<Entry> {
  entries: Entry[];
  /** Otherwise it holds only those who were asked about. */
  isWhole: boolean;
}

interface History {
  /** Of the whole list. */
  reads: number;
  /** At the last of them. */
  length: number;
  wasAnswered?: boolean;
}

interface Reads<Entry> {
  /** `undefined` when the list is gone. */
  whole(): Promise<Entry[] | undefined>;
  /** `undefined` when only the whole list can tell. */
  only(people: readonly string[]): Promise<Entry[] | undefined>;
}

/** Reads one kind of list. It remembers how long each was, and never who was on it. */
export class LongLists<Entry> {
  private readonly histories = memoPerClient<History>();
  private readonly listings = memoPerClient<Entry[] | undefined>();

  /** The entries of `people` at least, or without them of everyone. */
  async read(
    client: AzureDevOps,
    key: string,
    people: readonly string[] | undefined,
    reads: Reads<Entry>,
  ): Promise<Listing<Entry> | undefined> {
    const history = await this.histories(client).get(key, async () => ({ reads: 0, length: 0 }));
    if (people && isWorthAsking(people.length, history)) {
      // A descriptor that names nobody may be refused.
      const ask = (): Promise<Entry[] | undefined> => ignoreErrors(["notFound", "rejected"], reads.only(people));
      // A fixture may hold only listings. One that has answered once holds the rest too.
      const entries = await (history.wasAnswered ? ask() : precaution(ask));
      history.wasAnswered ||= !!entries;
      if (entries) return { entries, isWhole: false };
    }
    // Under a fixture a precaution may go unanswered, which must not fail a read that shares it.
    const entries = await (currentOperation().isPrecaution
      ? reads.whole()
      : this.listings(client).share(key, reads.whole));
    history.reads++;
    history.length = entries?.length ?? 0;
    return entries && { entries, isWhole: true };
  }
}

const isWorthAsking = (people: number, { reads, length }: History): boolean =>
  reads > READS_OF_ONE_RESOURCE && length > Math.max(SHORT, TIMES_AS_LONG * people);
