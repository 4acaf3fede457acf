// Native controls that overlap, or that hide what they are.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertRejected, useStage } from '../support/stage.js';

describe('native controls', () => {
  const stage = useStage();

  it('are pressed only where they lie on top', async () => {
    const { agent, fixture, state } = await stage.open('stacked');
    const element_index = state.find('button', 'Next').index;
    const reply = await agent.attempt(state, 'click', { element_index });
    assertRejected(reply, 'POINT_COVERED');
    assert.match(reply.header.error.message, /Accept all/);
    for (const name of ['Accept all', 'Inside'])
      await agent.click(await agent.observe(fixture.window), 'button', name);
    assert.deepEqual(
      (await fixture.input()).map(({ name }) => name),
      ['Accept all', 'Inside'],
    );
  });

  for (const [name, code] of [
    ['password', 'KEY_DENIED'],
    ['console', 'APP_DENIED'],
  ])
    it(`get no keys in a ${name} of a class of its own`, async () => {
      const { agent, fixture } = await stage.open('stacked');
      await fixture.command(`focus ${name}`);
      const state = await agent.observe(fixture.window);
      assert.doesNotMatch(state.text, /hunter2/);
      assertRejected(await agent.attempt(state, 'press_key', { key: 'x' }), code);
      assert.deepEqual(await fixture.received('typed'), []);
    });

  it('do not have a row invoked through MSAA, which would move the pointer', async () => {
    const { agent, fixture, state } = await stage.open('msaa_server');
    const before = await stage.xdotool('getmouselocation');
    const element_index = state.find('listitem', 'Message 5001').index;
    const request = { element_index, action: 'invoke', background: true };
    assertRejected(await agent.attempt(state, 'secondary_action', request), 'UNSUPPORTED');
    assert.deepEqual(await fixture.input(), []);
    assert.equal(await stage.xdotool('getmouselocation'), before);
  });
});
