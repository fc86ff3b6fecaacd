// Evidence that a text is one person's set-up.
import type { Passage } from '../../../formats/passages';
import type { Subject } from '../weighed-sections';
import { isFirmOrder } from './orders';

const HOME_FOLDER = /(?<![\w/.])(?:\/Users\/|\/home\/|[A-Z]:\\Users\\)([\w.-]+)(?=[/\\])/g;
/** Placeholders, and the accounts of servers and containers. */
const NOBODY =
  /^(?:your?.*|my.*|user.*|me|name|example|foo|\.+|shared|runner|node|ubuntu|app|vscode|deploy|linuxbrew)$/i;

const homeIn = ({ text }: Passage): string | undefined =>
  [...text.matchAll(HOME_FOLDER)].find(([, account = '']) => !NOBODY.test(account))?.[0];

/** A shared command that happens to have such a path in it is no evidence, so every line of code has to have one. */
const isPersonal = (passage: Passage): boolean =>
  passage.text.split('\n').every((text) => text.startsWith('#') || homeIn({ ...passage, text }));

export function findPersonalSetUp({ passages }: Subject): string | undefined {
  const home = passages.map(homeIn).find(Boolean);
  const others = passages.filter((it) => !isPersonal(it));
  if (!home || others.length >= passages.length / 2 || others.some(isFirmOrder)) return undefined;
  return `Most of its passages name one person's folder, ${home}.`;
}
