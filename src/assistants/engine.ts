import { getOrMake } from '../base/collections';
import type { Environment } from '../base/environment';
import type { Viewpoint } from '../model/stack';
import { Disk } from '../workspace/disk';
import type { FileSystem } from '../workspace/file-system';
import { siteAt } from '../workspace/site';
import type { Stack } from './claude-code/entries';
import { type ClaudeLaunch, resolveLaunch } from './claude-code/launch';
import { loadConfiguration } from './claude-code/settings/configuration';
import { resolveStack } from './claude-code/stack';

export interface Question {
  readonly launchFolder: string;
  readonly addedFolders?: readonly string[];
  readonly file?: string;
  readonly viewpoint?: Viewpoint;
}

/** Answers for one machine. Documents are cached one by one; a launch is worked out again, whole, after any change. */
export class Engine {
  readonly disk: Disk;
  private launches = new Map<string, Promise<ClaudeLaunch>>();
  private epoch = 0;

  constructor(
    fileSystem: FileSystem,
    readonly environment: Environment,
  ) {
    this.disk = new Disk(fileSystem, environment);
  }

  launch(launchFolder: string, addedFolders: readonly string[] = []): Promise<ClaudeLaunch> {
    const { disk, environment } = this;
    if (this.epoch !== disk.epoch) [this.epoch, this.launches] = [disk.epoch, new Map<string, Promise<ClaudeLaunch>>()];
    const folder = disk.paths.resolve(launchFolder);
    const added = addedFolders.map((it) => disk.paths.resolve(folder, it));
    return getOrMake(this.launches, [folder, ...added].join('\0'), async () =>
      resolveLaunch(await loadConfiguration(await siteAt(disk, environment, folder)), added),
    );
  }

  async stack({ launchFolder, addedFolders, file, viewpoint = { kind: 'main' } }: Question): Promise<Stack> {
    this.disk.sweep();
    return resolveStack(
      await this.launch(launchFolder, addedFolders),
      file && this.disk.paths.resolve(file),
      viewpoint,
    );
  }
}
