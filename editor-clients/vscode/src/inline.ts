/**
 * The grey English after each span.
 *
 * It is a decoration, except after Japanese that was just typed. There it is ghost text, which VS Code itself
 * hides for as long as an input method is composing.
 */
import * as vscode from 'vscode';

import { DOCUMENTS, type Server } from './server';
import type { Spans } from './spans';
import type { Typing } from './typing';

const MARGIN_LINES = 30; // So that a little scrolling needs no new request.
const TRIES = 3;

export class InlineSuggestions implements vscode.Disposable {
  private readonly style = vscode.window.createTextEditorDecorationType({
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    after: { color: new vscode.ThemeColor('editorGhostText.foreground'), fontStyle: 'italic', margin: '0 0 0 1ch' },
  });
  private readonly latest = new WeakMap<vscode.TextEditor, vscode.Range>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly spans: Spans,
    private readonly typing: Typing,
  ) {
    const drawAll = () => vscode.window.visibleTextEditors.forEach((editor) => void this.draw(editor));
    this.listeners = vscode.Disposable.from(
      this.style,
      server.onDidChange(drawAll),
      spans.onDidChange(drawAll),
      typing.onDidSettle(drawAll),
      vscode.window.onDidChangeVisibleTextEditors(drawAll),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor, visibleRanges }) => {
        if (!visibleRanges.every((range) => this.latest.get(textEditor)?.contains(range))) {
          void this.draw(textEditor);
        }
      }),
      vscode.languages.registerInlineCompletionItemProvider(DOCUMENTS, {
        provideInlineCompletionItems: (document, position) => this.ghostText(document, position),
      }),
      // Ghost text that is taken in VS Code's own way is only appended.
      vscode.commands.registerTextEditorCommand('yakugo.editor.afterGhostText', (editor) => {
        void vscode.commands.executeCommand('undo').then(() => this.accept(editor, editor.selection.active));
      }),
    );
  }

  /** Take the suggestion of the span at a position. False if it has none. */
  async accept(editor: vscode.TextEditor, position: vscode.Position): Promise<boolean> {
    // A quick writer has typed on before the answer comes, so it is asked for again.
    for (let tries = 0; tries < TRIES; tries++) {
      const hints = await this.server.hints(editor.document, new vscode.Range(position, position));
      const edits = hints?.[0]?.textEdits;
      if (hints && !edits) {
        return false;
      }
      const replace = (builder: vscode.TextEditorEdit) => edits?.forEach((e) => builder.replace(e.range, e.newText));
      if (edits && (await editor.edit(replace))) {
        editor.selection = new vscode.Selection(editor.selection.end, editor.selection.end);
        break;
      }
    }
    return true;
  }

  async cycle({ document, selection: { active } }: vscode.TextEditor, step: number): Promise<void> {
    const place = { uri: document.uri.toString(), line: active.line, character: active.character };
    await this.server.execute('yakugo.cycleSuggestion', { ...place, step });
    this.typing.forget(); // The key could not have come during composition.
    await vscode.commands.executeCommand('editor.action.inlineSuggest.hide');
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private async draw(editor: vscode.TextEditor): Promise<void> {
    const { document, visibleRanges } = editor;
    const [first, last] = [visibleRanges[0]?.start.line ?? 0, visibleRanges.at(-1)?.end.line ?? 0];
    const range = new vscode.Range(Math.max(first - MARGIN_LINES, 0), 0, last + MARGIN_LINES, 0);
    this.latest.set(editor, range);
    const hints = this.spans.in(document).length ? await this.server.hints(document, range) : [];
    if (hints && this.latest.get(editor) === range && this.typing.composingIn !== document) {
      const decorations = hints
        .map(({ position, label }) => ({
          range: new vscode.Range(position, position),
          renderOptions: { after: { contentText: label as string } },
        }))
        .filter(({ range }) => !this.isGhost(document, range));
      editor.setDecorations(this.style, decorations);
    }
  }

  private async ghostText(document: vscode.TextDocument, at: vscode.Position): Promise<vscode.InlineCompletionItem[]> {
    const range = new vscode.Range(at, at);
    const hints = this.isGhost(document, range) ? await this.server.hints(document, range) : [];
    const command = { title: '', command: 'yakugo.editor.afterGhostText' };
    return (hints ?? [])
      .filter(({ position }) => position.isEqual(at))
      .map(({ label }) => new vscode.InlineCompletionItem(` ${label as string}`, range, command));
  }

  private isGhost(document: vscode.TextDocument, range: vscode.Range): boolean {
    const isOn = vscode.workspace.getConfiguration('editor', document).get('inlineSuggest.enabled');
    return Boolean(isOn) && this.typing.touches(document, range);
  }
}
