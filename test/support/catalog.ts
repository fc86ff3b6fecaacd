import { allKinds } from '../../src/analysis/findings/catalog';
import { ASSISTANTS } from '../../src/features/assistants';

export const FEATURES = await Promise.all(ASSISTANTS.known.map((known) => known.loadFeature()));

export const KINDS = allKinds(FEATURES);
