// Evidence that a text is one person's set-up.
import { findMachinePaths } from '../../../formats/machine-paths';
import type { Passage } from '../../../formats/passages';
import { namesPage } from './listings';
import { isFirmOrder } from './orders';
import type { Subject } from './subject';

const homeIn = ({ text }: Passage): string | undefined => findMachinePaths(text).find((it) => !it.isOfServer)?.home;

/** A shared command that happens to have such a path in it is no evidence, so every line of code has to have one. */
const isPersonal = (passage: Passage): boolean =>
  !namesPage(passage) && passage.text.split('\n').every((text) => text.startsWith('#') || homeIn({ ...passage, text }));

export function findPersonalSetUp({ passages }: Subject): string | undefined {
  const home = passages.map(homeIn).find(Boolean);
  const others = passages.filter((it) => !isPersonal(it));
  if (!home || others.length >= passages.length / 2 || others.some(isFirmOrder)) return undefined;
  return `Most of its passages name one person's folder, ${home}.`;
}
