import * as vscode from 'vscode';
import { filesOfPattern } from '../../../analysis/matching-files';
import { count, shortened, withoutIcons } from '../../../base/display';
import type { WrittenPattern } from '../../../formats/memory-document';
import { describePattern } from '../../../formats/pattern-words';
import { isNegative } from '../../../formats/scope';
import type { OpenInstruction } from '../projects';
import { MARKDOWN_FILES, rangeIn } from '../ranges';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { asMarkdown, hoverOf } from './markdown';

class PatternLens extends vscode.CodeLens {
  constructor(
    readonly rule: OpenInstruction,
    readonly pattern: WrittenPattern,
    readonly sharesLine: boolean,
  ) {
    super(rangeIn(rule.document, pattern.span));
  }
}

function lensesOf(rule: OpenInstruction): PatternLens[] {
  const { document } = rule;
  const lines = document.patterns.map(({ span }) => rangeIn(document, span).start.line);
  return document.patterns.map(
    (pattern, index) =>
      new PatternLens(rule, pattern, lines[index - 1] === lines[index] || lines[index + 1] === lines[index]),
  );
}

export function registerPatternFeatures({ session, projects }: Services): vscode.Disposable[] {
  const ruleIn = async (document: vscode.TextDocument): Promise<OpenInstruction | undefined> => {
    const instruction = await projects.instructionIn(document);
    return instruction?.source.viaRules ? instruction : undefined;
  };
  const changed = new vscode.EventEmitter<void>();
  return [
    changed,
    session.onDidChange(() => changed.fire()),
    projects.onDidChange(() => changed.fire()),
    vscode.languages.registerCodeLensProvider(MARKDOWN_FILES, {
      onDidChangeCodeLenses: changed.event,
      async provideCodeLenses(document) {
        const rule = await ruleIn(document);
        return rule ? lensesOf(rule) : [];
      },
      async resolveCodeLens(lens: PatternLens, token) {
        const {
          rule: { launch, source, document },
          pattern,
          sharesLine,
        } = lens;
        const controller = new AbortController();
        token.onCancellationRequested(() => controller.abort());
        const search = await projects.search(launch, false, controller.signal);
        const matches =
          search && (await filesOfPattern(search, source.folder, document.patterns, pattern).catch(() => undefined));
        if (!matches)
          return Object.assign(lens, {
            command: { title: 'count the matching files', command: 'memoryStack.checkProject' },
          });
        const { files, certain } = matches;
        const amount = certain
          ? count(files.length, 'file')
          : files.length
            ? `at least ${count(files.length, 'file')}`
            : 'files that could not be determined';
        const title = `${sharesLine ? `${shortened(pattern.text, 30)} ` : ''}${isNegative(pattern) ? 'takes back' : 'matches'} ${amount}`;
        const list = {
          title: `${pattern.text} ${isNegative(pattern) ? 'takes back' : 'matches'} ${amount}`,
          base: session.uriOf(launch, source.folder),
          files,
        };
        return Object.assign(lens, {
          command: {
            title: withoutIcons(title),
            command: files.length ? 'memoryStack.showFiles' : '',
            arguments: [list],
          },
        });
      },
    }),
    vscode.languages.registerHoverProvider(MARKDOWN_FILES, {
      async provideHover(document, position) {
        const rule = await ruleIn(document);
        const pattern = rule?.document.patterns.find(({ span }) => rangeIn(rule.document, span).contains(position));
        if (!rule || !pattern) return undefined;
        const base =
          rule.source.scope === 'project'
            ? `${wordingOf(rule.launch).absolute(rule.source.folder)}/`
            : 'the launch folder';
        const { heading, phrases } = describePattern(pattern, base);
        return hoverOf(
          [asMarkdown(heading), phrases.map((phrase) => `- ${asMarkdown(phrase)}`).join('\n')],
          rangeIn(rule.document, pattern.span),
        );
      },
    }),
  ];
}
