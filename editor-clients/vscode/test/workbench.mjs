// A real VS Code for the tests: code-server with our .vsix, driven in Chromium. It reaches nothing but loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import which from 'which';

const TIMEOUT_MS = 30_000;
const QUIET = {
  'telemetry.telemetryLevel': 'off',
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'security.workspace.trust.startupPrompt': 'never',
  'security.workspace.trust.banner': 'never',
  'editor.minimap.enabled': false,
  'editor.unicodeHighlight.nonBasicASCII': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'editor.wordWrap': 'on',
  'editor.fontSize': 15,
  'breadcrumbs.enabled': false,
};

export async function until(what, condition, timeout = TIMEOUT_MS) {
  for (const deadline = Date.now() + timeout; !(await condition()); await sleep(25)) {
    if (Date.now() > deadline) {
      throw new Error(`Timed out waiting for ${what}.`);
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export class Workbench {
  folder = mkdtempSync(path.join(tmpdir(), 'yakugo-vscode-'));
  workspace = path.join(this.folder, 'drafts');

  /** The workspace is not trusted, and no yakugo is on the PATH. */
  async start(files, machineSettings) {
    const program = which.sync('code-server');
    const [user, port] = [path.join(this.folder, 'user'), await freePort()];
    this.write('../user/User/settings.json', JSON.stringify(QUIET));
    this.write('../user/Machine/settings.json', JSON.stringify(machineSettings));
    Object.entries(files).forEach(([name, text]) => this.write(name, text));
    const others = process.env.PATH.split(path.delimiter).filter((each) => !existsSync(path.join(each, 'yakugo')));
    const env = {
      ...process.env,
      PATH: [path.dirname(program), ...others].join(path.delimiter), // Its own Node must come first.
      EXTENSIONS_GALLERY: '{}',
      XDG_CONFIG_HOME: this.folder,
      XDG_DATA_HOME: this.folder,
      YAKUGO_HOME: path.join(this.folder, 'home'),
    };
    const folders = ['--user-data-dir', user, '--extensions-dir', path.join(this.folder, 'extensions')];
    const vsix = realpathSync(`yakugo-${process.platform}-${process.arch}.vsix`);
    execFileSync(program, [...folders, '--install-extension', vsix], { env });
    const options = ['--auth', 'none', '--bind-addr', `127.0.0.1:${port}`, '--disable-telemetry'];
    this.server = spawn(program, [...folders, ...options, '--disable-update-check'], {
      env,
      detached: true,
      stdio: 'ignore',
    });
    const address = `http://127.0.0.1:${port}`;
    await until('code-server', () => fetch(`${address}/healthz`).catch(() => false));
    const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
    this.browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? which.sync('chromium'), args });
    this.page = await this.browser.newPage({ viewport: { width: 1100, height: 640 } });
    this.page.setDefaultTimeout(TIMEOUT_MS);
    this.keys = this.page.keyboard;
    this.devTools = await this.page.context().newCDPSession(this.page);
    await this.page.route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => route.abort(),
    );
    await this.page.goto(`${address}/?folder=${encodeURIComponent(this.workspace)}`);
  }

  async stop() {
    await this.browser?.close();
    if (this.server) {
      process.kill(-this.server.pid); // The whole group that we started: the program is only a wrapper.
      await once(this.server, 'close');
    }
    rmSync(this.folder, { recursive: true, maxRetries: 10 });
  }

  write(name, text) {
    mkdirSync(path.dirname(path.join(this.workspace, name)), { recursive: true });
    writeFileSync(path.join(this.workspace, name), text, { mode: 0o755 });
  }

  async open(name) {
    await this.page.getByRole('treeitem', { name }).click();
    await this.page.locator('.tab.active', { hasText: name }).waitFor();
    await this.page.locator('.editor-instance .view-line').first().click();
    await this.keys.press('Control+Home');
    this.name = name;
  }

  /** At a human pace: what a key means can depend on the extension having seen the last. */
  async press(key) {
    await this.keys.press(key);
    await sleep(300);
  }

  async run(command) {
    await this.keys.press('F1');
    await this.page.locator('.quick-input-box input').fill(`>${command}`);
    await this.page.locator('.quick-input-list .focused', { hasText: command }).waitFor();
    await this.keys.press('Enter');
  }

  /** Saves the open file until it holds the text. */
  async holds(text) {
    const saved = () => readFileSync(path.join(this.workspace, this.name), 'utf8');
    await until(
      JSON.stringify(text),
      async () => {
        await this.keys.press('Control+S');
        await sleep(150);
        return saved().includes(text);
      },
      20_000,
    ).catch((error) => Promise.reject(new Error(`${error.message} The file holds: ${saved()}`)));
  }

  /** What stands in grey: the decorations, and then any ghost text. */
  suggestions() {
    return this.page
      .locator('.editor-instance .view-lines')
      .first()
      .evaluate((lines) => {
        const all = (selector) => [...lines.querySelectorAll(selector)];
        const content = (each) => globalThis.getComputedStyle(each, '::after').content;
        const drawn = all('[class*="ced-"]')
          .map(content)
          .filter((each) => each !== 'none')
          .map((each) => JSON.parse(each));
        const ghost = all('[class*="ghost-text"]')
          .map((each) => each.textContent)
          .join('')
          .replace(/\s/g, ' ')
          .trim();
        return ghost ? [...drawn, ghost] : drawn;
      });
  }

  async shows(suggestion) {
    await until(`"${suggestion}" in grey`, async () => (await this.suggestions()).includes(suggestion));
  }

  squiggles() {
    return this.page.locator('.editor-instance .squiggly-warning').count();
  }

  compose(text) {
    return this.devTools.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  }

  async screenshot(name, clip) {
    if (process.env.SCREENSHOTS) {
      await sleep(500);
      await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), clip });
    }
  }
}
