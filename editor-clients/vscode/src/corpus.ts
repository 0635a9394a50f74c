/** The commands that add a corpus and search it. */
import path from 'node:path';
import * as vscode from 'vscode';

import type { Server } from './server';

const { t } = vscode.l10n;
const SCHEME = 'yakugo-search';
const EXAMPLES = 30;

interface Hits {
  query: string;
  hits: number;
  examples: { text: string; file: string; start: number; end: number }[];
  fillers: { text: string; hits: number }[];
}

export function corpusCommands(server: Server, context: vscode.ExtensionContext) {
  const results = new Results();
  context.subscriptions.push(results);
  return {
    addCorpus: async (clicked?: vscode.Uri) => {
      const uri = clicked ?? (await pickSource());
      const prompt = t('A name for this corpus');
      const name = uri && (await vscode.window.showInputBox({ prompt, value: path.parse(uri.fsPath).name }));
      return name && server.execute('yakugo.addCorpus', { uri: uri.toString(), name });
    },
    search: async () => {
      const editor = vscode.window.activeTextEditor;
      const query = await vscode.window.showInputBox({
        prompt: t('* is any word, *2 up to two words, /DT a tag, read*VB any form, and a|b either.'),
        placeHolder: 'heavy * of',
        value: editor?.document.getText(editor.selection),
      });
      const hits = query && (await server.execute<Hits>('yakugo.searchCorpus', { query, examples: EXAMPLES }));
      return hits && results.show(hits);
    },
  };
}

/** On Windows and Linux, one dialog cannot offer both folders and files. */
async function pickSource(): Promise<vscode.Uri | undefined> {
  const [folder, file] = [t('A folder of papers'), t('One file or zip archive')];
  const kind = await vscode.window.showQuickPick([folder, file], { title: t('Add a corpus') });
  const options = { canSelectFolders: kind === folder, canSelectFiles: kind === file, title: t('Add a corpus') };
  return kind ? (await vscode.window.showOpenDialog(options))?.[0] : undefined;
}

/** Plain text beside the draft, where nothing that a corpus holds can act as a link or a command. */
class Results implements vscode.Disposable {
  private readonly mark = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('editor.findMatchHighlightBackground'),
  });
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: () => this.text,
  });
  private text = '';
  private count = 0;

  async show({ query, hits, examples, fillers }: Hits): Promise<void> {
    const lines = [t('{0} hits for "{1}"', hits.toLocaleString(), query), ''];
    lines.push(...fillers.map((each) => `${String(each.hits).padStart(8)}  ${each.text || '–'}`), '');
    const marks = examples.map(({ text, file, start, end }) => {
      const column = (codePoints: number) => [...text].slice(0, codePoints).join('').length;
      lines.push(`${text.replace(/[\r\n]/g, ' ')}  (${path.basename(file)})`, '');
      return new vscode.Range(lines.length - 2, column(start), lines.length - 2, column(end));
    });
    this.text = lines.join('\n');
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${t('Corpus search')}`, query: String(this.count++) });
    const editor = await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside, preview: true });
    editor.setDecorations(this.mark, marks);
  }

  dispose(): void {
    this.mark.dispose();
    this.provider.dispose();
  }
}
