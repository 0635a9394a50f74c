/** The commands for a document and its translation. */
import * as vscode from 'vscode';

import type { Server } from './server';

const { t } = vscode.l10n;

export function parallelCommands(server: Server) {
  return {
    align: async () => {
      const pair = await pickPair();
      return pair && server.execute('yakugo.alignFiles', pair);
    },
    mine: async () => {
      const uris = await pickPairs();
      return uris && server.execute('yakugo.mineCollocations', { uris });
    },
  };
}

interface Pair {
  source: string;
  english: string;
}

/** The active list of pairs, others from the disk, or a document and its translation. */
async function pickPairs(): Promise<string[] | undefined> {
  const active = vscode.window.activeTextEditor?.document;
  if (active && /\.(tsv|csv|tmx)$/i.test(active.fileName)) {
    return !active.isDirty || (await active.save()) ? [active.uri.toString()] : undefined;
  }
  const [aligned, documents] = [t('Files of aligned pairs'), t('A document and its translation')];
  const kind = await vscode.window.showQuickPick([documents, aligned]);
  if (kind === aligned) {
    return (await vscode.window.showOpenDialog({ canSelectMany: true, title: aligned }))?.map(String);
  }
  const pair = kind && (await pickPair());
  return pair ? [pair.source, pair.english] : undefined;
}

/** The active document with one of the other tabs, or two from the disk. The server tells which is the English. */
async function pickPair(): Promise<Pair | undefined> {
  const active = vscode.window.activeTextEditor?.document.uri.toString();
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  const open = tabs.flatMap(({ input, label }) => {
    const other = input instanceof vscode.TabInputText ? input.uri.toString() : active;
    const pair = active && other && other !== active && { source: active, english: other };
    return pair ? [{ label: t('This document and {0}', label), pick: () => Promise.resolve(pair) }] : [];
  });
  const items = [
    ...open,
    { label: t('Two files, which may be PDF or Word'), pick: () => fromDisk(false) },
    { label: t('Two folders'), pick: () => fromDisk(true) },
  ];
  return (await vscode.window.showQuickPick(items, { title: t('A document and its translation') }))?.pick();
}

async function fromDisk(folders: boolean): Promise<Pair | undefined> {
  const options = { canSelectFiles: !folders, canSelectFolders: folders };
  const pick = async (title: string) => (await vscode.window.showOpenDialog({ ...options, title }))?.[0]?.toString();
  const source = await pick(t('The original'));
  const english = source && (await pick(t('The English translation')));
  return source && english ? { source, english } : undefined;
}
