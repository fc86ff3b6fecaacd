import type { Environment } from '../base/environment';
import type { Paths } from '../base/paths';
import { escapeRegExp } from '../base/text';

/** Where one assistant keeps things. Names have forward slashes, and a folder's ends in one. */
export interface FileLayout {
  /** Its instruction files and the folders of such files, in any folder of a project: `CLAUDE.md`, `.claude/rules/`. */
  readonly instructions: readonly string[];
  /** The other files and folders of a project that decide what it loads. */
  readonly settings: readonly string[];
  /** Files and folders that are one person's by their name, wherever they lie. */
  readonly personalNames: readonly string[];
  /** The skills and commands that it brings along. */
  readonly builtInNames?: readonly string[];
  /** Where a project switches plugins on, which bring more skills and commands. */
  readonly pluginSetting?: { readonly file: string; readonly key: string };
  /** Folders that hold copies of the project, which a scan leaves out. */
  readonly copies?: readonly string[];
  /** Its folder in a person's home, and the variable that moves it. */
  readonly home?: { readonly folder: string; readonly variable?: string };
  /** What its environment variables begin with. */
  readonly variablePrefix?: string;
  /** The editor's setting in which its extension is given variables, as a list of names and values. */
  readonly variablesSetting?: string;
  /** It works on the editor's workspace folder. Nobody starts it further down, so its files there mark no package. */
  readonly isTiedToWorkspace?: boolean;
  /** Its own places whose texts are checked for stale names and drifted copies, whichever assistant is checked for. */
  readonly proofread?: readonly string[];
  /** Files that hold its keys: by their name anywhere, or at these places. */
  readonly credentialName?: RegExp;
  credentialFiles?(paths: Paths, environment: Environment): string[];
}

/** Matches a path that ends in one of the files, or that is or lies in one of the folders. */
function placesPattern(places: readonly string[]): RegExp {
  const choices = places.map(
    (place) => escapeRegExp(place.replace(/\/$/, '')) + (place.endsWith('/') ? '(?:/|$)' : '$'),
  );
  return new RegExp(`(?:^|/)(?:${choices.join('|') || '(?!)'})`, 'i');
}

export const isInstructionOf = ({ instructions }: FileLayout, path: string): boolean =>
  placesPattern(instructions).test(path);

/** What the known assistants together say about a file. Paths have forward slashes. */
export class AssistantFiles {
  readonly instructionPlaces: readonly string[];
  private readonly instruction: RegExp;
  private readonly own: RegExp;
  private readonly copy: RegExp;
  private readonly firstNames: ReadonlySet<string>;

  constructor(readonly layouts: readonly FileLayout[]) {
    this.instructionPlaces = [...new Set(layouts.flatMap(({ instructions }) => instructions))];
    const ownPlaces = [...this.instructionPlaces, ...layouts.flatMap(({ settings }) => settings)];
    this.instruction = placesPattern(this.instructionPlaces);
    this.own = placesPattern(ownPlaces);
    this.copy = placesPattern(layouts.flatMap(({ copies = [] }) => copies));
    const inAnyFolder = layouts.flatMap((it) => (it.isTiedToWorkspace ? [] : [...it.instructions, ...it.settings]));
    this.firstNames = new Set(inAnyFolder.map((place) => place.replace(/\/.*/, '').toLowerCase()));
  }

  /** Whether it is written for an assistant, or lies among such files, whether or not it loads. */
  isInstruction(path: string): boolean {
    return this.instruction.test(path);
  }

  /** Whether it is an assistant's instruction or setting, as opposed to a file that instructions are about. */
  isOwn(path: string): boolean {
    return this.own.test(path);
  }

  isCopyOfProject(folder: string): boolean {
    return this.copy.test(folder);
  }

  /** Whether a folder with an entry of this name may hold instructions. */
  leadsToInstructions(name: string): boolean {
    return this.firstNames.has(name.toLowerCase());
  }

  isBuiltIn(name: string): boolean {
    return this.layouts.some(({ builtInNames }) => builtInNames?.includes(name));
  }

  hasPersonalName(name: string): boolean {
    return this.layouts.some(({ personalNames }) => personalNames.includes(name));
  }
}
