/** The status item: how much Japanese is left, or why the server is not there. */
import * as vscode from 'vscode';

import { DOCUMENTS, type Server } from './server';
import type { Spans } from './spans';

const { t } = vscode.l10n;

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('yakugo', vscode.StatusBarAlignment.Right, 100);
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly spans: Spans,
  ) {
    this.item.name = 'yakugo';
    const events: vscode.Event<unknown>[] = [
      server.onDidChange,
      spans.onDidChange,
      vscode.window.onDidChangeActiveTextEditor,
    ];
    this.listeners = vscode.Disposable.from(this.item, ...events.map((event) => event(() => this.update())));
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private update(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !vscode.languages.match(DOCUMENTS, document)) {
      this.item.hide();
      return;
    }
    const count = this.spans.in(document).length;
    const [text, tooltip, command] = {
      starting: ['$(loading~spin)', t('yakugo is starting.'), 'showLog'],
      missing: ['$(warning)', t('Click to install the server.'), 'install'],
      stopped: ['$(error)', t('The server has stopped. Click to restart it.'), 'restart'],
      running: count
        ? [String(count), t('Japanese left: {0}. Click to go to the next.', count), 'nextSpan']
        : ['$(check)', t('No Japanese is left.'), 'showLog'],
    }[this.server.state];
    Object.assign(this.item, { text: `訳語 ${text}`, tooltip, command: `yakugo.editor.${command}` });
    this.item.show();
  }
}
