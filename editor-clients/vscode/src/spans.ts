/** The spans that the server has flagged, and the context keys that tell where the cursor is among them. */
import * as vscode from 'vscode';

import { DOCUMENTS } from './server';
import type { Typing } from './typing';

type Show = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

export class Spans implements vscode.Disposable {
  private readonly byDocument = new Map<string, vscode.Diagnostic[]>();
  private readonly keys = new Map<string, boolean>();
  private showWithheld: (() => void) | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly listeners: vscode.Disposable;

  constructor(private readonly typing: Typing) {
    this.listeners = vscode.Disposable.from(
      typing.onDidSettle(() => this.showWithheld?.()),
      vscode.window.onDidChangeTextEditorSelection(() => this.setKeys()),
      vscode.window.onDidChangeActiveTextEditor(() => this.setKeys()),
    );
    this.setKeys();
  }

  /** What is being composed gets no squiggle, which would come and go with each key. */
  take(uri: vscode.Uri, diagnostics: vscode.Diagnostic[], show: Show): void {
    const document = this.typing.composingIn;
    if (diagnostics.length) {
      this.byDocument.set(uri.toString(), diagnostics);
    } else {
      this.byDocument.delete(uri.toString());
    }
    if (document?.uri.toString() === uri.toString()) {
      show(
        uri,
        diagnostics.filter(({ range }) => !this.typing.touches(document, range)),
      );
      this.showWithheld = () => {
        this.showWithheld = undefined;
        this.take(uri, diagnostics, show);
      };
    } else {
      show(uri, diagnostics);
      this.changed.fire();
    }
    this.setKeys();
  }

  /** Those that wait for English, in order. */
  in(document: vscode.TextDocument): vscode.Range[] {
    const diagnostics = this.byDocument.get(document.uri.toString()) ?? [];
    return diagnostics.filter(({ code }) => code === 'japanese').map(({ range }) => range);
  }

  /** Before a line's first word, Tab still indents. */
  atCursor({ document, selection: { active } }: vscode.TextEditor): vscode.Range | undefined {
    const isInIndent = active.character <= document.lineAt(active).firstNonWhitespaceCharacterIndex;
    return isInIndent ? undefined : this.in(document).find((range) => range.contains(active));
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private setKeys(): void {
    const editor = vscode.window.activeTextEditor;
    const values = {
      reads: editor && vscode.languages.match(DOCUMENTS, editor.document),
      hasSpans: editor && this.in(editor.document).length,
      atSpan: editor && this.atCursor(editor),
    };
    for (const [name, value] of Object.entries(values)) {
      if (this.keys.get(name) !== Boolean(value)) {
        this.keys.set(name, Boolean(value));
        void vscode.commands.executeCommand('setContext', `yakugo.${name}`, Boolean(value));
      }
    }
  }
}
