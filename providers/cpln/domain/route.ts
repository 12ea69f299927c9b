import { boolean, integer, list, map, number, object, string, type Objection, type StringOptions } from "../../core";
import { linkOrText } from "../fields/links";
import { byLink } from "../fields/references";
import { PORT_RULES } from "../workload/port";

/**
 * A domain is in no GVC, so a link to a workload must name one.
 * https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/base/linkalgebra.go (ExpandLocalLink)
 */
export const WORKLOAD_LINK = {
  ...linkOrText,
  pattern: [/^\s*(\/org\/[^/]+|\/)\/gvc\/[^/]+\/workload\/[^/]+$/, "be a link such as //gvc/GVC/workload/NAME"],
  references: byLink("workload"),
} satisfies StringOptions;

const PATH = {
  pattern: [/^\/[-\w.~/]*$/, "start with a slash, and hold only letters, digits and -._~/"],
} satisfies StringOptions;

const target = {
  /** A link to the workload that gets the requests. */
  workloadLink: string({ ...WORKLOAD_LINK, required: true }),
  /** The workload's port. Unset, its first. */
  port: integer(PORT_RULES),
};

const mirror = object({
  ...target,
  /** The percentage of requests that are copied. */
  percent: number({ required: true, min: 0, max: 100 }),
});

const canary = object({
  ...target,
  /** The percentage of requests that it takes over. */
  weight: integer({ required: true, min: 0, max: 100 }),
});

/** What a route matches, which tells it from the others on its port. */
export const matchFields = {
  /** What the path must start with. */
  prefix: string(PATH),
  /** An RE2 pattern that the path must match, in place of `prefix`. */
  regex: string(),
  /** What the host must start with. The domain must accept all hosts or all subdomains. */
  hostPrefix: string({ pattern: [/^[-\w.]+$/, "hold only letters, digits and -._"] }),
  /** An RE2 pattern that the host must match, in place of `hostPrefix`. */
  hostRegex: string(),
};

/**
 * The server refuses the flag beside a regex, even when it is false.
 * https://github.com/controlplane-com/libs-go/blob/f8f9184/pkg/schema/domain/routes_case_test.go
 */
export const caseRule = ({ regex, caseInsensitive }: { regex?: string; caseInsensitive?: boolean }): Objection =>
  !!regex &&
  caseInsensitive !== undefined && {
    path: "caseInsensitive",
    reason: "applies to a prefix only. To ignore case in a regex, start it with (?i)",
  };

/** What a route does with a request, and whatever else can change without making it another route. */
export const actionFields = {
  ...target,
  /** Whether `prefix` matches in any case. It cannot go with `regex`: start that with `(?i)`. */
  caseInsensitive: boolean(),
  /** What takes the place of `prefix` in the path that the workload sees. */
  replacePrefix: string(PATH),
  /** The one replica of a stateful workload to send to. */
  replica: integer({ min: 0 }),
  /** Changes to the headers. */
  headers: object({
    /** Changes to a request's headers. */
    request: object({
      /** Headers to set, by name. */
      set: map(string()),
    }),
  }),
  /** Workloads that get copies of the requests, and whose answers are dropped. */
  mirrors: list(mirror, { wire: "mirror" }),
  /** Workloads that answer a share of the requests. */
  canaries: list(canary, {
    validate: (all) => all.reduce((sum, { weight }) => sum + weight, 0) > 100 && "must not weigh more than 100 in all",
  }),
};
