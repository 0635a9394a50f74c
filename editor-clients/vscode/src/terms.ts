/** The commands that add to the glossary and the dictionaries. */
import path from 'node:path';
import * as vscode from 'vscode';

import type { Server } from './server';
import type { Spans } from './spans';

const { t } = vscode.l10n;

export function termCommands(server: Server, spans: Spans) {
  return {
    saveTerms: async () => {
      const document = vscode.window.activeTextEditor?.document;
      // Another extension may give the list a language that the server is not sent.
      const isReady = document && (document.isUntitled || !document.isDirty || (await document.save()));
      return isReady && server.execute('yakugo.saveToGlossary', { uri: document.uri.toString() });
    },
    addTerm: async () => {
      const editor = vscode.window.activeTextEditor;
      const span = editor && spans.in(editor.document).find((range) => range.contains(editor.selection.active));
      const value = editor?.document.getText(span ?? editor.selection);
      const japanese = await vscode.window.showInputBox({ prompt: t('The Japanese term'), value });
      const english = japanese && (await vscode.window.showInputBox({ prompt: t('The English for {0}', japanese) }));
      const own = { label: t('Your own glossary'), project: false };
      const items = [own, { label: t('The glossary of this project'), project: true }];
      const chosen =
        english && (editor?.document.isUntitled === false ? await vscode.window.showQuickPick(items) : own);
      const uri = editor?.document.uri.toString();
      return chosen && server.execute('yakugo.addToGlossary', { japanese, english, uri, project: chosen.project });
    },
    importDictionary: async () => {
      const [uri] = (await vscode.window.showOpenDialog({ title: t('A dictionary to import') })) ?? [];
      const prompt = t('A name for this dictionary');
      const name = uri && (await vscode.window.showInputBox({ prompt, value: path.parse(uri.fsPath).name }));
      return name && server.execute('yakugo.importDictionary', { uri: uri.toString(), name });
    },
  };
}
