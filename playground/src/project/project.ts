/** Files that are loaded together. */
export interface Project {
  /** Its place in the menu, and its key in the browser's storage. */
  id: string;
  entry: string;
  files: ReadonlyMap<string, string>;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const isSheet = (path: string): boolean => /\.(csv|tsv|tab|txt)$/i.test(path);

/** The paths that a text seems to include or use as a map. */
export function pathsIn(text: string): string[] {
  const quoted = text.matchAll(/["']([^"'\n]{1,200}\.(?:toml|jsonc?|csv|tsv|tab|txt|map))["']/gi);
  return Array.from(quoted, (match) => match[1]!);
}

/**
 * `entry` with all that it refers to. A browser gives a file's name without its folder, so each is
 * found by name, and kept under the path that its includer knows it by.
 */
export function gather(entry: string, byName: ReadonlyMap<string, string>): Map<string, string> {
  const files = new Map([[entry, byName.get(baseName(entry)) ?? ""]]);
  const seen = new Set([baseName(entry)]);
  for (const [includer, text] of files) {
    for (const path of pathsIn(text)) {
      const [name, folder] = [baseName(path), includer.slice(0, includer.lastIndexOf("/") + 1)];
      const found = byName.get(name);
      if (found === undefined || seen.has(name)) continue;
      seen.add(name);
      files.set(folder + path.replace(/^\.\//, ""), found);
    }
  }
  return files;
}
