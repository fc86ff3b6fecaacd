import { posix, win32 } from 'node:path';
import type { Platform } from './environment';

const DRIVE = /^[a-z]:/i;

/** Path arithmetic for one platform, whichever one we run on. Arguments are absolute and normalised. */
export class Paths {
  private readonly native: typeof posix;
  readonly separator: string;

  constructor(readonly platform: Platform) {
    this.native = platform === 'win32' ? win32 : posix;
    this.separator = this.native.sep;
  }

  /**
   * A drive letter keeps its case: VS Code writes `c:`, a terminal often `C:`, and an assistant may tell them apart.
   */
  resolve(base: string, ...parts: string[]): string {
    return this.native.resolve(base, ...parts);
  }

  child(folder: string, name: string): string {
    return folder.endsWith(this.separator) ? folder + name : folder + this.separator + name;
  }

  parent(path: string): string {
    return this.native.dirname(path);
  }

  name(path: string): string {
    return this.native.basename(path);
  }

  extension(path: string): string {
    return this.native.extname(path).toLowerCase();
  }

  isAbsolute(path: string): boolean {
    return this.native.isAbsolute(path);
  }

  withSlashes(path: string): string {
    return this.platform === 'win32' ? path.replaceAll('\\', '/') : path;
  }

  withLargeDrive(path: string): string {
    return this.platform === 'win32' ? path.replace(DRIVE, (drive) => drive.toUpperCase()) : path;
  }

  /** `path` with its drive letter spelt as in `model`: `c:\a` and `C:\b` give `c:\b`. */
  withDriveSpeltAs(model: string, path: string): string {
    const drive = this.platform === 'win32' ? DRIVE.exec(model)?.[0] : undefined;
    return drive && this.same(drive, path.slice(0, drive.length)) ? drive + path.slice(drive.length) : path;
  }

  /** `C:\a` as Git Bash writes it: `/c/a`. */
  inPosixForm(path: string): string {
    if (this.platform !== 'win32') return path;
    return this.withSlashes(path).replace(DRIVE, (drive) => `/${drive.charAt(0).toLowerCase()}`);
  }

  fromPosixForm(path: string): string {
    if (this.platform !== 'win32') return path;
    return path.replace(/^\/([a-z])\//i, (_start, letter: string) => `${letter.toUpperCase()}:/`);
  }

  /** Such as `/Users` on Windows. */
  lacksDrive(path: string): boolean {
    return this.platform === 'win32' && /^[\\/](?![\\/])/.test(path);
  }

  /** With forward slashes, as patterns and imports are written. */
  relative(from: string, to: string): string {
    // Node.js would heed letter case on macOS.
    if (this.contains(from, to)) return this.withSlashes(to.slice(this.child(from, '').length));
    return this.withSlashes(this.native.relative(from, to));
  }

  /** Equal for two spellings of one path. */
  key(path: string): string {
    return this.platform === 'linux' ? path : path.toLowerCase();
  }

  same(a: string, b: string): boolean {
    return this.key(a) === this.key(b);
  }

  /** True for the folder itself too. */
  contains(folder: string, path: string): boolean {
    const outer = this.key(folder);
    const inner = this.key(path);
    if (!inner.startsWith(outer)) return false;
    return inner === outer || inner[outer.length] === this.separator || outer.endsWith(this.separator);
  }

  /** From the root down to `folder` itself. */
  lineage(folder: string): string[] {
    const parent = this.parent(folder);
    return parent === folder ? [folder] : [...this.lineage(parent), folder];
  }

  /** The folders below `top`, down to `folder` itself. */
  below(top: string, folder: string): string[] {
    return this.lineage(folder).slice(this.lineage(top).length);
  }

  networkHost(path: string): string | undefined {
    return this.platform === 'win32' ? /^[\\/]{2}([^\\/]*)/.exec(path)?.[1]?.toLowerCase() : undefined;
  }
}

/** Of a relative name with forward slashes. Empty at the top. */
export const folderOfName = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('/')));

/** The last part of a name with forward slashes. */
export const leafOfName = (name: string): string => name.slice(name.lastIndexOf('/') + 1);
