/** The extension's parts, wired together. It holds no language logic: that is all in the server. */
import * as vscode from 'vscode';

import { corpusCommands } from './corpus';
import { InlineSuggestions } from './inline';
import { parallelCommands } from './parallel';
import { Server } from './server';
import { Spans } from './spans';
import { StatusItem } from './status';
import { termCommands } from './terms';
import { Typing } from './typing';
import { writingCommands } from './writing';

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const typing = new Typing();
  const spans = new Spans(typing);
  const server = (running = new Server(context, spans));
  const inline = new InlineSuggestions(server, spans, typing);
  const commands = {
    ...writingCommands(server, spans, inline),
    ...corpusCommands(server, context),
    ...parallelCommands(server),
    ...termCommands(server, spans),
    install: () => server.install(),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
  };
  context.subscriptions.push(
    typing,
    spans,
    inline,
    new StatusItem(server, spans),
    // The language client registers the server's own commands, so ours have a prefix.
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`yakugo.editor.${name}`, run)),
  );
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
