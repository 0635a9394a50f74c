/**
 * The Japanese that was just typed, which an input method may still be composing.
 *
 * An extension is not told of composition. But it shows in the changes: each one replaces the last, and the
 * confirmation mostly replaces the text with itself.
 */
import * as vscode from 'vscode';

const FIRST_CHARACTER_MS = 600; // If nothing has replaced a character by then, it came from no input method.
const NOT_ASCII = /[^\0-~]/;

interface Typed {
  document: vscode.TextDocument;
  start: number;
  text: string;
  isComposing: boolean;
}

export class Typing implements vscode.Disposable {
  private typed: Typed | undefined;
  private timer: NodeJS.Timeout | undefined;
  private readonly settled = new vscode.EventEmitter<void>();
  /** Composition seems to be over, or the cursor has left. */
  readonly onDidSettle = this.settled.event;
  private readonly listeners = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument((event) => this.takeChange(event)),
    vscode.window.onDidChangeTextEditorSelection((event) => this.takeSelection(event)),
    vscode.window.onDidChangeActiveTextEditor(() => this.forget()),
  );

  /** Whether a range ends in what was just typed, with the cursor still there. */
  touches(document: vscode.TextDocument, range: vscode.Range): boolean {
    const { typed } = this;
    const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
    return typed?.document === document && start <= typed.start + typed.text.length && end > typed.start;
  }

  /** The document in which composition seems to go on. */
  get composingIn(): vscode.TextDocument | undefined {
    return this.typed?.isComposing ? this.typed.document : undefined;
  }

  forget(): void {
    if (this.typed) {
      this.typed = undefined;
      this.settled.fire();
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private takeChange({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
    const [change] = contentChanges;
    if (!change || document !== vscode.window.activeTextEditor?.document) {
      return;
    }
    clearTimeout(this.timer);
    const { text, rangeOffset: start, rangeLength } = change;
    const last = this.typed;
    const isFirst = rangeLength === 0 && [...text].length === 1;
    if (reason || contentChanges.length > 1 || !NOT_ASCII.test(text) || !(isFirst || rangeLength > 0)) {
      this.forget();
      return;
    }
    const typed: Typed = (this.typed = { document, start, text, isComposing: true });
    const settle = () => {
      typed.isComposing = false;
      this.settled.fire();
    };
    if (isFirst) {
      this.timer = setTimeout(settle, FIRST_CHARACTER_MS);
    } else if (last?.start === start && last.text === text) {
      settle();
    }
  }

  private takeSelection({ textEditor, selections: [selection], kind }: vscode.TextEditorSelectionChangeEvent): void {
    const { typed } = this;
    if (typed?.document === textEditor.document && selection && kind !== undefined) {
      const at = typed.document.offsetAt(selection.active);
      if (at < typed.start || at > typed.start + typed.text.length) {
        this.forget();
      }
    }
  }
}
