/** Start, stop and talk to the language server. */
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import * as lsp from 'vscode-languageclient/node';

import { findProgram, installProgram } from './program';
import { Progress } from './progress';
import { serverSettings, settings } from './settings';
import type { Spans } from './spans';

const { t } = vscode.l10n;
const LANGUAGES = 'plaintext markdown quarto rmd latex tex restructuredtext typst html org git-commit'.split(' ');
export const DOCUMENTS = LANGUAGES.flatMap((language) => ['file', 'untitled'].map((scheme) => ({ language, scheme })));
export const COMPARE = 'yakugo.compareAlternatives';

export type State = 'starting' | 'running' | 'missing' | 'stopped';

/** VS Code's inlay hints wait a second after each key, and its ghost text cannot replace. So we draw our own. */
class Client extends lsp.LanguageClient {
  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    const method = 'registrationType' in feature ? feature.registrationType.method : '';
    if (method !== lsp.InlayHintRequest.method && method !== lsp.InlineCompletionRequest.method) {
      super.registerFeature(feature);
    }
  }

  protected override fillInitializeParams(parameters: lsp.InitializeParams): void {
    super.fillInitializeParams(parameters);
    parameters.capabilities.workspace = { ...parameters.capabilities.workspace, inlayHint: { refreshSupport: true } };
  }
}

export class Server {
  readonly log = vscode.window.createOutputChannel('yakugo', { log: true });
  state: State = 'stopped';
  private client: Client | undefined;
  private turns = Promise.resolve(); // Starts and stops take turns.
  private readonly watcher = vscode.workspace.createFileSystemWatcher('**/{yakugo.toml,yakugo-glossary.tsv}');
  private readonly progress = new Progress(
    (token) => void this.client?.sendNotification(lsp.WorkDoneProgressCancelNotification.type, { token }),
  );
  private readonly changed = new vscode.EventEmitter<void>();
  /** Its state has changed, or its suggestions may have. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly spans: Spans,
  ) {
    context.subscriptions.push(
      this.log,
      this.watcher,
      vscode.workspace.onDidChangeConfiguration((event) => this.takeSettings(event)),
    );
  }

  restart(): Promise<void> {
    return (this.turns = this.stop().then(() => this.start()));
  }

  stop(): Promise<void> {
    return (this.turns = this.turns.then(async () => {
      await this.client?.dispose().catch((error: Error) => this.log.warn(error.message));
      this.client = undefined;
    }));
  }

  async install(): Promise<void> {
    const abort = new AbortController();
    const location = vscode.ProgressLocation.Notification;
    await this.stop();
    try {
      await vscode.window.withProgress(
        { location, title: t('Installing yakugo'), cancellable: true },
        (step, token) => {
          token.onCancellationRequested(() => abort.abort());
          return installProgram(this.context, this.log, (message) => step.report({ message }), abort.signal);
        },
      );
    } catch (error) {
      this.enter('missing');
      if (!abort.signal.aborted) {
        this.fail(t('yakugo could not be installed. The log says why.'), error);
      }
      return;
    }
    await this.restart();
  }

  /** Undefined if it failed or was cancelled. The server has then told the user. */
  async execute<Result>(command: string, argument: object): Promise<Result | undefined> {
    await this.turns;
    if (!this.client?.isRunning()) {
      void vscode.window.showWarningMessage(t('The yakugo server is not running.'));
      return undefined;
    }
    const request = this.client.sendRequest(lsp.ExecuteCommandRequest.type, { command, arguments: [argument] });
    return request.catch((error: Error) => this.log.warn(`${command} failed (${error.name}).`)) as Promise<Result>;
  }

  /** Undefined if the document has changed meanwhile. */
  async hints(document: vscode.TextDocument, range: vscode.Range): Promise<vscode.InlayHint[] | undefined> {
    const { client } = this;
    if (!client?.isRunning()) {
      return [];
    }
    const { version } = document;
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    const parameters = { textDocument, range: client.code2ProtocolConverter.asRange(range) };
    const answer = await client.sendRequest(lsp.InlayHintRequest.type, parameters).catch(() => []);
    const hints = await client.protocol2CodeConverter.asInlayHints(answer);
    return document.version === version ? hints : undefined;
  }

  private async start(): Promise<void> {
    this.enter('starting');
    const command = await findProgram(this.context, this.log);
    if (!command) {
      this.enter('missing');
      void this.offerToInstall();
      return;
    }
    const client = new Client('yakugo', { command, args: ['serve'], options: { cwd: homedir() } }, this.options());
    client.onDidChangeState(() => this.enter(client.isRunning() ? 'running' : 'stopped'));
    client.onRequest(lsp.InlayHintRefreshRequest.type, () => this.changed.fire());
    try {
      await client.start();
      this.client = client;
      this.enter('running');
    } catch (error) {
      this.fail(t('yakugo could not be started. The log says why.'), error);
    }
  }

  private options(): lsp.LanguageClientOptions {
    return {
      documentSelector: DOCUMENTS,
      outputChannel: this.log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationOptions: serverSettings,
      synchronize: { fileEvents: this.watcher },
      middleware: {
        handleDiagnostics: (uri, diagnostics, show) => this.spans.take(uri, diagnostics, show),
        handleWorkDoneProgress: (token, update, next) => {
          this.progress.take(token, update);
          return update.kind === 'end' ? next(token, update) : undefined;
        },
        workspace: { configuration: () => [serverSettings()] },
        executeCommand: (command, [argument]) =>
          command === COMPARE ? this.compare(argument as object) : this.execute(command, (argument ?? {}) as object),
      },
    };
  }

  /** The server then serves the word's alternatives as its quick fixes. */
  private async compare(place: object): Promise<void> {
    if ((await this.execute<unknown[]>(COMPARE, { ...place, quiet: true }))?.length) {
      await vscode.commands.executeCommand('editor.action.codeAction', { kind: 'quickfix', apply: 'never' });
    }
  }

  private async takeSettings(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (event.affectsConfiguration('yakugo.path')) {
      await this.restart();
    } else if (event.affectsConfiguration('yakugo') && this.client?.isRunning()) {
      const parameters = { settings: { yakugo: serverSettings() } };
      await this.client.sendNotification(lsp.DidChangeConfigurationNotification.type, parameters);
    }
  }

  private async offerToInstall(): Promise<void> {
    if (settings().get('path')) {
      void vscode.window.showErrorMessage(t('The setting yakugo.path names no program.'));
      return;
    }
    const message = t('yakugo needs its server. Install it now? You need no Python.');
    if (await vscode.window.showInformationMessage(message, t('Install'))) {
      await this.install();
    }
  }

  private fail(message: string, error: unknown): void {
    this.log.error(String(error));
    void vscode.window.showErrorMessage(message, t('Show the Log')).then((chosen) => chosen && this.log.show());
  }

  private enter(state: State): void {
    this.state = state;
    if (state !== 'running') {
      this.progress.endAll();
    }
    void vscode.commands.executeCommand('setContext', 'yakugo.running', state === 'running');
    this.changed.fire();
  }
}
