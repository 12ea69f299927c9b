import { UNKNOWN, STABLE, string, omit } from "../../core";
import { asContent, bytesOf, MAX_FILE_BYTES, readLocalFile, isHash } from "./content";
import { fileStoreNode, nodeFields, nodeOf } from "./node";

/** A manifest, configuration file or script in Harness's own file store. */
export const fileStoreFile = fileStoreNode({
  type: "platform.FileStoreFile",
  nodeType: "FILE",
  inputs: {
    ...nodeFields,
    /** The file's text, byte for byte. For a file that is not UTF-8, the output is `sha256:` and its digest. */
    content: string({ serverDefault: true, inBody: false, maxLength: MAX_FILE_BYTES, ...STABLE }),
    /** A local file of up to 16 MiB to take the content from. An edit of that file is a change. */
    fileContentPath: string({ local: "its content is what is sent" }),
    /** What it is used as. Harness lets this be set once. */
    fileUsage: string({ oneOf: ["MANIFEST_FILE", "CONFIG", "SCRIPT"], serverDefault: true, ...STABLE }),
    /** Its media type or extension, such as `yaml`. */
    mimeType: string({ serverDefault: true, ...STABLE }),
  },
  fillIn: ({ fileContentPath: path }) => ({
    content: !path ? undefined : path === UNKNOWN ? UNKNOWN : asContent(readLocalFile(path)),
  }),
  validate: ({ fileContentPath, content }) =>
    !!fileContentPath &&
    asContent(readLocalFile(fileContentPath)) !== content && {
      path: "content",
      reason: "cannot be set together with fileContentPath",
    },
  // Declared as the content, the hash of a binary file would one day be uploaded in its place.
  deriveInputs: (derived) => (isHash(derived.content) ? omit(derived, "content") : derived),
  judge: async ({ state, changed }) => ({
    replaces: state.fileUsage && changed.includes("fileUsage") ? ["fileUsage"] : [],
  }),
  async holds({ client, id, state, declared, inputs }) {
    if ((inputs ?? declared).content !== undefined) return false;
    const node = nodeOf(client, state, id);
    const found = await node.find();
    return (
      !!found && !found.draft && (await node.download()).length > 0 && "its content, which the program does not give"
    );
  },

  override: (family) => ({
    async read(context) {
      const node = nodeOf(context.client, context.state, context.id);
      const found = await family.read(context);
      if (!found || found.draft) return found;
      try {
        return { ...found, content: asContent(await node.download()) };
      } catch (error) {
        // If the file was deleted meanwhile, the download fails like any bad request, so look again.
        // https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/877-filestore/src/main/java/io/harness/filestore/service/impl/FileStoreServiceImpl.java#L489
        if (await node.find()) throw error;
        return undefined;
      }
    },
    async create({ client, inputs, body }) {
      await nodeOf(client, inputs, inputs.identifier).create({ ...body, type: "FILE" }, bytesOf(inputs));
      return inputs.identifier;
    },
    update: ({ client, id, inputs, merged, changed }) =>
      nodeOf(client, inputs, id).update(merged, changed("content") ? bytesOf(inputs) : undefined),
  }),
});
