// What each toolkit has to be asked in a way of its own: which control lies on top, which field
// hides its text, and where the focus is.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { BROWSERS, openPage } from '../support/browsers.js';
import { assertRejected, until, useStage } from '../support/stage.js';

const type = (agent, state) => agent.attempt(state, 'type_text', { text: 'x', input_mode: 'keys' });

async function assertCovered(agent, window, name, cover) {
  const state = await agent.observe(window);
  const element_index = state.find('button', name).index;
  const reply = await agent.attempt(state, 'click', { element_index });
  assertRejected(reply, 'POINT_COVERED');
  assert.match(reply.header.error.message, cover);
}

describe('GTK 4', () => {
  const stage = useStage();
  const open = (focus) => stage.open('masked', { fixture: { args: [focus] } });

  it('shows nothing of an entry whose text is invisible', async () => {
    const { agent, fixture, state } = await open('Key');
    assert.deepEqual(
      state.all('edit').map(({ name, states, value }) => [name, states.includes('password'), value]),
      [
        ['User:', false, 'ann'],
        ['Key:', true, undefined],
        ['Crosses:', true, undefined],
        ['Blanks:', true, undefined],
        ['Passphrase:', true, undefined],
        ['Your PIN', true, undefined],
        ['Shipping:', false, ''],
        ['Stars:', false, '***'],
        ['', true, undefined],
      ],
    );
    const { window } = fixture;
    const found = await agent.call('computer_find', { window, name: 'hunter' });
    assert.equal(found.header.matches, 0, `${found}`);
    const replies = [
      state,
      await agent.call('computer_find', { window, role: 'edit' }),
      await agent.call('computer_read', { window }),
      await agent.call('computer_read', { window, name: 'Key:', role: 'edit' }),
    ];
    for (const reply of replies) assert.doesNotMatch(`${reply}${reply.text}`, /hunter\d/);
  });

  for (const name of ['Key', 'Passphrase', 'Card'])
    it(`sends no keys to the hidden entry ${name}`, async () => {
      const { agent, fixture, state } = await open(name);
      assertRejected(await type(agent, state), 'NOT_EDITABLE');
      await agent.click(await agent.observe(fixture.window), 'button', 'Accept all');
      await fixture.waitFor({ event: 'clicked' });
      assert.deepEqual(fixture.events('changed'), []);
    });

  it('types into an empty entry that is not called a password', async () => {
    const { agent, fixture, state } = await open('Shipping');
    assert.equal((await agent.act(state, 'type_text', { text: 'x' })).status, 'verified');
    await fixture.waitFor({ event: 'changed', name: 'Shipping', value: 'x' });
  });

  it('presses no button that lies under another', async () => {
    const { agent, fixture } = await open('User');
    await assertCovered(agent, fixture.window, 'Next', /Accept all/);
    await agent.click(await agent.observe(fixture.window), 'button', 'Accept all');
    await fixture.waitFor({ event: 'clicked' });
    assert.deepEqual(fixture.events('clicked'), [{ event: 'clicked', name: 'Accept all' }]);
  });
});

describe('GTK 3', () => {
  const stage = useStage();

  it('presses no button that lies under another', async () => {
    const { agent, fixture } = await stage.open('layered');
    await assertCovered(agent, fixture.window, 'Next', /Accept all/);
    await assertCovered(agent, fixture.window, 'Back', /Reject all/);
    await agent.click(await agent.observe(fixture.window), 'button', 'Reject all');
    assert.deepEqual(await fixture.input(), [{ event: 'clicked', name: 'Reject all' }]);
  });

  it('sends no keys to a password field that is scrolled out of sight', async () => {
    const { agent, fixture } = await stage.open('layered');
    await fixture.command('bury');
    const state = await agent.observe(fixture.window);
    assert.deepEqual(state.all('edit'), []);
    assertRejected(await type(agent, state), 'NOT_EDITABLE');
    assert.deepEqual(await fixture.input(), []);
  });

  it('finds a password field behind a window that matches none of its own', async () => {
    const { agent, fixture } = await stage.open('layered');
    await fixture.command('double');
    const { id } = await stage.window(agent, 'Double');
    await agent.act(await agent.observe(id), 'press_key', { key: 'x' });
    await fixture.command('bury');
    assertRejected(await type(agent, await agent.observe(id)), 'NOT_EDITABLE');
    assert.deepEqual(await fixture.input(), []);
  });
});

for (const browser of Object.keys(BROWSERS))
  describe(browser, () => {
    const stage = useStage();

    it('is judged by what its page draws, and where it has the focus', async (t) => {
      const posted = await openPage(t, stage, browser, 'layered.html');
      const agent = await stage.connect({ settings: { allowBrowsers: true } });
      const { id: window } = await stage.window(agent, /^Layered/);
      await agent.call('computer_wait_for', { window, name: 'Styled', timeout_ms: 45000 });
      let state = await agent.observe(window);
      assert.doesNotMatch(state.text, /hunter\d/);
      assert.ok(state.find('edit', 'Styled').states.includes('password'), `${state}`);
      assertRejected(await type(agent, state), 'APP_DENIED');

      await assertCovered(agent, window, 'Next', /Accept all/);
      await assertCovered(agent, window, 'Previous', /Reject all/);
      await assertCovered(agent, window, 'Dimmed', /covers/);
      await assertCovered(agent, window, 'Proceed', /covers/);
      state = await agent.observe(window);
      for (const name of ['Accept all', 'Reject all', 'Free', 'Bury'])
        state = await agent.click(state, 'button', name);
      assertRejected(await type(agent, state), 'NOT_EDITABLE');

      state = await agent.click(await agent.observe(window), 'edit', 'Plain');
      await type(agent, state);
      await until(() => posted.length >= 6, 'the page to report');
      assert.deepEqual(posted.sort(), [
        'click ',
        'click Accept all',
        'click Bury',
        'click Free',
        'click Reject all',
        'input Plain',
      ]);
    });
  });
