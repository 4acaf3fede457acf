// Many calls at once, a resident that is slow to answer, and a disk that is full.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, it } from 'node:test';
import { builds } from '../../../scripts/driver/desktop.js';
import { LONG_DRAG } from '../support/devices.js';
import { ownStage, procEntry, residentOf, whileSuspended } from '../support/processes.js';
import { RawClient } from '../support/raw.js';
import { commandFor, native, onWindows, program, until, useStage } from '../support/stage.js';

const send = (client, name, args = {}) => client.send('tools/call', { name, arguments: args });
const sendMany = (count, ...call) => Array.from({ length: count }, () => send(...call));
const cancel = (client, requestId) => client.notify('notifications/cancelled', { requestId });
const threadsOf = (pid) => Number(/Threads:\s*(\d+)/.exec(procEntry(pid, 'status'))[1]);

/** The different error codes, or else statuses, of these calls. */
async function outcomes(client, ids) {
  const seen = new Set();
  for (const id of ids) {
    const { error, status } = JSON.parse((await client.response(id)).result.content[0].text);
    seen.add(error?.code ?? status);
  }
  return [...seen];
}

describe('pipelined calls', { skip: native }, () => {
  const stage = useStage();
  afterEach(() => new RawClient(stage).request('deskhand/resume'));

  /** A client with an observation of a canvas, and the arguments that name it. */
  async function observe() {
    const fixture = await stage.fixture(await stage.connect(), 'canvas');
    const client = new RawClient(stage);
    const { window } = fixture;
    const { observation_id } = await client.call('computer_get_window_state', { window });
    return { client, fixture, bound: { window, observation_id } };
  }

  // Wine and the sanitizers reserve far more than that, so this is always the plain Linux build.
  it('are all answered in 1 GiB of address space', { skip: onWindows }, async (t) => {
    const own = await ownStage(t);
    const command = ['prlimit', ['--as=1073741824', join(builds, 'linux/deskhand'), 'mcp']];
    const clients = Array.from({ length: 4 }, () => new RawClient(own, { command }));
    await own.fixture(undefined, 'form');
    const look = async () => (await clients[0].call('computer_list_windows')).windows[0]?.id;
    const window = await until(look, 'the window');
    assert.match(procEntry(await residentOf(own), 'limits'), /address space +1073741824/);
    const results = clients.map((each) =>
      outcomes(each, sendMany(100, each, 'computer_get_window_state', { window })),
    );
    assert.deepEqual(await Promise.all(results), Array(4).fill(['observed']));
  });

  it('take few threads, and a cancellation behind them is heard', async () => {
    const { client, fixture, bound } = await observe();
    const resident = await residentOf(stage);
    const drag = send(client, 'computer_drag', { ...bound, ...LONG_DRAG });
    await fixture.waitFor({ event: 'down' });
    const lists = sendMany(1000, client, 'computer_list_windows');
    await client.request('ping');
    assert.ok(threadsOf(resident) < 50);
    if (!onWindows) assert.ok(threadsOf(client.process.pid) < 50);
    for (const id of [...lists.splice(50), drag]) cancel(client, id);
    assert.ok((await fixture.waitFor({ event: 'up' })).x < 400);
    assert.deepEqual(await outcomes(client, lists), ['observed']);
    client.process.stdin.end();
    await until(() => client.process.exitCode === 0, 'the server to end');
    assert.deepEqual(client.messages, []);
  });

  for (const [name, stop] of Object.entries({
    computer_stop: (client) => send(client, 'computer_stop'),
    'deskhand/stop': (client) => client.send('deskhand/stop'),
  }))
    it(`are all ended by a ${name} behind them, even if a resumption follows`, async () => {
      const { client, fixture, bound } = await observe();
      const drag = send(client, 'computer_drag', { ...bound, ...LONG_DRAG });
      await fixture.waitFor({ event: 'down' });
      const lists = sendMany(400, client, 'computer_list_windows');
      await client.response(stop(client));
      await client.request('deskhand/resume');
      assert.deepEqual(await outcomes(client, [drag, ...lists]), ['STOPPED']);
      assert.ok((await fixture.waitFor({ event: 'up' })).x < 400);
    });

  it('keep their order', async () => {
    const { client, fixture, bound } = await observe();
    const lists = sendMany(40, client, 'computer_list_windows');
    // The first to run ends the observation for the rest.
    const presses = [...'abcdefghijklmnopqrstuvwxyz'].map((key) =>
      send(client, 'computer_press_key', { ...bound, key }),
    );
    assert.deepEqual(await outcomes(client, lists), ['observed']);
    assert.deepEqual(await outcomes(client, presses), ['dispatched', 'STALE_OBSERVATION']);
    assert.deepEqual(
      (await fixture.received('text')).map(({ text }) => text),
      ['a'],
    );
  });

  it("pass a long wait of their own client, and any number of another's", async () => {
    const agent = await stage.connect();
    const { window } = await stage.fixture(agent, 'form');
    const [one, many] = [new RawClient(stage), new RawClient(stage)];
    const wait = ['computer_wait_for', { window, name: 'Applied 1', timeout_ms: 40000 }];
    const [first, rest] = [sendMany(1, one, ...wait), sendMany(40, many, ...wait)];
    assert.deepEqual(await outcomes(one, sendMany(20, one, 'computer_list_windows')), ['observed']);
    await agent.click(await agent.observe(window), 'button', 'Apply');
    assert.deepEqual(await outcomes(one, first), ['observed']);
    assert.deepEqual(await outcomes(many, rest), ['observed']);
  });

  it('are refused past what can be kept waiting', async () => {
    const { client, fixture, bound } = await observe();
    const drag = send(client, 'computer_drag', { ...bound, ...LONG_DRAG });
    await fixture.waitFor({ event: 'down' });
    const ids = await whileSuspended(await residentOf(stage), async () => {
      const sent = sendMany(80, client, 'computer_type_text', { text: 'x'.repeat(1_000_000) });
      assert.match((await client.response(sent.pop())).error.message, /too many calls are waiting/);
      return sent;
    });
    for (const id of [...ids, drag]) cancel(client, id);
    assert.equal((await client.call('computer_list_windows')).status, 'observed');
  });

  it('can be cancelled while the resident is still being reached', async () => {
    const home = stage.scratch();
    await (await stage.connect()).call('computer_list_windows');
    const client = new RawClient(stage, { env: stage.settings(undefined, home) });
    await client.request('ping');
    await whileSuspended(await residentOf(stage), async () => {
      const id = send(client, 'computer_list_apps');
      client.send('deskhand/status');
      cancel(client, id);
      await client.request('ping');
    });
    client.process.stdin.end();
    await until(() => client.process.exitCode === 0, 'the server to end');
    const line = JSON.parse(readFileSync(join(home, 'audit/computer-use.jsonl'), 'utf8'));
    assert.deepEqual([line.method, line.code], ['computer_list_apps', 'CANCELLED']);
  });
});

describe('the audit log', { skip: native }, () => {
  const stage = useStage();

  async function open() {
    const home = stage.scratch();
    // A limit on the size of files stands for the full disk, and its signal would end Wine.
    const command = ['env', ['--ignore-signal=XFSZ', ...commandFor(program, ['mcp']).flat()]];
    const agent = new RawClient(stage, { command, env: stage.settings(undefined, home) });
    await agent.call('computer_list_windows');
    const path = join(home, 'audit/computer-use.jsonl');
    const lines = () => readFileSync(path, 'utf8').trimEnd().split('\n');
    return { agent, path, lines };
  }

  it('has whole lines after there was room for only half of one', async () => {
    const { agent, path, lines } = await open();
    const resident = await residentOf(stage);
    const limit = async (bytes) =>
      assert.equal((await stage.run('prlimit', [`--pid=${resident}`, `--fsize=${bytes}:`])).status, 0);
    await limit(statSync(path).size + 50);
    const reply = await agent.call('computer_list_windows');
    await limit('unlimited');
    assert.match(reply.audit_error, /cannot write/);
    await agent.call('computer_list_apps');
    assert.deepEqual(
      lines().map((line) => JSON.parse(line).method),
      ['computer_list_windows', 'computer_list_apps'],
    );
  });

  it('starts a new line after a piece that a crash left', async () => {
    const { agent, path, lines } = await open();
    appendFileSync(path, '{"time":"20');
    await agent.call('computer_list_apps');
    assert.equal(JSON.parse(lines()[2]).method, 'computer_list_apps');
  });
});
