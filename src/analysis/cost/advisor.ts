import type { Instruction } from '../../assistants/inventory';
import type { CostStep } from '../../model/cost';
import type { CostedSection } from './sections';

/** For how many of the project's files a text loads. */
export interface Reads {
  readonly files: number;
  readonly share: number;
}

/** What would make an assistant's texts cheaper, the most fitting step first. */
export interface CostAdvisor {
  fileSteps(file: Instruction): Promise<CostStep[]>;
  /** Without `reads`, the section loads at launch. */
  sectionSteps(file: Instruction, section: CostedSection, reads?: Reads): Promise<CostStep[]>;
}
