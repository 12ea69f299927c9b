import { object, string } from "../../core";

const datastoreFields = {
  /** The database engine, such as `mysql`. */
  type: string({ required: true }),
  /** The name of one of that engine's versions on this cloud. */
  version: string({ required: true }),
};

/** Trove takes and gives each database as `{ name }`. */
export const databaseName = string({
  encode: (name) => ({ name }),
  decode: (wire) => (wire as { name: string }).name,
});

export const datastore = object(datastoreFields, { required: true, replaceOnChange: true });
