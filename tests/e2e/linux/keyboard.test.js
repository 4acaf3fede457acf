// Keys and text under other layouts, locks and held modifiers, and the rules of the clipboard.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, it } from 'node:test';
import { assertRejected, until, useStage } from '../support/stage.js';

const TEXT = 'yzYZ qQ @€{ äß é привет 你好 1!';

describe('the keyboard', () => {
  const stage = useStage();
  const layout = async (...args) => assert.equal((await stage.run('setxkbmap', args)).status, 0);
  const keymap = async () =>
    (await stage.run('xkbcomp', [stage.env.DISPLAY, '-'])).stdout
      .match(/^\s*key +<[^]*?};/gm)
      .filter((key) => /[a-zA-Z0-9] *[,\]]/.test(key.replace(/NoSymbol|Group\d/g, '')));
  afterEach(() => layout('us'));

  async function typesExactly({ agent, fixture, state }) {
    state = await agent.act(state, 'type_text', { text: TEXT, input_mode: 'keys' });
    state = await agent.act(state, 'press_key', { key: 'ctrl+z' });
    await agent.act(state, 'type_text', { text: TEXT });
    assert.equal((await fixture.received('text')).map(({ text }) => text).join(''), TEXT);
    assert.ok(
      fixture.events('key').some(({ key, modifiers }) => key === 'z' && `${modifiers}` === 'ctrl'),
    );
    assert.deepEqual(fixture.events('paste'), [{ event: 'paste', text: TEXT }]);
  }

  for (const name of ['de', 'fr', 'ru', 'ru,us', 'us(dvorak)'])
    it(`types exactly under the layout ${name}, and leaves it as it was`, async () => {
      await layout(name);
      const before = await keymap();
      await typesExactly(await stage.open('canvas'));
      assert.deepEqual(await keymap(), before);
    });

  it('keeps keys out of a password field that a busy application has not yet said has the focus', async () => {
    const { agent, fixture, state } = await stage.open('form');
    await fixture.command('busy 600');
    await fixture.waitFor({ event: 'busy' });
    const reply = await agent.attempt(state, 'type_text', {
      text: 'me\tsecret',
      input_mode: 'keys',
    });
    assert.equal(reply.status, 'outcome_unknown');
    assert.deepEqual(
      [await fixture.value('Name'), await fixture.value('Password')],
      ['me', undefined],
    );
  });

  it('types exactly with Caps Lock on, and leaves it on', async () => {
    const opened = await stage.open('canvas');
    await stage.xdotool('key', 'Caps_Lock');
    await typesExactly(opened);
    await stage.xdotool('key', '38', 'Caps_Lock');
    assert.equal((await opened.fixture.received('text')).at(-1).text, 'A');
  });

  it('is not affected by a modifier that the user holds, and waits for their button', async () => {
    const opened = await stage.open('canvas');
    const { agent, fixture } = opened;
    await stage.xdotool('keydown', 'ctrl');
    await typesExactly(opened);
    const state = await agent.observe(fixture.window);
    await stage.xdotool('mousemove', '1', '1', 'mousedown', '1');
    assertRejected(await agent.attempt(state, 'click', { x: 50, y: 50 }), 'INPUT_BUSY');
    await stage.xdotool('mouseup', '1', 'keydown', 'shift');
    await agent.act(state, 'click', { x: 50, y: 50 });
    assert.deepEqual(
      (await fixture.received('down')).map(({ modifiers }) => modifiers),
      [[]],
    );
  });

  it('does not take a second click for a double click', async () => {
    const { agent, fixture, state } = await stage.open('canvas');
    await agent.act(state, 'run_steps', { steps: Array(2).fill({ tool: 'click', x: 50, y: 50 }) });
    assert.deepEqual(
      (await fixture.received('down', 'double')).map(({ event }) => event),
      ['down', 'down'],
    );
  });
});

describe('the clipboard', () => {
  const stage = useStage();
  const paste = async (...args) =>
    (await stage.run('xclip', ['-o', '-selection', 'clipboard', ...args])).stdout;

  it('marks lent text to stay out of history', async () => {
    const { agent, fixture, state } = await stage.open('clipper');
    await fixture.command('deaf');
    const clicked = await agent.act(state, 'click', { x: 50, y: 50 });
    const typing = agent.attempt(clicked, 'type_text', { text: '留下' });
    await fixture.waitFor({ event: 'key' });
    assert.deepEqual(
      [await paste(), await paste('-t', 'x-kde-passwordManagerHint')],
      ['留下', 'secret'],
    );
    await typing;
    assert.equal(await paste('-t', 'TARGETS'), '');
  });

  it('keeps what it has given back after the client has gone', async () => {
    let { agent, state } = await stage.open('canvas');
    stage.spawn('sh', ['-c', 'printf mine | xclip -selection clipboard']);
    await until(async () => (await paste()) === 'mine', 'the copy');
    state = await agent.act(state, 'click', { x: 50, y: 50 });
    await agent.act(state, 'type_text', { text: '留下' });
    await agent.close();
    assert.equal(await paste(), 'mine');
  });

  it("gives back the user's large picture once the control shows the text", async () => {
    const [picture, document] = ['picture', 'a.txt'].map((name) => join(stage.scratch(), name));
    writeFileSync(picture, Array.from({ length: 500000 }, (_, i) => i).join());
    writeFileSync(document, '');
    stage.spawn('xclip', ['-quiet', '-selection', 'clipboard', '-t', 'image/png', picture]);
    await until(async () => /image\/png/.test(await paste('-t', 'TARGETS')), 'the copy');
    const agent = await stage.connect();
    stage.spawn('featherpad', ['--standalone', document]);
    const { id } = await stage.window(agent, /a\.txt/);
    const state = await agent.call('computer_wait_for', { window: id, role: 'edit' });
    const typed = await agent.act(state, 'type_text', { text: 'borrowed' });
    assert.deepEqual([typed.status, typed.header.clipboard.restored], ['verified', true]);
    assert.ok((await paste('-t', 'image/png')) === readFileSync(picture, 'utf8'));
    assert.deepEqual((await paste('-t', 'TARGETS')).split('\n'), ['TARGETS', 'image/png', '']);
  });
});
