import { realpathSync, statSync } from 'node:fs';
import { getOrMake } from '../../base/collections';
import { paths } from '../paths';
import type { View } from './protocol';

/** The key of the launch folder that is chosen in a window without a workspace. */
const NO_ROOT = '';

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

  /** The innermost one. */
  workspaceFolderOf(file: string): string | undefined {
    return this.workspaceFolders
      .filter((folder) => paths.contains(folder, file))
      .sort((a, b) => b.length - a.length)[0];
  }

  /** A file in no workspace folder is shown against the one last in use, and said to be outside it. */
  rootOf(file: string | undefined): string | undefined {
    const own = file && this.workspaceFolderOf(file);
    return own ?? this.workspaceFolders.find((folder) => folder === this.view.lastFolder) ?? this.workspaceFolders[0];
  }

  /** A choice stays stored while its folder is gone, since a switch of branch may bring it back. */
  choiceFor(file: string | undefined): { readonly folder: string; readonly isGone: boolean } | undefined {
    const folder = this.view.chosenFolders?.[this.keyOf(file)];
    if (!folder) return undefined;
    // On Windows the spelling counts, and Claude Code's own extension is launched with the editor's.
    const spelt = paths.withDriveSpeltAs(this.workspaceFolderOf(folder) ?? folder, folder);
    return { folder: spelt, isGone: !isFolder(folder) };
  }

  /** The view in which the root of `file` launches in `folder`. Without a folder it is automatic. */
  viewWithChoice(file: string | undefined, folder: string | undefined): View {
    return { ...this.view, chosenFolders: { ...this.view.chosenFolders, [this.keyOf(file)]: folder } };
  }

  automaticFor(file: string | undefined): string | undefined {
    return this.rootOf(file) ?? (file && paths.parent(file));
  }

  for(file: string): string;
  for(file: string | undefined): string | undefined;
  for(file: string | undefined): string | undefined {
    const choice = this.choiceFor(file);
    return choice && !choice.isGone ? choice.folder : this.automaticFor(file);
  }

  /** The launches that are checked. */
  all(): readonly string[] {
    const roots = this.workspaceFolders.length ? this.workspaceFolders : [undefined];
    return [...new Set(roots.flatMap((root) => this.for(root) ?? []))];
  }

  /** The service names files by real paths. An editor that opened the workspace through a link knows them under that. */
  editorPath(path: string): string {
    for (const folder of [...this.workspaceFolders, ...this.all()]) {
      const real = getOrMake(this.realPaths, folder, () => (isFolder(folder) ? realpathSync(folder) : folder));
      if (paths.contains(real, path)) return paths.resolve(folder, paths.relative(real, path));
    }
    return path;
  }

  private keyOf(file: string | undefined): string {
    const root = this.rootOf(file);
    return root ? paths.key(root) : NO_ROOT;
  }
}
