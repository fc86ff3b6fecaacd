import type { Check } from '../finding';
import { privateContent } from './private-content';
import { staleReference } from './stale-reference';

export const REPOSITORY_CHECKS: readonly Check[] = [privateContent, staleReference];
