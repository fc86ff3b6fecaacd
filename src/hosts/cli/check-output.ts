import { count, figure, printable } from '../../base/display';
import { type Finding, isAtLeast } from '../../model/finding';
import type { FixVerdict, Report, Reported } from '../../service/check';
import { paths } from '../paths';
import { asLines } from './command';

/** Relative wherever the terminal can follow it from here. */
export function shownPath(path: string, launchFolder: string): string {
  const here = paths.resolve('.');
  const isNear =
    paths.contains(here, path) || (paths.contains(launchFolder, here) && paths.contains(launchFolder, path));
  return isNear ? paths.relative(here, path) || '.' : path;
}

const placeText = ({ path, start }: Finding, launchFolder: string): string =>
  `${shownPath(path, launchFolder)}:${start.line + 1}:${start.column + 1}`;

export function verdictText({ finding, plan, whyNot }: FixVerdict, launchFolder: string): string {
  const result = plan ? `fixed: ${plan.title}.` : `not fixed: ${whyNot}`;
  return `${placeText(finding, launchFolder)}: ${result} [${finding.code}]`;
}

function summaryOf({ findings, accepted }: Report, shown: readonly Finding[]): string[] {
  const grave = shown.filter(({ severity }) => isAtLeast(severity, 'warning')).length;
  const hidden = findings.length - shown.length;
  const areHints = findings.filter(({ severity }) => severity === 'hint').length === hidden;
  const notShown = [
    hidden && (areHints ? `${count(hidden, 'hint')} (see --hints)` : `${figure(hidden)} below warning`),
    accepted && `${figure(accepted)} in the baseline`,
  ].filter(Boolean);
  return [
    shown.length ? `${count(shown.length, 'finding')}, ${figure(grave)} at warning or above.` : 'No findings.',
    ...(notShown.length ? [`Not shown: ${notShown.join(', ')}.`] : []),
  ];
}

export function toText(report: Report, shown: readonly Finding[]): string {
  const lines = shown.map((it) => `${placeText(it, report.folder)}: ${it.severity}: ${it.message} [${it.code}]`);
  return asLines([...lines, ...summaryOf(report, shown)]);
}

export const toJson = (findings: readonly Finding[]): object => ({
  findings: findings.map(({ code, assistant, severity, path, start, message }) => ({
    code,
    assistant: assistant ?? null,
    severity,
    path,
    line: start.line + 1,
    column: start.column + 1,
    message,
  })),
});

const GITHUB_LEVELS = { error: 'error', warning: 'warning', information: 'notice', hint: 'notice' } as const;

const githubText = (text: string): string => printable(text).replaceAll('%', '%25');

const githubProperty = (text: string): string => githubText(text).replace(/[:,]/g, encodeURIComponent);

function annotationOf({ pathInCheckout: file, start, end, severity, code, message }: Reported): string {
  // GitHub takes columns only within one line.
  const columns = start.line === end.line ? { col: start.column + 1, endColumn: end.column + 1 } : {};
  const place = file === undefined ? {} : { file, line: start.line + 1, endLine: end.line + 1, ...columns };
  const properties = Object.entries({ ...place, title: code }).map(
    ([key, value]) => `${key}=${githubProperty(`${value}`)}`,
  );
  return `::${GITHUB_LEVELS[severity]} ${properties.join(',')}::${githubText(message)}`;
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export const toGithub = (report: Report, shown: readonly Reported[]): string =>
  [...shown.map(annotationOf), ...summaryOf(report, shown)].join('\n');
