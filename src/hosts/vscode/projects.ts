import * as vscode from 'vscode';
import type { Readable } from '../../analysis/findings/finding';
import type { Search } from '../../analysis/matching-files';
import { folderSpokenFor } from '../../assistants/claude-code/folder-files';
import { instructionAt, type Inventory, takeInventory } from '../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { instructionFolderOf } from '../../assistants/claude-code/read-candidates';
import { getOrMake } from '../../base/collections';
import { Pacer } from '../../base/pacer';
import { instructionFoldersOf, type Project } from '../../workspace/scan';
import { underRealFolder } from '../../workspace/site';
import type { Buffers } from './buffers';
import { ProjectScan } from './project-scan';
import type { Session } from './session';

/** An open document that is an instruction file, as the engine reads it now. */
export interface OpenInstruction extends Readable {
  readonly launch: ClaudeLaunch;
  readonly inventory: Inventory;
}

/** What is known about each launch folder as a whole: its files, once scanned, and its instructions. */
export class Projects implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** A scan has ended, or an editor has shown us a folder with more instructions. */
  readonly onDidChange = this.changed.event;
  private readonly scans = new Map<string, ProjectScan>();
  /** Folders with memory files that editors have led to, which a scan may have passed over or not reached yet. */
  private readonly visited = new Set<string>();
  private readonly inventories = new WeakMap<
    ClaudeLaunch,
    { project?: Project; visited: number; inventory: Promise<Inventory> }
  >();

  constructor(
    private readonly session: Session,
    private readonly buffers: Buffers,
  ) {}

  scanOf({ givenFolder }: ClaudeLaunch): ProjectScan {
    return getOrMake(
      this.scans,
      givenFolder,
      () => new ProjectScan(this.session, givenFolder, () => this.changed.fire()),
    );
  }

  async search(launch: ClaudeLaunch, askedFor: boolean, signal?: AbortSignal): Promise<Search | undefined> {
    const project = await this.scanOf(launch).get(askedFor);
    return project && { paths: launch.disk.paths, project, pacer: new Pacer(signal) };
  }

  /** Never starts a scan. */
  inventory(launch: ClaudeLaunch): Promise<Inventory> {
    const { project } = this.scanOf(launch);
    const known = this.inventories.get(launch);
    if (known && known.project === project && known.visited === this.visited.size) return known.inventory;
    const inventory = takeInventory(
      launch,
      [...(project ? instructionFoldersOf(project) : []), ...this.visited],
      new Pacer(),
    );
    this.inventories.set(launch, { project, visited: this.visited.size, inventory });
    return inventory.finally(() => this.session.watchWhatIsKnown());
  }

  /** Makes sure that the inventory covers the folder of `file`. */
  async visit(launch: ClaudeLaunch, file: string): Promise<void> {
    const folder = folderSpokenFor(launch.disk.paths, underRealFolder(launch, file));
    const instructionFolder = launch.disk.paths.contains(launch.folder, folder)
      ? await instructionFolderOf(launch, folder)
      : launch.folder;
    if (instructionFolder === launch.folder || this.visited.has(instructionFolder)) return;
    this.visited.add(instructionFolder);
    this.changed.fire();
  }

  async instructionIn({ uri }: vscode.TextDocument): Promise<OpenInstruction | undefined> {
    if (uri.scheme !== 'file') return undefined;
    await this.buffers.sync();
    const path = this.session.paths.resolve(uri.fsPath);
    const launch = await this.session.launch(path);
    await this.visit(launch, path);
    const inventory = await this.inventory(launch);
    const instruction = await instructionAt(inventory, path);
    return instruction?.document && { ...instruction, document: instruction.document, launch, inventory };
  }

  cancelScans(): void {
    for (const scan of this.scans.values()) scan.cancel();
  }

  dispose(): void {
    vscode.Disposable.from(this.changed, ...this.scans.values()).dispose();
  }
}
