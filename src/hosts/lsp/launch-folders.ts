import { realpathSync, statSync } from 'node:fs';
import { getOrMake } from '../../base/collections';
import { platformOf } from '../../base/platform';
import { Paths } from '../../base/paths';
import type { View } from './protocol';

export const paths = new Paths(platformOf(process.platform));

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Which folder an assistant is taken to start in. The extension and the server decide it alike. */
export class LaunchFolders {
  private readonly realPaths = new Map<string, string>();

  constructor(
    readonly workspaceFolders: readonly string[],
    readonly view: View,
  ) {}

  /** A choice stays stored while its folder is gone, since a switch of branch may bring it back. */
  get chosen(): string | undefined {
    const { chosenFolder } = this.view;
    if (!chosenFolder || !isFolder(chosenFolder)) return undefined;
    // On Windows the spelling counts, and Claude Code's own extension is launched with the editor's.
    return paths.withDriveSpeltAs(this.workspaceFolderOf(chosenFolder) ?? chosenFolder, chosenFolder);
  }

  /** The innermost one. */
  workspaceFolderOf(file: string): string | undefined {
    return this.workspaceFolders
      .filter((folder) => paths.contains(folder, file))
      .sort((a, b) => b.length - a.length)[0];
  }

  /** A file in no workspace folder is shown against the launch folder last in use, and said to be outside it. */
  for(file: string): string;
  for(file: string | undefined): string | undefined;
  for(file: string | undefined): string | undefined {
    const own = file && this.workspaceFolderOf(file);
    const fallback =
      this.workspaceFolders.find((folder) => folder === this.view.lastFolder) ?? this.workspaceFolders[0];
    return this.chosen ?? own ?? fallback ?? (file && paths.parent(file));
  }

  /** The launches that are checked. */
  all(): readonly string[] {
    const { chosen } = this;
    return chosen ? [chosen] : this.workspaceFolders;
  }

  /** The service names files by real paths. An editor that opened the workspace through a link knows them under that. */
  editorPath(path: string): string {
    for (const folder of [...this.workspaceFolders, ...this.all()]) {
      const real = getOrMake(this.realPaths, folder, () => (isFolder(folder) ? realpathSync(folder) : folder));
      if (paths.contains(real, path)) return paths.resolve(folder, paths.relative(real, path));
    }
    return path;
  }
}
