// What is denied stays denied by every route.
import assert from 'node:assert/strict';
import { copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { Agent } from '../../../scripts/driver/agent.js';
import { LONG_TEXT } from '../support/devices.js';
import { Fixture } from '../../../scripts/driver/fixture.js';
import { boxOf } from '../support/pixels.js';
import { assertRejected, fixturePath, program, until, useStage } from '../support/stage.js';

describe('denied windows', () => {
  const stage = useStage();
  const list = async (agent) => (await agent.call('computer_list_windows')).header;

  /** A fixture under the name of a denied program. */
  async function startAs(name, fixture, ...args) {
    const path = join(stage.scratch(), name);
    copyFileSync(fixturePath(fixture), path);
    const started = new Fixture(`${path}.log`, 'My notes');
    stage.spawn(path, [started.log, started.title, ...args]);
    return Object.assign(started, await started.waitFor({ event: 'ready' }));
  }

  it('a terminal is counted but not named, and cannot be reached by name, pid or handle', async () => {
    const agent = await stage.connect();
    const terminal = stage.spawn('xterm', ['-title', 'harmless notes']);
    const { windows } = await until(
      async () => ((found) => found.excluded === 1 && found)(await list(agent)),
      'the terminal',
    );
    assert.deepEqual(windows, []);
    const apps = await stage.connect({ args: ['--tools', 'app'] });
    assert.deepEqual((await apps.call('list_apps')).header.apps, []);
    for (const app of [
      'xterm',
      `pid:${terminal.pid}`,
      `hwnd:${await stage.xdotool('search', '--name', 'harmless')}`,
    ]) {
      const reply = await apps.call('get_app_state', { app });
      assertRejected(reply, 'APP_DENIED');
      assert.doesNotMatch(`${reply}`, /harmless/);
    }
    assertRejected(await apps.call('get_app_state', { app: 'harmless' }), 'WINDOW_UNKNOWN');
  });

  it('none is launched by id, path or link, even if it is allowed; nor is a shell or an unknown program', async () => {
    const link = join(stage.scratch(), 'notes');
    symlinkSync('/usr/bin/xterm', link);
    const agent = await stage.connect({
      settings: { allowedApps: ['xterm', 'notes', 'dash', 'bash'] },
    });
    for (const app of [
      'debian-xterm',
      'xterm',
      '/usr/bin/xterm',
      link,
      '/bin/sh',
      '/bin/bash',
      'chromium',
      fixturePath('canvas'),
    ])
      assertRejected(await agent.call('computer_launch_app', { app }), 'APP_DENIED');
    for (const app of ['galculator --help', '/usr/bin/galculator; xterm'])
      assertRejected(await agent.call('computer_launch_app', { app }), 'APP_UNKNOWN');
    assert.deepEqual(await list(agent), { status: 'observed', windows: [], excluded: 0 });
    assert.ok(
      !(await agent.call('computer_list_apps')).header.apps.some(({ id }) =>
        /term|chromium/.test(id),
      ),
    );
  });

  it('an allowed program is launched by path, and outlives its client', async () => {
    const agent = await stage.connect({ settings: { allowedApps: ['canvas'] } });
    const { windows } = (await agent.call('computer_launch_app', { app: fixturePath('canvas') }))
      .header;
    await agent.close();
    const later = await stage.connect();
    await later.act(await later.observe(windows[0].id), 'secondary_action', {
      element_index: 0,
      action: 'close',
    });
  });

  it('a title alone denies nothing, and a dialog of a denied app is denied', async () => {
    const agent = await stage.connect();
    await stage.fixture(agent, 'form', { title: 'password ideas - Terminal' });
    const vault = await startAs('keepassxc', 'form');
    await vault.command('ask');
    const { windows } = await until(
      async () => ((found) => found.excluded === 2 && found)(await list(agent)),
      'its dialog',
    );
    assert.deepEqual(
      windows.map(({ title }) => title),
      ['password ideas - Terminal'],
    );
  });

  it('one that lies over the target is in no screenshot, and gets no keys when it takes the focus', async () => {
    const agent = await stage.connect();
    const fixture = await stage.fixture(agent, 'form');
    const vault = await startAs('keepassxc', 'canvas', 'topmost');
    await fixture.command('move 100 100');
    await vault.command('move 150 150');
    let state = await agent.observe(fixture.window);
    assert.equal(boxOf(state.image, [255, 0, 0]), undefined);
    state = await agent.act(state, 'select_text', {
      element_index: state.find('edit', 'Notes').index,
      text: 'two',
    });
    const typing = agent.attempt(state, 'type_text', LONG_TEXT);
    await fixture.waitFor({ event: 'changed' });
    await vault.command('activate');
    assert.equal((await typing).code, 'FOCUS_REQUIRED');
    assert.deepEqual(await vault.received('text'), []);
  });

  it("the host's own window is denied to its client, and to no other", async () => {
    const host = new Fixture(join(stage.scratch(), 'log'), 'The host');
    const hosted = new Agent({
      command: fixturePath('canvas'),
      args: [host.log, host.title, 'hosting', program, 'mcp'],
      env: stage.env,
    });
    stage.agents.push(await hosted.connect());
    const { id } = await stage.window(await stage.connect(), host.title);
    assert.deepEqual(await list(hosted), { status: 'observed', windows: [], excluded: 1 });
    const reply = await hosted.call('computer_get_window_state', { window: id });
    assertRejected(reply, 'APP_DENIED');
    assert.match(reply.header.error.message, /host/);
  });
});
