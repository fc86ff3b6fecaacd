import { isUtf8 as areUtf8 } from 'node:buffer';

export type EntryKind = 'file' | 'folder' | 'link' | 'special';

export type FileFault =
  'missing' | 'dangling-link' | 'link-loop' | 'folder' | 'special' | 'unreadable' | 'too-large' | 'network';

export interface FolderEntry {
  readonly name: string;
  readonly kind: EntryKind;
}

export interface FileText {
  /** Decoded as UTF-8, with its BOM. */
  readonly source: string;
  /** The bytes on disk; absent while the text comes from an editor's unsaved buffer. */
  readonly bytes?: Uint8Array;
}

export const isUtf8 = ({ bytes }: FileText): boolean => !bytes || areUtf8(bytes);

export interface Probe {
  readonly kind: EntryKind | 'missing' | 'unreadable';
  readonly size: number;
  readonly modified: number;
  /** When anything about the entry last changed, its name and permissions too. */
  readonly changed?: number;
  readonly inode?: number;
  readonly linkTarget?: string;
  /** The permission bits. */
  readonly mode?: number;
}

export const MISSING: Probe = { kind: 'missing', size: 0, modified: 0 };

const SIGNS_OF_CHANGE = ['kind', 'size', 'modified', 'changed', 'inode', 'linkTarget'] as const;

type Signs = Partial<Record<(typeof SIGNS_OF_CHANGE)[number], unknown>>;

export const isUnchanged = (before: Signs, now: Signs): boolean =>
  SIGNS_OF_CHANGE.every((sign) => before[sign] === now[sign]);

/** The engine's only way to a disk. No method throws; the engine follows links itself. */
export interface FileSystem {
  probe(path: string): Promise<Probe>;
  list(folder: string): Promise<readonly FolderEntry[] | undefined>;
  read(file: string): Promise<Uint8Array | undefined>;
  /** Fills `into` from `position`, and gives the count of bytes. Only a disk that has transcripts needs it. */
  readAt?(file: string, position: number, into: Uint8Array): Promise<number | undefined>;
}
