import { createHash } from 'node:crypto';
import { version } from '../../../package.json';
import type { FindingKind } from '../../model/finding';
import type { Reported } from '../../service/check';

const LEVELS = { error: 'error', warning: 'warning', information: 'note', hint: 'note' } as const;

/** In a SARIF message, braces hold a placeholder. */
const escapeBraces = (text: string): string => text.replace(/[{}]/g, '$&$&');

/** In a result's message, brackets start a link too. */
const asMessage = (text: string): string => escapeBraces(text).replace(/[[\]]/g, '\\$&');

/** A link to another page of the manual leads nowhere from a code host. */
const withoutPageLinks = (markdown: string): string =>
  markdown.replace(/\[([^\]]+)\]\((?:[\w-]+\.md)?(?:#[\w-]+)?\)/g, '$1');

function ruleOf({ code, grade, summary, help }: FindingKind): object {
  const markdown = escapeBraces(withoutPageLinks(help));
  const text = markdown.replaceAll('`', '');
  return {
    id: code,
    shortDescription: { text: escapeBraces(summary) },
    fullDescription: { text: `${escapeBraces(summary)} ${text.split('\n')[0]}` },
    help: { text, markdown },
    defaultConfiguration: { level: LEVELS[grade] },
  };
}

function resultOf(finding: Reported, path: string, kinds: readonly FindingKind[]): object {
  const { code, severity, message, start, end, fingerprint } = finding;
  const artifactLocation = { uri: path.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
  const region = {
    startLine: start.line + 1,
    startColumn: start.column + 1,
    endLine: end.line + 1,
    endColumn: end.column + 1,
  };
  const identity = createHash('sha256').update([path, code, fingerprint].join('\0')).digest('hex').slice(0, 32);
  return {
    ruleId: code,
    ruleIndex: kinds.findIndex((kind) => kind.code === code),
    level: LEVELS[severity],
    message: { text: asMessage(message) },
    locations: [{ physicalLocation: { artifactLocation, region } }],
    // GitHub reads only the first.
    partialFingerprints: { primaryLocationLineHash: `${identity}:1`, 'memoryStack/v1': identity },
  };
}

/** SARIF 2.1.0. It is made to be uploaded, so it holds only files of the checkout. */
export function toSarif(findings: readonly Reported[], kinds: readonly FindingKind[]): object {
  const results = findings.flatMap((finding) =>
    finding.pathInCheckout === undefined ? [] : [resultOf(finding, finding.pathInCheckout, kinds)],
  );
  const tool = { driver: { name: 'memory-stack', version, rules: kinds.map(ruleOf) } };
  const runs = [{ tool, columnKind: 'utf16CodeUnits', results }];
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs };
}
