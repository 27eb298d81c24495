import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { FluentResource } from '@fluent/bundle';
import { link, scenario } from './rig.js';

const web = fileURLToPath(new URL('..', import.meta.url));
const read = (path) => readFileSync(web + path, 'utf8');

/** Each id with the variables that its message uses. */
function entries(path) {
  const { body } = new FluentResource(read(path));
  // The parser passes over an entry that it cannot read.
  assert.equal(body.length, read(path).match(/^[a-z][\w-]* =/gm).length, path);
  const variables = (value) => new Set(JSON.stringify(value).match(/(?<="var","name":")\w+/g));
  return new Map(body.map(({ id, value }) => [id, variables(value)]));
}

test('every message that the page names is in both languages, and no other', () => {
  const code = ['app', 'src/host']
    .flatMap((folder) =>
      readdirSync(web + folder, { recursive: true }).map((it) => `${folder}/${it}`),
    )
    .filter((path) => /\.(tsx?|rs)$/.test(path) && !path.includes('generated'))
    .map(read)
    .join('');
  const [english, japanese] = ['en', 'ja'].map((tag) => entries(`app/locales/${tag}.ftl`));
  const [session] = ['en/session', 'ja/session', 'en/lessons', 'ja/lessons'].map((name) =>
    entries(`../xreversi-session/locales/${name}.ftl`),
  );
  assert.deepEqual(japanese, english);
  const named = [...code.matchAll(/\b(?:t|Message::new)\(\s*['"]([\w-]+)['"]/g)].map(
    ([, id]) => id,
  );
  assert.ok(named.length > 200);
  assert.deepEqual(
    named.filter((id) => english.has(id) === session.has(id)),
    [],
  );
  assert.deepEqual(
    [...english.keys()].filter((id) => !named.includes(id) && !code.includes(`"${id}"`)),
    [],
  );
});

scenario(
  "the page follows the browser's language, until a switch overrides it",
  { locale: 'ja-JP' },
  async ({ visit }) => {
    const tab = await visit(link('f5d6c3d3c4'));
    const lang = () => tab.page.evaluate(() => document.documentElement.lang);
    await tab.sees('一時停止中');
    await tab.page.locator('.controls').getByRole('button', { name: '検討' }).click();
    await tab.sees('虎定石');
    assert.equal(await lang(), 'ja');
    await tab.menu('表示', 'English');
    await tab.sees('Tiger');
    await tab.page.reload();
    await tab.sees('Tiger');
    assert.equal(await lang(), 'en');
  },
);
