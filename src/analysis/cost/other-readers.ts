// Which other assistants get a file's text.
import type { Inventory } from '../../assistants/assistant';
import { findInInventory, type Instruction, loadingFiles } from '../../assistants/inventory';
import { namesOutsideHeadings } from '../../formats/page-names';
import type { FileLayout } from '../../workspace/assistant-files';
import type { Disk } from '../../workspace/disk';

export interface Reader {
  readonly name: string;
  readonly layout: FileLayout;
  readonly inventory: Inventory;
}

/** Gives the assistants' names. With `newPlace`, only of those that would lose a text that goes there. */
export type OtherReaders = (file: Instruction, newPlace?: string) => Promise<string[]>;

/** Whether the assistant itself loads the file, from the folder that the file speaks for. */
async function loadsFrom(disk: Disk, { inventory }: Reader, { source }: Instruction): Promise<boolean> {
  const own = await findInInventory(inventory, await disk.realPathOf(source.path));
  return !!own && disk.paths.same(own.source.folder, source.folder);
}

/** An assistant gets the files that it loads, and those that they send it to: "See CLAUDE.md". */
async function reaches(disk: Disk, { inventory }: Reader, { source }: Instruction): Promise<boolean> {
  const { paths } = disk;
  const realPath = await disk.realPathOf(source.path);
  for (const own of loadingFiles(inventory)) {
    if (paths.same(await disk.realPathOf(own.source.path), realPath)) return true;
    const way = paths.withSlashes(paths.relative(own.source.folder, source.path));
    if (namesOutsideHeadings(own.document.text, way)) return true;
  }
  return false;
}

export function otherReadersAmong(disk: Disk, loadReaders: () => Promise<Reader[]>): OtherReaders {
  let readers: Promise<Reader[]> | undefined;
  return async (file, newPlace) => {
    const names: string[] = [];
    for (const reader of await (readers ??= loadReaders())) {
      if (newPlace && reader.layout.instructions.includes(newPlace) && (await loadsFrom(disk, reader, file))) continue;
      if (await reaches(disk, reader, file)) names.push(reader.name);
    }
    return names;
  };
}
