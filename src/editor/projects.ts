import * as vscode from 'vscode';
import type { Readable } from '../engine/checks/finding';
import { remember } from '../engine/model/collections';
import { Pacer } from '../engine/model/pacer';
import { instructionAt, type Inventory, takeInventory } from '../engine/project/inventory';
import type { Search } from '../engine/project/matching-files';
import { holdersOf, type Project } from '../engine/project/scan';
import { folderSpokenFor } from '../engine/resolve/folder-files';
import type { Launch } from '../engine/resolve/launch';
import { holderOf } from '../engine/resolve/read-plan';
import { underRealFolder } from '../engine/resolve/stack';
import type { Buffers } from './buffers';
import { ProjectScan } from './project-scan';
import type { Session } from './session';

/** An open document that is an instruction file, as the engine reads it now. */
export interface OpenInstruction extends Readable {
  readonly launch: Launch;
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
  private readonly inventories = new WeakMap<Launch, { project?: Project; visited: number; inventory: Promise<Inventory> }>();

  constructor(private readonly session: Session, private readonly buffers: Buffers) {}

  scanOf({ givenFolder }: Launch): ProjectScan {
    return remember(this.scans, givenFolder, () => new ProjectScan(this.session, givenFolder, () => this.changed.fire()));
  }

  async search(launch: Launch, askedFor: boolean, signal?: AbortSignal): Promise<Search | undefined> {
    const project = await this.scanOf(launch).get(askedFor);
    return project && { paths: launch.disk.paths, project, pacer: new Pacer(signal) };
  }

  /** Never starts a scan. */
  inventory(launch: Launch): Promise<Inventory> {
    const { project } = this.scanOf(launch);
    const known = this.inventories.get(launch);
    if (known && known.project === project && known.visited === this.visited.size) return known.inventory;
    const inventory = takeInventory(launch, [...(project ? holdersOf(project) : []), ...this.visited], new Pacer());
    this.inventories.set(launch, { project, visited: this.visited.size, inventory });
    return inventory.finally(() => this.session.watchWhatIsKnown());
  }

  /** Makes sure that the inventory covers the folder of `file`. */
  async visit(launch: Launch, file: string): Promise<void> {
    const folder = folderSpokenFor(launch.disk.paths, underRealFolder(launch, file));
    const holder = launch.disk.paths.contains(launch.folder, folder) ? await holderOf(launch, folder) : launch.folder;
    if (holder === launch.folder || this.visited.has(holder)) return;
    this.visited.add(holder);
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
