// Each way to install, outside the checkout, followed by the main job.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Agent } from '../../scripts/driver/agent.js';
import { Harness, openEditor, tarball } from '../dsh/support/harness.js';
import { observeEditor, saved, TEXT, typeAndSave } from '../dsh/support/job.js';
import { useStage } from '../e2e/support/stage.js';

const gitUrl = `git+${pathToFileURL(process.env.DESKHAND_REPOSITORY)}`;

describe('installing', () => {
  const stage = useStage();
  const cache = stage.scratch();
  const env = { XDG_CACHE_HOME: cache };

  async function installByNpm(source, ...options) {
    const prefix = stage.scratch();
    const args = ['install', '--global', '--prefix', prefix, '--offline', '--no-audit', ...options];
    const { status, stderr } = await stage.run('npm', [...args, source]);
    assert.equal(status, 0, stderr);
    return join(prefix, 'bin/deskhand');
  }

  async function mainJobOverMcp(command) {
    const { file, title } = await openEditor(stage);
    const agent = new Agent({ command, args: ['mcp'], env: { ...stage.env, ...env } });
    stage.agents.push(await agent.connect());
    const state = await agent.observe((await stage.window(agent, new RegExp(title))).id);
    await agent.act(await agent.act(state, 'type_text', { text: TEXT }), 'press_key', {
      key: 'ctrl+s',
    });
    await saved(file);
  }

  async function mainJobInDsh(test, source) {
    const dsh = await Harness.install(stage, 'headless', source, { options: [], env });
    test.after(() => dsh.close());
    const { file, title } = await openEditor(stage);
    const output = await dsh.turn(async (call) =>
      typeAndSave(call, await observeEditor(call, title), file),
    );
    assert.deepEqual(dsh.model.others, []);
    return output;
  }

  it('the tarball by npm builds nothing', async () => {
    const command = await installByNpm(tarball, '--ignore-scripts');
    await mainJobOverMcp(command);
    assert.equal((await stage.run(command, ['no-such-command'])).status, 2);
    assert.ok(!existsSync(join(cache, 'deskhand')));
  });

  it('a git URL names the command to run where there is no compiler', async () => {
    const command = await installByNpm(gitUrl, '--ignore-scripts');
    const PATH = stage.scratch();
    symlinkSync(process.execPath, join(PATH, 'node'));
    const { status, stderr } = await stage.run(command, ['--version'], { env: { ...env, PATH } });
    assert.equal(status, 1);
    assert.match(stderr, /^Run: sudo apt-get install gcc .*libyuv-dev/m);
  });

  it('a git URL by `dsh plugin add` builds the engine, and by npm uses that build', async (test) => {
    assert.match(await mainJobInDsh(test, gitUrl), /building the engine/);
    const command = await installByNpm(gitUrl);
    assert.equal((await stage.run(command, ['--version'], { env })).stderr, '');
    await mainJobOverMcp(command);
    const [build, ...others] = readdirSync(join(cache, 'deskhand'));
    assert.deepEqual([readdirSync(join(cache, 'deskhand', build)), others], [['deskhand'], []]);
  });

  it('a folder by `dsh plugin add`, which links it', (test) =>
    mainJobInDsh(test, process.env.DESKHAND_REPOSITORY));
});
