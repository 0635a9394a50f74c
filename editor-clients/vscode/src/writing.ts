/** The commands that act on the draft in the active editor. */
import * as vscode from 'vscode';

import type { InlineSuggestions } from './inline';
import { COMPARE, type Server } from './server';
import { settings } from './settings';
import type { Spans } from './spans';

const { t } = vscode.l10n;
const SAMPLE = `The no-nuke 運動 is as active as ever before.

He gets some 運動 at the gym.

This paper 提案する a 効率的な method, which 依存しない on the size.
`;

export function writingCommands(server: Server, spans: Spans, inline: InlineSuggestions) {
  return {
    accept: inEditor(async (editor, options?: { orTab?: boolean }) => {
      const span = spans.in(editor.document).find((range) => range.contains(editor.selection.active));
      if (!(span && (await inline.accept(editor, span.start))) && options?.orTab) {
        await vscode.commands.executeCommand('tab');
      }
    }),
    next: inEditor((editor) => inline.cycle(editor, 1)),
    previous: inEditor((editor) => inline.cycle(editor, -1)),
    nextSpan: inEditor((editor) => {
      const all = spans.in(editor.document);
      goTo(editor, all.find(({ start }) => start.isAfterOrEqual(editor.selection.active)) ?? all[0]);
    }),
    previousSpan: inEditor((editor) => {
      const all = spans.in(editor.document);
      goTo(editor, all.filter(({ end }) => end.isBefore(editor.selection.active)).at(-1) ?? all.at(-1));
    }),
    compare: inEditor((editor) => vscode.commands.executeCommand(COMPARE, selected(editor))),
    replace: inEditor(({ document }) => server.execute('yakugo.replaceAll', { uri: document.uri.toString() })),
    articles: inEditor((editor) => server.execute('yakugo.insertArticles', selected(editor))),
    reviewArticles: inEditor(async (editor) => {
      const argument = { ...selected(editor), review: true };
      if ((await server.execute<{ changes: number }>('yakugo.insertArticles', argument))?.changes) {
        await vscode.commands.executeCommand('editor.action.marker.next');
      }
    }),
    web: inEditor((editor) => server.execute('yakugo.askWeb', selected(editor))),
    keep: inEditor(async (editor) => {
      const span = spans.in(editor.document).find((range) => range.contains(editor.selection.active));
      const prompt = t('The word to keep in Japanese');
      const word = span ? editor.document.getText(span) : await vscode.window.showInputBox({ prompt });
      return word && server.execute('yakugo.keepWord', { word });
    }),
    toggleInline: () => settings().update('inline', !settings().get('inline'), vscode.ConfigurationTarget.Global),
    tryIt: async () => {
      const document = await vscode.workspace.openTextDocument({ language: 'markdown', content: SAMPLE });
      await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
    },
  };
}

function inEditor<Rest extends unknown[]>(run: (editor: vscode.TextEditor, ...rest: Rest) => unknown) {
  return (...rest: Rest) => vscode.window.activeTextEditor && run(vscode.window.activeTextEditor, ...rest);
}

function selected({ document, selection }: vscode.TextEditor): object {
  const [start, end] = [selection.start, selection.end].map(({ line, character }) => ({ line, character }));
  return { uri: document.uri.toString(), range: { start, end } };
}

function goTo(editor: vscode.TextEditor, span: vscode.Range | undefined): void {
  if (span) {
    editor.selection = new vscode.Selection(span.end, span.end);
    editor.revealRange(span, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}
