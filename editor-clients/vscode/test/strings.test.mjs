import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';

const read = (name) => readFileSync(name, 'utf8');
const keys = (name) => Object.keys(JSON.parse(read(name))).sort();
const found = (text, pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();
const source = readdirSync('src')
  .map((name) => read(`src/${name}`))
  .join('');

test('each string of the manifest is there in both languages', () => {
  const used = found(read('package.json'), /"%([\w.]+)%"/g);
  assert.deepEqual(keys('package.nls.json'), used);
  assert.deepEqual(keys('package.nls.ja.json'), used);
});

test('each string of the code is there in Japanese', () => {
  assert.deepEqual(keys('l10n/bundle.l10n.ja.json'), found(source, /\bt\('([^']+)'/g));
});
