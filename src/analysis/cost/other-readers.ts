// Which other assistants get a file's text.
import type { Inventory } from '../../assistants/assistant';
import { type Instruction, loadingFiles } from '../../assistants/inventory';
import type { Disk } from '../../workspace/disk';

export interface Reader {
  readonly name: string;
  readonly inventory: Inventory;
}

/** Gives the assistants' names. */
export type OtherReaders = (file: Instruction) => Promise<string[]>;

/** An assistant gets the files that it loads, and those that they send it to: "See CLAUDE.md". */
async function reaches(disk: Disk, { inventory }: Reader, { source }: Instruction): Promise<boolean> {
  const { paths } = disk;
  const realPath = await disk.realPathOf(source.path);
  for (const own of loadingFiles(inventory)) {
    if (paths.same(await disk.realPathOf(own.source.path), realPath)) return true;
    const way = paths.withSlashes(paths.relative(own.source.folder, source.path));
    if (own.document.text.includes(way)) return true;
  }
  return false;
}

export function otherReadersAmong(disk: Disk, loadReaders: () => Promise<Reader[]>): OtherReaders {
  let readers: Promise<Reader[]> | undefined;
  return async (file) => {
    const names: string[] = [];
    for (const reader of await (readers ??= loadReaders())) {
      if (await reaches(disk, reader, file)) names.push(reader.name);
    }
    return names;
  };
}
