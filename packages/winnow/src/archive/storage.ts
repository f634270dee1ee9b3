export interface StoredName {
  name: string;
  isFolder: boolean;
  size: number;
  modifiedMs: number;
}

/** Where an archive lives. Paths are relative and use "/". */
export interface Storage {
  read(path: string): Promise<string>;
  /** Creates folders as needed. Never given more than 4 MiB. */
  write(path: string, text: string): Promise<void>;
  /** What a folder holds, or nothing if it does not exist. The root is "". */
  list(folder: string): Promise<StoredName[]>;
  /** Removes a file or an empty folder. */
  remove(path: string): Promise<void>;
}

export function memoryStorage(now: () => number = Date.now): Storage {
  const files = new Map<string, { text: string; modifiedMs: number }>();
  return {
    async read(path) {
      const file = files.get(path);
      if (!file) throw new Error(`${path} is not stored`);
      return file.text;
    },
    async write(path, text) {
      files.set(path, { text, modifiedMs: now() });
    },
    async list(folder) {
      const prefix = folder && `${folder}/`;
      const names = new Map<string, StoredName>();
      for (const [path, { text, modifiedMs }] of files) {
        if (!path.startsWith(prefix)) continue;
        const [name = "", ...below] = path.slice(prefix.length).split("/");
        names.set(name, { name, isFolder: below.length > 0, size: text.length, modifiedMs });
      }
      return [...names.values()];
    },
    async remove(path) {
      files.delete(path);
    },
  };
}
