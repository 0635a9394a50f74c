// One writer's first hour, in order. With YAKUGO_TEST_PROGRAM set to a server, the install is skipped.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

import { until, Workbench } from './workbench.mjs';

const PROGRAM = process.env.YAKUGO_TEST_PROGRAM;
const PAPER = String.raw`\section{Introduction}\label{sec:序論}

The no-nuke 運動 is as active as ever before~\cite{mori2020}.

This paper 提案する a 効率的な method. % 要確認

Our results 示す that $x_{最大}$ does not depend on the size.
`;
const WITHOUT_ARTICLES = 'We propose new method. Accuracy of method is higher than that of baseline.';
const CORPUS = `These results show that the method is robust to noise.
Our results suggest that larger samples are needed.
The measurements indicate that the <b>sensor</b> drifts over time.
Earlier results show that heavy use of the pump shortens its life.
`;
const bench = new Workbench();
let hasFailed = false;
const trap = path.join(bench.workspace, 'trap');

before(() => {
  const files = {
    'paper.tex': PAPER,
    'notes.md': 'He gets some  at the gym.\n',
    'memo.typ': '#set text(font: "游明朝")\r\nThe *速度* of the 実験 has a big effect to the results.\r\n',
    'articles.md': `# Results of experiment\n\n${WITHOUT_ARTICLES}\n`,
    'report.ja.md': readFileSync('../../tests/samples/report.ja.md'),
    'report.en.md': readFileSync('../../tests/samples/report.en.md'),
    'baths.md': 'Both of the 恒温槽 were kept in the dark.\n',
    'papers/sensors.txt': CORPUS,
    trap: '#!/bin/sh\ntouch "$0.ran"\n',
    '.vscode/settings.json': JSON.stringify({ 'yakugo.path': trap }),
  };
  return bench.start(files, PROGRAM ? { 'yakugo.path': PROGRAM } : {});
});
after(() => bench.stop());

/** Each builds on the last, so the first that fails ends the run. */
function step(name, run) {
  test(name, async (context) => {
    if (hasFailed) {
      return context.skip();
    }
    await run(context).catch(async (error) => {
      hasFailed = true;
      await bench.screenshot('failure');
      throw error;
    });
  });
}

step('a new user is offered the server, and gets it', async (context) => {
  if (PROGRAM) {
    return context.skip();
  }
  await bench.open('paper.tex');
  await bench.page.locator('.notification-toast').getByRole('button', { name: 'Install' }).click();
  await bench.page.locator('.notification-toast').getByText('Installing yakugo').waitFor();
  await until('the first flag', () => bench.squiggles(), 600_000);
});

step('Japanese in the prose is flagged and counted', async () => {
  await bench.open('paper.tex');
  await until('four flags', async () => (await bench.squiggles()) === 4);
  await bench.page.locator('.statusbar').getByText('訳語 4').waitFor();
});

step('an untrusted workspace has not chosen the program', async () => {
  await bench.page.locator('.statusbar').getByText('Restricted Mode').waitFor();
  assert.equal(existsSync(`${trap}.ran`), false);
});

step('each span gets its English in grey', async () => {
  await until('four suggestions', async () => (await bench.suggestions()).length === 4);
  assert.deepEqual((await bench.suggestions()).slice(0, 3), ['movement', 'proposes', 'efficient']);
  await bench.screenshot('inline', { x: 323, y: 35, width: 760, height: 190 });
});

step('keys go to a span, cycle and take the suggestion', async () => {
  await bench.press('Alt+J');
  await bench.press('Alt+]');
  await until('the second candidate', async () => /^campaign 2\/\d$/.test((await bench.suggestions())[0]));
  await bench.press('Tab');
  await bench.holds('The no-nuke campaign is');
  await bench.press('Control+Z');
  await bench.holds('The no-nuke 運動 is');
});

step('elsewhere Tab is a tab', async () => {
  await bench.press('Control+End');
  await bench.press('Tab');
  await bench.holds('size.\n    ');
});

step('a quick fix mends the article too', async () => {
  await bench.press('Control+Home');
  for (let count = 0; count < 3; count++) {
    await bench.press('Alt+J');
  }
  await bench.press('Control+.');
  await bench.page
    .locator('.action-widget')
    .getByText(/^efficient · \d+ hits? for/)
    .waitFor();
  await bench.press('Enter');
  await bench.holds('提案する an efficient method');
});

step('a corpus is added from the palette, with a picker', async () => {
  await bench.run('yakugo: Add a Corpus');
  await bench.page.locator('.quick-input-list').getByText('A folder of papers').click();
  await bench.page.locator('.quick-input-list').getByText('papers', { exact: true }).click();
  await until('the folder', async () =>
    /papers\/$/.test(await bench.page.locator('.quick-input-box input').inputValue()),
  );
  await bench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await bench.page.locator('.quick-input-widget').getByText('A name for this corpus').waitFor();
  await bench.press('Enter');
  const progress = bench.page.locator('.notification-toast', { hasText: 'Adding the corpus "papers"' });
  await progress.getByRole('button', { name: 'Cancel' }).waitFor();
  await bench.page.locator('.notification-toast').getByText('papers: 1 file added').waitFor();
  await bench.run('Notifications: Clear All Notifications');
});

step('hover shows nuances and marked examples', async () => {
  await bench.open('paper.tex');
  await bench.press('Shift+Alt+J');
  await bench.shows('movement');
  await bench.run('Show or Focus Hover');
  const hover = bench.page.locator('.monaco-hover:not(.hidden)');
  await hover.locator('blockquote strong', { hasText: 'results show that' }).first().waitFor();
  assert.match(await hover.innerText(), /見せる[^]*<b>sensor<\/b>/);
  await bench.screenshot('hover', { x: 323, y: 35, width: 760, height: 480 });
  await bench.press('Escape');
});

step('nothing shows while an input method composes, and Tab takes the confirmed word', async () => {
  await bench.open('notes.md');
  for (let count = 0; count < 'He gets some '.length; count++) {
    await bench.keys.press('ArrowRight');
  }
  for (const text of ['う', 'うｎ', 'うん', 'うんどう', '運動']) {
    await bench.compose(text);
    await sleep(text.length > 1 ? 900 : 150);
    assert.deepEqual([await bench.suggestions(), await bench.squiggles()], [[], 0]);
  }
  await bench.keys.insertText('運動');
  await bench.shows('exercise');
  await until('the flag', () => bench.squiggles());
  await bench.press('Tab');
  await bench.holds('He gets some exercise at the gym.');
});

step('all Japanese is replaced from the palette, in a markup that VS Code does not know', async () => {
  await bench.open('memo.typ');
  await bench.shows('speed');
  await bench.run('yakugo: Replace All Japanese');
  await bench.holds('"游明朝")\r\nThe *speed* of the experiment has');
});

step('alternatives to an English word are compared', async () => {
  await bench.press('Control+End');
  for (let count = 0; count < '\n to the results.'.length; count++) {
    await bench.keys.press('ArrowLeft');
  }
  await bench.run('yakugo: Compare Alternatives');
  await bench.page
    .locator('.action-widget')
    .getByText(/^effect on/)
    .waitFor();
  await bench.screenshot('compare');
  await bench.press('Enter');
  await bench.holds('a big effect on the results.');
});

step('articles go in as one edit, or one by one', async () => {
  await bench.open('articles.md');
  await bench.run('yakugo: Insert Articles');
  await bench.holds('# Results of experiment\n\nWe propose a new method. The accuracy of the method is');
  await bench.press('Control+Z');
  await bench.holds(WITHOUT_ARTICLES);
  await bench.page.locator('.squiggly-hint').first().waitFor();
  await bench.press('Control+Home');
  await bench.run('yakugo: Review Articles One by One');
  await bench.page.locator('.marker-widget').getByText('"a" may be missing before: new').waitFor();
  await bench.screenshot('articles');
  await bench.press('Control+.');
  await bench.page.locator('.action-widget').getByText(/^a · /).waitFor();
  await bench.press('Enter');
  await bench.holds('We propose a new method. Accuracy of method');
});

step('the open document is aligned with its translation', async () => {
  await bench.open('report.en.md');
  await bench.run('View: Keep Editor');
  await bench.open('report.ja.md');
  await bench.run('yakugo: Align a Document');
  await bench.page.locator('.quick-input-list').getByText('This document and report.en.md').click();
  await bench.page.locator('.tab.active', { hasText: 'report.ja.aligned.tsv' }).waitFor();
  await bench.page.locator('.view-line', { hasText: /流量計の校正\s+Calibrating.the/ }).waitFor();
  await bench.page.getByRole('treeitem', { name: 'report.ja.aligned.tsv', selected: true }).waitFor();
});

step('the pairs are mined and saved, and the new term is offered first', async () => {
  await bench.run('yakugo: Mine Terms');
  await bench.page
    .locator('.view-line', { hasText: /恒温槽\s+thermobath/ })
    .first()
    .waitFor();
  await bench.page.getByRole('treeitem', { name: 'report.ja.terms.tsv', selected: true }).waitFor();
  await bench.screenshot('terms');
  await bench.run('yakugo: Save This List');
  await bench.page.locator('.notification-toast').getByText('glossary: terms added').waitFor();
  await bench.run('Notifications: Clear All Notifications');
  await bench.open('baths.md');
  await bench.shows('thermobaths');
});

step('a term is added by hand', async () => {
  await bench.press('Alt+J');
  await bench.run('yakugo: Add a Term');
  await bench.page.locator('.quick-input-widget').getByText('The Japanese term').waitFor();
  await bench.press('Enter');
  await bench.page.locator('.quick-input-widget').getByText('The English for 恒温槽').waitFor();
  await bench.keys.type('water bath\n');
  await bench.page.locator('.quick-input-list').getByText('The glossary of this project').click();
  await bench.shows('water baths');
  await bench.run('Notifications: Clear All Notifications');
});

step('a setting takes hold without a restart', async () => {
  await bench.open('paper.tex');
  await bench.shows('movement');
  await bench.run('yakugo: Turn Inline Suggestions On or Off');
  await until('no suggestions', async () => (await bench.suggestions()).length === 0);
  bench.write('yakugo.toml', 'keep = ["運動"]\nlanguage = "ja"\n');
  await bench.page.locator('.statusbar').getByText('訳語 2').waitFor();
  await bench.press('F8');
  await bench.page.locator('.marker-widget').getByText('英文中の日本語: 提案する').waitFor();
  await bench.press('Escape');
});

step('corpus search shows its examples', async () => {
  await bench.run('yakugo: Search Your Corpora');
  await bench.page.locator('.quick-input-widget').getByText('is any word').waitFor();
  await bench.keys.type('results * that\n');
  await bench.page.locator('.view-line', { hasText: /3.hits.for/ }).waitFor();
  await bench.page.locator('.view-line', { hasText: /Our.results.suggest/ }).waitFor();
});

step('the walkthrough opens a sample draft', async () => {
  await bench.run('View: Close All Editors');
  await bench.run('Welcome: Open Walkthrough');
  await bench.page.locator('.quick-input-list').getByText('Get Started with yakugo').click();
  await bench.page.getByText('Type Japanese, press Tab').click();
  await bench.page.getByRole('button', { name: 'Open a sample draft' }).click();
  await bench.page.locator('.view-line', { hasText: /He.gets.some.運動/ }).waitFor();
});
