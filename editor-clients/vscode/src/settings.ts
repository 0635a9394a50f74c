import * as vscode from 'vscode';

const OWN = ['path'];

export function settings(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration('yakugo');
}

/** Only what the user has set: a default of ours would override their yakugo.toml. */
export function serverSettings(): Record<string, unknown> {
  const all = settings();
  const isSet = (key: string) => {
    const { globalValue, workspaceValue } = all.inspect(key) ?? {};
    return globalValue !== undefined || workspaceValue !== undefined;
  };
  const keys = Object.keys(all).filter((key) => !OWN.includes(key) && isSet(key));
  return Object.fromEntries(keys.map((key) => [key, all.get(key)]));
}
