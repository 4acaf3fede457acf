// The stop switch. xdotool stands for the person at the keyboard.
import assert from 'node:assert/strict';
import { afterEach, describe, it } from 'node:test';
import { allReleased, LONG_DRAG, LONG_TEXT } from '../support/devices.js';
import { RawClient } from '../support/raw.js';
import { assertRejected, onWindows, until, useStage } from '../support/stage.js';

const yes = () => ({ action: 'accept', content: { approve: true } });

describe('the stop switch', () => {
  const stage = useStage();
  const status = async () => JSON.parse((await stage.deskhand(['status'])).stdout);
  const resume = async () =>
    assert.ok((await new RawClient(stage).request('deskhand/resume', {})).result);
  afterEach(resume);

  for (const [tool, args, sign, whole] of [
    ['drag', LONG_DRAG, 'down'],
    ['type_text', LONG_TEXT, 'text', 20000],
  ])
    it(`Esc from the keyboard ends a ${tool}, releases everything, and stops every server`, async () => {
      const { agent, fixture, state } = await stage.open('canvas');
      const second = await stage.connect();
      const action = agent.attempt(state, tool, args);
      await fixture.waitFor({ event: sign });
      await stage.xdotool('key', 'Escape');
      const reply = await action;
      assert.deepEqual(
        [reply.status, reply.code, reply.image],
        ['outcome_unknown', 'STOPPED', undefined],
      );
      assert.match(reply.header.next, /deskhand(\.exe)? resume$/);
      await allReleased(fixture);
      if (whole) assert.ok((await fixture.received('text')).length < whole);
      else assert.ok(fixture.events('up')[0].x < 400);
      for (const server of [second, await stage.connect()])
        assertRejected(
          await server.call('computer_get_window_state', { window: fixture.window }),
          'STOPPED',
        );
    });

  it('ends a scroll between its notches, and drops what was queued behind it', async () => {
    const { agent, fixture, state } = await stage.open('canvas');
    const steps = Array(20).fill({ tool: 'scroll', x: 200, y: 200, scrollY: 3600 });
    const scrolling = agent.attempt(state, 'run_steps', { steps });
    const queued = agent.call('computer_list_windows');
    await fixture.waitFor({ event: 'wheel' });
    await stage.xdotool('key', 'Escape');
    const reply = await scrolling;
    assert.equal(reply.code, 'STOPPED');
    assertRejected(await queued, 'STOPPED');
    const emitted = reply.header.steps.reduce(
      (sum, { scroll }) => sum + (scroll?.emittedDeltaY ?? 0),
      0,
    );
    assert.equal((await fixture.received('wheel')).length, emitted / 120);
    assert.ok(emitted < 20 * 3600);
  });

  it("is not thrown by deskhand's own Escape, by another key, or once no agent is active", async () => {
    let { agent, fixture, state } = await stage.open('canvas', {
      settings: { stopKey: 'ctrl+F12' },
    });
    state = await agent.act(state, 'press_key', { key: 'ctrl+F12' });
    await stage.xdotool('key', 'Escape', 'F12');
    await agent.observe(fixture.window);
    await agent.close();
    await until(async () => !(await status()).active, 'the agent to end');
    await stage.xdotool('key', 'ctrl+F12');
    const usual = await stage.connect();
    state = await usual.observe(fixture.window);
    for (let i = 0; i < 3; i++) state = await usual.act(state, 'press_key', { key: 'Escape' });
    assert.equal((await status()).status, 'active');
    await stage.xdotool('key', 'Escape');
    await until(async () => (await status()).stopped, 'the stop');
  });

  it('is thrown by a chord that is over before it is heard of', { skip: onWindows }, async () => {
    await stage.open('canvas', { settings: { stopKey: 'ctrl+F12' } });
    const { resident } = await status();
    process.kill(resident, 'SIGSTOP');
    await stage.xdotool('key', 'ctrl+F12').finally(() => process.kill(resident, 'SIGCONT'));
    await until(async () => (await status()).stopped, 'the stop', 5000);
  });

  it('computer_stop holds through the death of the resident, and ends observations for good', async () => {
    const { agent, fixture, state } = await stage.open('canvas');
    assert.equal((await agent.call('computer_stop')).status, 'stopped');
    await resume();
    assertRejected(await agent.attempt(state, 'click', { x: 50, y: 50 }), 'STALE_OBSERVATION');
    await agent.call('computer_stop');
    await stage.kill((await status()).resident);
    await until(
      async () => (await agent.call('computer_list_windows')).code === 'STOPPED',
      'a new resident',
    );
    assert.deepEqual(await fixture.input(), []);
  });

  it('`deskhand stop` works with broken settings, and `resume` refuses without a terminal', async () => {
    const agent = await stage.connect();
    const env = stage.settings({ nonsense: true });
    assert.equal((await stage.deskhand(['stop'], { env })).status, 0);
    const refused = await stage.deskhand(['resume'], { input: 'y\n' });
    assert.deepEqual([refused.status, /terminal/.test(refused.stderr)], [1, true]);
    assertRejected(await agent.call('computer_list_windows'), 'STOPPED');
  });

  it('offers the person to resume, at most once a minute', async () => {
    const asked = [];
    const agent = await stage.connect({
      onQuestion: ({ message }) => (asked.push(message), yes()),
    });
    await agent.call('computer_stop');
    assert.equal((await agent.call('computer_list_windows')).status, 'observed');
    await agent.call('computer_stop');
    assertRejected(await agent.call('computer_list_windows'), 'STOPPED');
    assert.equal(asked.length, 1);
  });
});
