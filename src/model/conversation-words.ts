import { count } from '../base/display';
import type { SentListing } from './conversation';

/** Such as `14 skills`. */
export function listingName({ kind, names }: SentListing): string {
  if (kind === 'output-style') return `output style ${names.join()}`;
  const noun = kind === 'skills' ? 'skill' : 'subagent';
  return names.length ? count(names.length, noun) : kind;
}
