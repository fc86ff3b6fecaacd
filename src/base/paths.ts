import { posix, win32 } from 'node:path';
import type { Platform } from './environment';

/** Path arithmetic for one platform, whichever one we run on. Arguments are absolute and normalised. */
export class Paths {
  private readonly native: typeof posix;
  readonly separator: string;

  constructor(readonly platform: Platform) {
    this.native = platform === 'win32' ? win32 : posix;
    this.separator = this.native.sep;
  }

  /** VS Code writes drive letters small, Claude Code large. */
  resolve(base: string, ...parts: string[]): string {
    const path = this.native.resolve(base, ...parts);
    return this.platform === 'win32' ? path.replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : path;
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

  /** With forward slashes, as patterns and imports are written. */
  relative(from: string, to: string): string {
    if (!this.contains(from, to)) return this.withSlashes(this.native.relative(from, to));
    return this.withSlashes(to.slice(this.child(from, '').length));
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
    return this.same(folder, path) || this.key(path).startsWith(this.key(this.child(folder, '')));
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
