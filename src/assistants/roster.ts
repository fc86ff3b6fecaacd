import { filterAsync, valueAt } from '../base/collections';
import type { Editor, Variables } from '../base/environment';
import type { Paths } from '../base/paths';
import { Refusal } from '../base/refusal';
import { AssistantFiles, type FileLayout } from '../workspace/assistant-files';
import type { Site } from '../workspace/site';
import type { Assistant } from './assistant';

/** What is known of an assistant without loading its code. */
export interface KnownAssistant {
  readonly id: string;
  readonly name: string;
  readonly layout: FileLayout;
  /** Whether this person or project uses it. */
  isInUse(site: Site): Promise<boolean>;
  /** It reads the default assistant's files, so that it would get something says nothing about its use. */
  readonly countsOnlyInUse?: boolean;
  load(): Promise<Assistant>;
}

/** An extension passes on the variable that moves its assistant's folder only as an absolute path: it expands no `~`. */
function variablesPassedOn(paths: Paths, layout: FileLayout, settings: Editor['settings']): [string, string][] {
  const { variablesSetting, home } = layout;
  const items = variablesSetting ? [settings[variablesSetting]].flat() : [];
  return items
    .map((item) => [valueAt(item, 'name'), valueAt(item, 'value')])
    .filter((pair): pair is [string, string] => pair.every((part) => typeof part === 'string'))
    .filter(([name, value]) => name !== home?.variable || paths.isAbsolute(value));
}

/** The assistants that can be asked about. The first is the default. */
export class Roster<Known extends KnownAssistant = KnownAssistant> {
  readonly ids: readonly string[];
  readonly defaultId: string;
  readonly files: AssistantFiles;

  constructor(readonly known: readonly [Known, ...Known[]]) {
    this.ids = known.map(({ id }) => id);
    this.defaultId = known[0].id;
    this.files = new AssistantFiles(known.map(({ layout }) => layout));
  }

  find(id = this.defaultId): Known {
    const known = this.known.find((it) => it.id === id);
    if (!known) throw new Refusal(`There is no assistant "${id}". There are: ${this.ids.join(', ')}.`);
    return known;
  }

  load(id?: string): Promise<Assistant> {
    return this.find(id).load();
  }

  /** The variables that the assistants' own extensions would pass on, given the editor's settings. */
  variablesFrom(paths: Paths, settings: Editor['settings'] = {}): Variables {
    return Object.fromEntries(this.known.flatMap(({ layout }) => variablesPassedOn(paths, layout, settings)));
  }

  /** Those that someone may use here: a teammate may use any whose files the repository has. */
  findPossible(site: Site): Promise<Known[]> {
    return filterAsync(this.known, (known) => !known.countsOnlyInUse || known.isInUse(site));
  }

  async loadInUse(site: Site): Promise<Assistant[]> {
    const inUse = await filterAsync(this.known, (known) => known.isInUse(site));
    return Promise.all(inUse.map((known) => known.load()));
  }
}
