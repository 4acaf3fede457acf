// The update notice, against a registry on loopback.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { version } from '../../dsh/launcher/package.js';
import { unpackInto } from './support/profile.js';

const profile = mkdtempSync(join(tmpdir(), 'deskhand-update-'));
const { announceUpdate } = await import(join(unpackInto(profile), 'dsh/plugin/update.js'));
const requests = [];
let answer;
const registry = createServer((request, response) => {
  requests.push(request.url);
  response.end(answer);
}).listen(0, '127.0.0.1');
await once(registry, 'listening');
process.env.npm_config_registry = `http://127.0.0.1:${registry.address().port}/mirror/`;
process.env.DSH_HOME = profile;

after(() => {
  registry.close().closeAllConnections();
  rmSync(profile, { recursive: true });
});

const installedAs = (deskhand) =>
  writeFileSync(join(profile, 'package.json'), JSON.stringify({ dependencies: { deskhand } }));

it('never asks about a copy from a file or git', async (test) => {
  for (const source of [
    'file:../a.tgz',
    'a.tgz',
    'link:a',
    './a',
    'git+file:///a',
    'github:a/b',
    'a/b',
    undefined,
  ]) {
    installedAs(source);
    await announceUpdate(test.signal);
  }
  assert.deepEqual(requests, []);
});

it('asks once a day, failure or not, and tells once of each newer version', async (test) => {
  installedAs(`^${version}`);
  const notice = test.mock.method(console, 'error', () => {});
  let now = Date.now();
  test.mock.method(Date, 'now', () => now);
  const versions = [version, '0.0.1', '9.0.0', '9.0.0', '10.0.0-rc.1', '11.0.0 <b>', '10.0.0'];
  for (answer of ['not JSON', ...versions.map((version) => JSON.stringify({ version }))]) {
    for (const hours of [2, 23]) {
      now += hours * 3600_000;
      await announceUpdate(test.signal).catch(() => {});
    }
  }
  assert.deepEqual(requests, Array(versions.length + 1).fill('/mirror/deskhand/latest'));
  const told = notice.mock.calls.map(({ arguments: [text] }) => /version (\S+)/.exec(text)[1]);
  assert.deepEqual(told, ['9.0.0', '10.0.0']);
});
