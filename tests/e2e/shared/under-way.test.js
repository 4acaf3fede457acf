// What changes while an action is under way, and targets that are easily mistaken.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { button, control, dragPastTrash, field, SEES_CLOSED_MENUS, Shifty } from '../support/shifty.js';
import { assertRejected, useStage } from '../support/stage.js';

describe('the gate', () => {
  const stage = useStage();

  for (const kind of ['target', 'label'])
    it(`abandons a drag whose end, a ${kind}, is renamed on the way`, async () => {
      const [mail, trash, archive] = dragPastTrash('source');
      const { agent, shifty, state } = await Shifty.open(stage, [mail, trash, { ...archive, kind }]);
      const path = shifty.path('Mail', 'Archive');
      const dragging = agent.attempt(state, 'drag', { ...path, duration_ms: 5000 });
      await shifty.waitFor({ event: 'entered', control: 'Trash' });
      await shifty.put({ id: 'Archive', text: 'Shred' });
      const reply = await dragging;
      assert.deepEqual([reply.status, reply.code], ['outcome_unknown', 'ELEMENT_CHANGED']);
      await shifty.allReleased();
      assert.deepEqual(await shifty.lines('clicked', 'dropped'), []);
    });

  it('ends typing when the focus is moved to another field', async () => {
    const { agent, fixture, state } = await stage.open('form');
    const text = 'abcdefghij'.repeat(2000);
    const typing = agent.attempt(state, 'type_text', { text, input_mode: 'keys' });
    await fixture.waitFor({ event: 'changed' });
    await fixture.command('focus Notes');
    const reply = await typing;
    assert.deepEqual([reply.status, reply.code], ['outcome_unknown', 'FOCUS_REQUIRED']);
    // Only keys that were on their way can follow the focus.
    assert.ok(((await fixture.value('Notes')) ?? '').length <= 'one two one'.length + 32);
  });

  it("takes a name for a button's, though it is the window's title", async () => {
    const controls = [control('it', 'button', [20, 60, 130, 36], 'Save changes'), control('Discard', 'button', [10, 150, 600, 300], 'Discard')];
    const { agent, shifty } = await Shifty.open(stage, controls);
    shifty.title = 'Save';
    await shifty.received();
    const steps = [{ tool: 'click', name: 'Save' }];
    await agent.act(await shifty.observe(agent), 'run_steps', { steps });
    assert.deepEqual(await shifty.lines('clicked'), ['clicked it Save changes']);
  });

  it('counts no item of a closed menu, and prefers one of an open menu', { skip: !SEES_CLOSED_MENUS }, async () => {
    const controls = [control('menu', 'menu', [10, 0, 200, 28]), button('Save', 300, 200)];
    const { agent, shifty, state } = await Shifty.open(stage, controls);
    const run = (...steps) =>
      agent.attempt(state, 'run_steps', { steps: steps.map((step) => ({ tool: 'click', ...step })) });
    assertRejected(await run({ name: 'Save', nth: 2 }), 'ELEMENT_UNKNOWN');
    await run({ name: 'File' }, { name: 'Save' });
    assert.deepEqual(await shifty.lines('clicked'), ['clicked menu-save Save']);
  });

  it('lets nothing choose Paste while a password is on the clipboard', async () => {
    const controls = [button('Paste', 20, 60), button('Mail', 20, 200, 'source'), ...field('Name', 300)];
    const { agent, shifty } = await Shifty.open(stage, controls);
    await (await stage.fixture(agent, 'clipper')).command('secret hunter2');
    await agent.act(await agent.observe(shifty.window), 'activate_window');
    const state = await shifty.observe(agent);
    const element_index = shifty.index(state, 'Paste');
    for (const [tool, args, code] of [
      ['click', { element_index }, 'CLIPBOARD'],
      ['click', shifty.point('Paste'), 'CLIPBOARD'],
      ['secondary_action', { element_index, action: 'invoke' }, 'CLIPBOARD'],
      ['drag', shifty.path('Mail', 'Paste'), 'CLIPBOARD'],
      ['press_key', { key: 'alt+p' }, 'KEY_DENIED'],
    ])
      assertRejected(await agent.attempt(state, tool, args), code);
    assert.deepEqual(await shifty.input(), []);
  });

  it('does not paste what an app that has not been allowed copied', async () => {
    const settings = { accessMode: 'selected', allowedApps: ['shifty'] };
    const { agent, shifty } = await Shifty.open(stage, field('Name', 60), { settings });
    await (await stage.fixture(agent, 'clipper')).command('copy private');
    const reply = await agent.attempt(await agent.observe(shifty.window), 'press_key', { key: 'ctrl+v' });
    assertRejected(reply, 'KEY_DENIED');
    assert.deepEqual(await shifty.input(), []);
  });
});
