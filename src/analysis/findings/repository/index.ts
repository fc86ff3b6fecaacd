import type { Check } from '../finding';
import { privateContent } from './private-content';

export const REPOSITORY_CHECKS: readonly Check[] = [privateContent];
