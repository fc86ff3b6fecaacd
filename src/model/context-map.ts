export interface MapSource {
  readonly path: string;
  readonly label: string;
  readonly tokens: number;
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
  readonly launch: readonly MapSource[];
  readonly onRead: readonly MapSource[];
  /** `sources` are indexes into `onRead`. */
  readonly additions: readonly { readonly sources: readonly number[]; readonly tokens: number }[];
  readonly folders: readonly MapFolder[];
  readonly complete: boolean;
}
