import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import type { Paths } from '../../base/paths';
import type { Finding } from '../../model/finding';

const LEVELS = { error: 'error', warning: 'warning', information: 'note', hint: 'note' } as const;

/** SARIF 2.1.0, with paths relative to `root`, as code scanning expects. */
export function toSarif(findings: readonly Finding[], paths: Paths, root: string): object {
  const uriOf = (path: string): string =>
    paths.contains(root, path)
      ? paths.relative(root, path).split('/').map(encodeURIComponent).join('/')
      : pathToFileURL(path).href;
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: 'memory-stack',
            version,
            rules: [...new Set(findings.map(({ code }) => code))].map((id) => ({ id })),
          },
        },
        columnKind: 'utf16CodeUnits',
        results: findings.map(({ code, severity, message, path, start, end }) => ({
          ruleId: code,
          level: LEVELS[severity],
          // In a SARIF message, brackets start a link.
          message: { text: message.replace(/[[\]]/g, '\\$&') },
          locations: [
            {
              physicalLocation: {
                artifactLocation: { uri: uriOf(path) },
                region: {
                  startLine: start.line + 1,
                  startColumn: start.column + 1,
                  endLine: end.line + 1,
                  endColumn: end.column + 1,
                },
              },
            },
          ],
        })),
      },
    ],
  };
}
