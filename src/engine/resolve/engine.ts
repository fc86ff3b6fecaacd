import { loadConfiguration } from '../load/configuration';
import { Disk } from '../load/disk';
import { remember } from '../model/collections';
import type { Environment } from '../model/environment';
import type { FileSystem } from '../model/file-system';
import type { Stack, Viewpoint } from '../model/stack';
import { type Launch, resolveLaunch } from './launch';
import { resolveStack } from './stack';

export interface Question {
  readonly launchFolder: string;
  readonly addedFolders?: readonly string[];
  readonly file?: string;
  readonly viewpoint?: Viewpoint;
}

/** Answers for one machine. Documents are cached one by one; a launch is worked out again, whole, after any change. */
export class Engine {
  readonly disk: Disk;
  private launches = new Map<string, Promise<Launch>>();
  private epoch = 0;

  constructor(fileSystem: FileSystem, readonly environment: Environment) {
    this.disk = new Disk(fileSystem, environment);
  }

  launch(launchFolder: string, addedFolders: readonly string[] = []): Promise<Launch> {
    const { disk, environment } = this;
    if (this.epoch !== disk.epoch) [this.epoch, this.launches] = [disk.epoch, new Map<string, Promise<Launch>>()];
    const folder = disk.paths.resolve(launchFolder);
    const added = addedFolders.map((it) => disk.paths.resolve(folder, it));
    return remember(this.launches, [folder, ...added].join('\0'), async () => resolveLaunch(await loadConfiguration(disk, environment, folder), added));
  }

  async stack({ launchFolder, addedFolders, file, viewpoint = { kind: 'main' } }: Question): Promise<Stack> {
    this.disk.sweep();
    return resolveStack(await this.launch(launchFolder, addedFolders), file && this.disk.paths.resolve(file), viewpoint);
  }
}
