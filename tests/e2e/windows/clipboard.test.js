import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { native, SAMPLE, until, useStage } from '../support/stage.js';

describe('the clipboard', () => {
  const stage = useStage();

  test('carries text into a self-drawn window exactly, and is given back for good', async () => {
    const text = `${SAMPLE}\nsecond line`;
    const agent = await stage.connect();
    await (await stage.fixture(agent, 'clipper')).command('copy mine');
    const canvas = await stage.fixture(agent, 'canvas');
    const clicked = await agent.act(await agent.observe(canvas.window), 'click', {
      x: 300,
      y: 300,
    });
    const typed = await agent.act(clicked, 'type_text', { text, input_mode: 'visual' });
    assert.deepEqual(typed.header.clipboard, {
      write_verified: true,
      restored: true,
      retained: false,
    });
    await agent.close();

    const next = await stage.connect();
    const { id } = await stage.window(next, canvas.title);
    await next.act(await next.observe(id), 'press_key', { key: 'ctrl+v' });
    const pasted = await canvas.received('paste');
    assert.deepEqual(
      pasted.map((event) => event.text),
      [text, 'mine'],
    );
  });

  test('is not touched by typing with keys', async () => {
    const agent = await stage.connect();
    const canvas = await stage.fixture(agent, 'canvas');
    const state = await agent.observe(canvas.window);
    await agent.act(state, 'type_text', { text: SAMPLE, input_mode: 'keys' });
    const events = await canvas.received('text', 'paste');
    assert.ok(events.every(({ event }) => event === 'text'));
    assert.equal(events.map(({ text }) => text).join(''), SAMPLE);
  });

  test("has the user's picture again after a paste", { skip: native }, async () => {
    const [picture, after] = ['before.bmp', 'after.bmp'].map((name) => join(stage.scratch(), name));
    await stage.run('convert', ['-size', '64x48', 'gradient:red-blue', `BMP3:${picture}`]);
    const xclip = ['-selection', 'clipboard', '-target', 'image/bmp'];
    const owner = stage.spawn('xclip', [...xclip, '-quiet', picture]);
    await until(async () => (await stage.run('xclip', [...xclip, '-out'])).status === 0, 'xclip');

    const { stdout } = await stage.deskhand(['doctor', '--self-test', '--json']);
    const check = JSON.parse(stdout).checks.find(({ name }) => name === 'clipboard');
    assert.equal(check.result, 'pass', stdout);
    await until(() => owner.exitCode !== null, 'xclip to lose the clipboard');
    await stage.run('sh', ['-c', `xclip ${xclip.join(' ')} -out >${after}`]);
    assert.equal(
      (await stage.run('compare', ['-metric', 'AE', picture, after, 'null:'])).status,
      0,
    );
  });
});
