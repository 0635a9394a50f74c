// Builds yakugo-PLATFORM.vsix, with the server's wheel and uv: npm run package [-- PLATFORM]. It needs Python with pip.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { buildSync } from 'esbuild';

const UV = 'uv==0.14.1';
const WHEEL_TAGS = {
  'linux-x64': 'manylinux2014_x86_64',
  'linux-arm64': 'manylinux2014_aarch64',
  'darwin-arm64': 'macosx_11_0_arm64',
  'win32-x64': 'win_amd64',
};
const target = process.argv[2] ?? `${process.platform}-${process.arch}`;
const python = process.env.PYTHON ?? (process.platform === 'win32' ? 'python' : 'python3');
const pip = (...parameters) => execFileSync(python, ['-m', 'pip', '--quiet', ...parameters], { stdio: 'inherit' });
if (!WHEEL_TAGS[target]) {
  throw new Error(`There is no platform ${target}. There are: ${Object.keys(WHEEL_TAGS).join(', ')}.`);
}

rmSync('out', { recursive: true, force: true });
buildSync({
  entryPoints: ['src/extension.ts'],
  outfile: 'out/extension.js',
  bundle: true,
  minify: true,
  platform: 'node',
  external: ['vscode'],
});

pip('wheel', '--no-deps', '--wheel-dir', 'out/server', path.join('..', '..'));
copyFileSync('../../constraints.txt', 'out/server/constraints.txt');
copyFileSync('../../LICENSE', 'out/LICENSE');
for (const name of readdirSync('node_modules').filter((each) =>
  /^(vscode-|which$|isexe$|semver$|minimatch$)/.test(each),
)) {
  const licence = readdirSync(`node_modules/${name}`).find((file) => /^licen[cs]e/i.test(file));
  cpSync(`node_modules/${name}/${licence}`, `out/licences/${name}.txt`);
}

const scratch = mkdtempSync(path.join(tmpdir(), 'yakugo-'));
pip('install', '--target', scratch, '--only-binary', ':all:', '--platform', WHEEL_TAGS[target], UV);
for (const file of readdirSync(scratch, { recursive: true })) {
  const name = path.basename(file);
  if (/^(bin|Scripts)[/\\]uv(\.exe)?$/.test(file) || name.startsWith('LICENSE')) {
    cpSync(path.join(scratch, file), name.startsWith('LICENSE') ? `out/licences/uv-${name}` : `out/server/${name}`);
  }
}
rmSync(scratch, { recursive: true });

const options = { dependencies: false, allowMissingRepository: true, skipLicense: true, rewriteRelativeLinks: false };
await createVSIX({ target, packagePath: `yakugo-${target}.vsix`, ...options });
