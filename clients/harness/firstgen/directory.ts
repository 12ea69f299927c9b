export interface DirectoryNode {
  uuid?: string | null;
  restName?: string | null;
  directoryPath?: { path?: string } | null;
  children?: (DirectoryNode | null)[] | null;
}

export interface SetupFile {
  uuid: string;
  restName: string;
  path: string;
}

const INDEX = "/Index.yaml";
/** In these folders an `Index.yaml` is the file of an object named Index. */
const IN_FLAT_FOLDER =
  /^Setup\/(Cloud Providers|Applications\/[^/]+\/Environments\/[^/]+\/Infrastructure Definitions)\//;

const isIndex = (path: string): boolean => path.endsWith(INDEX) && !IN_FLAT_FOLDER.test(path);

/** What a path calls its object: the file's name, or for an `Index.yaml` its folder's. */
export function nameIn(path: string): string {
  const stem = isIndex(path) ? path.slice(0, -INDEX.length) : path.replace(/\.yaml$/, "");
  return stem.slice(stem.lastIndexOf("/") + 1);
}

/** One look at the tree of config-as-code files. */
export class Directory {
  readonly files: SetupFile[] = [];
  private readonly paths: string[] = [];

  constructor(root: DirectoryNode) {
    const visit = ({ uuid, restName, directoryPath, children }: DirectoryNode): void => {
      const path = directoryPath?.path;
      if (path) this.paths.push(path);
      if (path && uuid && restName) this.files.push({ uuid, restName, path });
      for (const child of children ?? []) if (child) visit(child);
    };
    visit(root);
  }

  /**
   * Harness leaves out a folder that it failed to list, so only one that is there can show that a file is not.
   * https://github.com/vigneswara-propelo/harness-core/blob/1dcec145c5/400-rest/src/main/java/software/wings/service/impl/yaml/YamlDirectoryServiceImpl.java#L644
   */
  lists(folder: string): boolean {
    return this.paths.some((path) => `${path}/`.startsWith(`${folder}/`));
  }

  at(path: string): SetupFile | undefined {
    return this.files.find((file) => file.path === path);
  }

  /** The folder of an application, a service or an environment. Other files in it can have the same uuid. */
  folderOf(uuid: string): string | undefined {
    const paths = this.files.filter((file) => file.uuid === uuid && isIndex(file.path)).map(({ path }) => path);
    return paths.toSorted((a, b) => a.length - b.length)[0]?.slice(0, -INDEX.length);
  }
}
