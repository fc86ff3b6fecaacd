import type { Launch } from '../assistants/assistant';
import { Reads } from '../base/cache';
import { Pacer } from '../base/pacer';
import { Refusal } from '../base/refusal';
import type { Disk } from '../workspace/disk';
import type { Project } from '../workspace/scan';
import { siteAt } from '../workspace/site';

interface Scan {
  readonly launch: Launch;
  /** The ignore files and git's settings. Of most folders it learns only by events. */
  readonly reads: Reads<Disk>;
  readonly controller: AbortController;
  readonly done: Promise<Project | undefined>;
  project?: Project;
}

/** Hears of a scan's start, and is then told its count of files until it is done. */
export type ScanListener = (done: Promise<unknown>) => (files: number) => void;

/** Each launch folder's list of files, made when it is first needed and shared by all questions. */
export class Scans {
  listener: ScanListener | undefined;
  private readonly scans = new Map<string, Scan>();

  /** Never starts a scan, and never waits for one. */
  finished(launch: Launch): Project | undefined {
    return this.scans.get(launch.givenFolder)?.project;
  }

  /** For work that nobody asked for: a scan that the user cancelled stays so, and gives undefined. */
  unlessCancelled(launch: Launch): Promise<Project | undefined> {
    return (this.scans.get(launch.givenFolder) ?? this.start(launch)).done;
  }

  async get(launch: Launch): Promise<Project> {
    if (this.scans.get(launch.givenFolder)?.controller.signal.aborted) this.start(launch);
    const project = await this.unlessCancelled(launch);
    if (!project) throw new Refusal('The scan was cancelled.');
    return project;
  }

  cancel(): void {
    for (const { project, controller } of this.scans.values()) if (!project) controller.abort();
  }

  /** Drops the scans that `isStale` picks, so that the next question scans again. Returns whether there were any. */
  drop(isStale: (launch: Launch, project: Project | undefined) => boolean): boolean {
    const stale = [...this.scans].filter(
      ([, { launch, project, controller }]) => !controller.signal.aborted && isStale(launch, project),
    );
    for (const [key] of stale) this.scans.delete(key);
    return stale.length > 0;
  }

  /** Drops the scans that read something which has changed since. */
  async dropOutdated(): Promise<void> {
    const outdated = new Set<Launch>();
    for (const { launch, reads } of this.scans.values()) if (!(await reads.holdsOn(launch.disk))) outdated.add(launch);
    this.drop((launch) => outdated.has(launch));
  }

  private start(launch: Launch): Scan {
    const { disk, environment, givenFolder, git } = launch;
    const reads = new Reads(disk);
    const controller = new AbortController();
    const run = async (): Promise<Project | undefined> => {
      const { scanProject } = await import('../workspace/scan');
      const site = await siteAt(disk.noting(reads), environment, givenFolder, git?.port);
      try {
        scan.project = await scanProject(site, new Pacer(controller.signal), this.listener?.(scan.done));
      } catch (error) {
        if (!controller.signal.aborted) throw error;
      }
      return scan.project;
    };
    const scan: Scan = { launch, reads, controller, done: run() };
    this.scans.set(launch.givenFolder, scan);
    return scan;
  }
}
