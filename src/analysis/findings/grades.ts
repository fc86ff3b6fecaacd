import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { isRecord, valueAt } from '../../base/collections';
import { JsonPlaces, parseJson } from '../../formats/json';
import { type Finding, SEVERITIES, type Severity } from '../../model/finding';
import { TEXT } from '../../workspace/text-reader';
import { CODES } from './catalog';
import { where } from './finding';

const GRADES_FILE = '.memory-stack.json';

export interface Grades {
  readonly byCode: ReadonlyMap<string, Severity | 'off'>;
  /** Mistakes in the file itself. */
  readonly problems: readonly Finding[];
}

/** From the nearest `.memory-stack.json`, up to the root of the checkout. */
export async function loadGrades({ disk, folder, git }: ClaudeLaunch): Promise<Grades> {
  const byCode = new Map<string, Severity | 'off'>();
  const problems: Finding[] = [];
  for (const owner of disk.paths
    .lineage(folder)
    .reverse()
    .filter((it) => disk.paths.contains(git?.checkout ?? folder, it))) {
    const path = disk.paths.child(owner, GRADES_FILE);
    const file = (await disk.read(path, TEXT)).value;
    if (!file) continue;
    const places = new JsonPlaces(file.source);
    const report = (message: string, { span }: ReturnType<JsonPlaces['of']>): number =>
      problems.push({ ...where(path, file, span), code: 'setting-ignored', severity: 'error', message });
    const json = parseJson(file.source);
    const findings = isRecord(json) ? (valueAt(json, 'findings') ?? {}) : undefined;
    if (!isRecord(findings))
      report(
        'Memory Stack ignores this file: it must be JSON of the form {"findings": {"<code>": "off"}}.',
        places.firstError(),
      );
    for (const [code, value] of Object.entries(isRecord(findings) ? findings : {})) {
      const grade = [...SEVERITIES, 'off' as const].find((it) => it === value);
      if (!CODES.some((it) => it === code))
        report(`Memory Stack has no finding "${code}".`, places.of(['findings', code]));
      else if (grade) byCode.set(code, grade);
      else report(`A grade is one of off, ${SEVERITIES.join(', ')}.`, places.of(['findings', code]));
    }
    break;
  }
  return { byCode, problems };
}
