import type { Words } from './words';

export interface MapSource {
  readonly path: string;
  readonly label: string;
  readonly tokens: number;
  /** A skill, command or subagent, of which only a line loads. */
  readonly isListed?: boolean;
}

/** The files of one folder that add the same instructions. */
export interface MapGroup {
  /** An index into `additions`. */
  readonly addition: number;
  readonly files: number;
  readonly example: string;
}

export interface MapFolder {
  readonly name: string;
  /** An index into `folders`; -1 for the launch folder. */
  readonly parent: number;
  readonly groups: readonly MapGroup[];
}

/** Plain data, small enough to send to a page at 100,000 files. */
export interface ContextMap {
  /** Its name. */
  readonly assistant: string;
  readonly words: Words;
  /** What makes `onRead` load: reading a file or, for an assistant that loads nothing then, starting in its folder. */
  readonly addedBy: 'read' | 'launch';
  readonly launch: readonly MapSource[];
  readonly onRead: readonly MapSource[];
  /** `sources` are indexes into `onRead`. */
  readonly additions: readonly { readonly sources: readonly number[]; readonly tokens: number }[];
  readonly folders: readonly MapFolder[];
  readonly complete: boolean;
}
