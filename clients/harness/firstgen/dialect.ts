// How FirstGen reports failures: mostly inside a 200, and with nothing but words to tell them apart.
// https://github.com/harness/harness-go-sdk/blob/71b8d2b0602f17da196c33c14193c9b76024fbaf/harness/cd/secrets.go#L32
import type { Dialect, Reply } from "../../http";

interface FileStatus {
  status?: string;
  errorMssg?: string;
}

interface Body {
  errors?: { message?: string; path?: unknown[] }[];
  responseMessages?: { code?: string; message?: string }[];
  resource?: (FileStatus & { responseStatus?: string; errorMessage?: string; filesStatus?: FileStatus[] }) | null;
}

const listOf = <Item>(items: Item[] | undefined): Item[] => (Array.isArray(items) ? items.filter(Boolean) : []);

// A failure can be in any of these places. `errorMssg` is Harness's spelling.
// https://github.com/harness/harness-go-sdk/blob/v0.8.20/harness/cd/cac.go#L208
function complaintsIn({ body, format }: Reply): string[] {
  if (format !== "json") return [];
  const { errors, responseMessages, resource } = Object(body) as Body;
  const files = [resource ?? {}, ...listOf(resource?.filesStatus)];
  const texts = [
    ...listOf(errors).map(({ message }) => message || "an error with no message"),
    ...listOf(responseMessages).map(({ code, message }) => message || code || "an error with no message"),
    resource?.errorMessage || (resource?.responseStatus === "FAILED" && "the operation failed"),
    ...files.map(({ status, errorMssg }) => errorMssg || (status && status !== "SUCCESS" && `its status is ${status}`)),
  ];
  return [...new Set(texts.filter(Boolean).map(String))];
}

/** `missing` matches the words in which one GraphQL field says that its object does not exist. */
export function firstGenDialect(missing?: RegExp): Dialect {
  return {
    isNotFound({ status, body }) {
      const errors = listOf((Object(body) as Body).errors);
      // An error whose path is below the top-level field is about another object, such as an application's connector.
      const isAboutIt = ({ message = "", path }: (typeof errors)[0]): boolean =>
        !!missing?.test(message) && listOf(path).length <= 1;
      return [200, 400].includes(status) && errors.length > 0 && errors.every(isAboutIt);
    },
    explain(reply) {
      const message = complaintsIn(reply).join(" ");
      if (!message) return undefined;
      if (![200, 400].includes(reply.status)) return { message };
      const duplicate = /already exists|duplicate/i.test(message);
      return { kind: duplicate ? "duplicate" : /not authorized/i.test(message) ? "forbidden" : "rejected", message };
    },
  };
}
