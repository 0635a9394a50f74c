/** The server's progress as a notification. In the status bar, where it would go, its cancel button is hidden. */
import * as vscode from 'vscode';
import type * as lsp from 'vscode-languageclient/node';

const QUIET_MS = 400; // Work that is over by then shows nothing.

type Update = lsp.WorkDoneProgressBegin | lsp.WorkDoneProgressReport | lsp.WorkDoneProgressEnd;

export class Progress {
  private readonly running = new Map<lsp.ProgressToken, vscode.EventEmitter<Update>>();

  constructor(private readonly cancel: (token: lsp.ProgressToken) => void) {}

  take(token: lsp.ProgressToken, update: Update): void {
    if (update.kind === 'begin') {
      this.begin(token, update);
    }
    this.running.get(token)?.fire(update);
    if (update.kind === 'end') {
      this.running.delete(token);
    }
  }

  endAll(): void {
    [...this.running.keys()].forEach((token) => this.take(token, { kind: 'end' }));
  }

  private begin(token: lsp.ProgressToken, { title }: lsp.WorkDoneProgressBegin): void {
    const updates = new vscode.EventEmitter<Update>();
    let message = '';
    const show = (step: vscode.Progress<{ message: string }>, cancelled: vscode.CancellationToken) => {
      cancelled.onCancellationRequested(() => this.cancel(token));
      step.report({ message });
      return new Promise<void>((done) =>
        updates.event(({ kind }) => (kind === 'end' ? done() : step.report({ message }))),
      );
    };
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
    const timer = setTimeout(() => void vscode.window.withProgress(options, show), QUIET_MS);
    updates.event((update) => {
      if (update.kind === 'end') {
        clearTimeout(timer);
      } else {
        message = `${update.message ?? ''} ${update.percentage ? `${update.percentage}%` : ''}`.trim();
      }
    });
    this.running.set(token, updates);
  }
}
