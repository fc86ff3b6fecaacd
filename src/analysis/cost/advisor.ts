import type { Inventory } from '../../assistants/assistant';
import type { Instruction } from '../../assistants/inventory';
import type { CostStep } from '../../model/cost';
import type { ProjectSearch } from '../matching-files';
import type { OtherReaders } from './other-readers';
import type { WeighedSection } from './weighed-sections';

/** For how many of the project's files a text loads. */
export interface Reads {
  readonly files: number;
  readonly share: number;
}

export interface AdviceInput {
  readonly inventory: Inventory;
  readonly search: ProjectSearch;
  readonly otherReaders: OtherReaders;
}

/** The most fitting step comes first in each list. */
export interface Advice {
  readonly forFile: readonly CostStep[];
  readonly forSections: ReadonlyMap<WeighedSection, readonly CostStep[]>;
}

/** Proposes a better home for an assistant's texts, where they give evidence of one. */
export interface CostAdvisor {
  /** Without `reads`, the file loads at launch. */
  advise(file: Instruction, sections: readonly WeighedSection[], reads?: Reads): Promise<Advice>;
}
