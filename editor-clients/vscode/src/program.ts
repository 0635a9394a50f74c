/** Find the server, or install it from the wheel that the extension carries. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import which from 'which';

import { settings } from './settings';

const PYTHON = '3.14'; // ONNX Runtime has no build for a later one.
const WHOLE = 'installed'; // The file that marks an environment whose install ran to its end.
const IS_WINDOWS = process.platform === 'win32';

/** In an untrusted workspace, VS Code hides the workspace's own `yakugo.path` from us. */
export async function findProgram(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<string | undefined> {
  const chosen = settings()
    .get('path', '')
    .replace(/^~(?=[/\\])/, homedir());
  const own = existsSync(path.join(environment(context), WHOLE)) ? scriptIn(environment(context), 'yakugo') : '';
  // An editor that was started from the desktop often lacks the folder where uv and pipx put programs.
  const places = chosen ? [chosen] : [own, 'yakugo', path.join(homedir(), '.local', 'bin', 'yakugo')];
  for (const place of places.filter(Boolean)) {
    const found = await which(place, { nothrow: true });
    log.info(found ? `Using ${found}.` : `There is no program at ${place}.`);
    if (found) {
      return found;
    }
  }
  return undefined;
}

/** uv fetches a Python if the machine has none. */
export async function installProgram(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
  report: (line: string) => void,
  signal: AbortSignal,
): Promise<void> {
  const [storage, target] = [context.globalStorageUri.fsPath, environment(context)];
  const carried = context.asAbsolutePath(path.join('out', 'server'));
  const wheel = (await readdir(carried))
    .filter((name) => name.endsWith('.whl'))
    .map((name) => path.join(carried, name));
  const uv = path.join(carried, IS_WINDOWS ? 'uv.exe' : 'uv');
  const run = async (...parameters: string[]) => {
    // In our own folder, where no workspace's uv.toml can name an index.
    const child = spawn(uv, parameters, { cwd: storage, signal, stdio: ['ignore', 'ignore', 'pipe'] });
    child.stderr.setEncoding('utf8').on('data', (lines: string) => {
      log.info(lines.trimEnd());
      report(lines.trim().split('\n').at(-1) ?? '');
    });
    const [status] = (await once(child, 'close')) as [number | null];
    if (status !== 0) {
      throw new Error(`uv ${parameters[0]} ended with status ${status}`);
    }
  };
  await mkdir(storage, { recursive: true });
  await chmod(uv, 0o755); // A .vsix that was packed on Windows has no modes.
  await run('venv', '--clear', '--python', PYTHON, target);
  const constraints = vscode.Uri.file(path.join(carried, 'constraints.txt')).toString(); // uv splits a path at spaces.
  await run('pip', 'install', '--compile-bytecode', '--python', target, '--constraint', constraints, ...wheel);
  await writeFile(path.join(target, WHOLE), '');
  const older = (await readdir(storage)).map((name) => path.join(storage, name)).filter((each) => each !== target);
  await Promise.allSettled(older.map((each) => rm(each, { recursive: true })));
}

function environment(context: vscode.ExtensionContext): string {
  const { version } = context.extension.packageJSON as { version: string };
  return path.join(context.globalStorageUri.fsPath, `server-${version}`);
}

function scriptIn(environment: string, name: string): string {
  return IS_WINDOWS ? path.join(environment, 'Scripts', `${name}.exe`) : path.join(environment, 'bin', name);
}
