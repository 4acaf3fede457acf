import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { assertRejected, nativePath, useStage, wine } from '../support/stage.js';

describe('apps', () => {
  const stage = useStage();
  const launch = (agent, app) => agent.call('computer_launch_app', { app });

  test('a listed editor starts by its id', async () => {
    const agent = await stage.connect();
    const ids = (await agent.call('computer_list_apps')).header.apps.map(({ id }) => id);
    assert.ok(ids.includes('notepad') && ids.includes('wordpad'), `${ids}`);
    const reply = await launch(agent, 'notepad');
    assert.equal(reply.status, 'launched', `${reply}`);
    assert.equal(reply.header.windows[0].app, 'notepad.exe');
  });

  test('a program starts by its path', async () => {
    const reply = await launch(await stage.connect(), 'C:/windows/system32/winecfg.exe');
    assert.equal(reply.status, 'launched', `${reply}`);
    assert.equal(reply.header.windows[0].app, 'winecfg.exe');
  });

  test('consoles, scripts, arguments and relative paths are refused', async () => {
    const agent = await stage.connect();
    const script = join(stage.scratch(), 'run.bat');
    writeFileSync(script, 'notepad\r\n');
    copyFileSync(script, `${script}.exe`);
    for (const [app, code] of [
      [String.raw`C:\windows\system32\hostname.exe`, 'APP_DENIED'],
      [nativePath(script), 'APP_DENIED'],
      [nativePath(`${script}.exe`), 'APP_DENIED'],
      [String.raw`C:\windows\notepad.exe a.txt`, 'APP_UNKNOWN'],
      [String.raw`C:\windows\notepad.exe:stream`, 'INVALID_ARGUMENT'],
      [String.raw`..\notepad.exe`, 'INVALID_ARGUMENT'],
    ])
      assertRejected(await launch(agent, app), code);
  });

  test('the Run dialog is not listed', async () => {
    const agent = await stage.connect();
    stage.spawn(wine, ['rundll32', 'shell32.dll,#61']);
    await stage.xdotool('search', '--sync', '--onlyvisible', '--name', '^Run$');
    const { windows, excluded } = (await agent.call('computer_list_windows')).header;
    assert.ok(excluded > 0 && !windows.some(({ title }) => title === 'Run'));
  });
});
