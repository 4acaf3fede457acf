// The tools that work on elements, judged by what a form of standard controls logs.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertRejected, onWindows, SAMPLE, useStage } from '../support/stage.js';

const at = (state, role, name) => ({ element_index: state.find(role, name).index });

describe('controls', () => {
  const stage = useStage();

  it('are listed with their roles, names, values and states', async () => {
    const { state } = await stage.open('form');
    assert.deepEqual(
      state.result.content.map(({ type }) => type),
      ['text', 'text', 'image'],
    );
    assert.equal(state.result.structuredContent, undefined);
    const { width, height } = state.header.screenshot;
    assert.equal(
      state.tree[0].line,
      `[0] window "${state.header.window.title}" frame=[0,0,${width},${height}]`,
    );
    assert.equal(state.find('edit', 'Notes').value, 'one two one');
    assert.equal(state.find('combobox', 'Colour').value, 'Red');
    assert.equal(state.find('slider', 'Volume').value, '20');
    assert.equal(state.header.focused, state.find('edit', 'Name').index);
    assert.deepEqual(state.find('edit', 'Fixed').states, ['readonly']);
    assert.deepEqual(state.find('edit', 'Password').states, ['password']);
    assert.deepEqual(state.find('button', 'Unavailable').states, ['disabled']);
    assert.match(state.text, /"Item 3"/);
    assert.doesNotMatch(state.text, /Item 30|hunter2/);
  });

  it('keep the focused one past the budget, and can be had without image or text', async () => {
    const { agent, fixture } = await stage.open('form', { env: { CU_MAX_NODES: '2' } });
    await fixture.command('focus Notes');
    const state = await agent.observe(fixture.window, { include_screenshot: 'false' });
    assert.deepEqual(
      state.tree.map(({ name }) => name),
      [fixture.title, 'Notes'],
    );
    assert.deepEqual([state.header.truncated, state.image], ['maxNodes', undefined]);
    const picture = await agent.observe(fixture.window, { include_text: false });
    assert.deepEqual(
      picture.result.content.map(({ type }) => type),
      ['text', 'image'],
    );
  });

  it('are clicked where they now are, and the reply gives the changed lines', async () => {
    const { agent, fixture, state } = await stage.open('form');
    await fixture.command('shift');
    const after = await agent.click(state, 'button', 'Apply');
    assert.deepEqual(await fixture.input(), [{ event: 'clicked', name: 'Apply' }]);
    assert.deepEqual([after.header.tree, after.header.changed], ['changes', true]);
    assert.match(after.text, /^~ +\[\d+\] text "Applied 1"/m);
    const whole = await agent.observe(fixture.window);
    assert.deepEqual(
      after.tree.map(({ line }) => line),
      whole.tree.map(({ line }) => line),
    );
    assert.equal(whole.find('button', 'Apply').index, state.find('button', 'Apply').index);
  });

  it('take text in any script, at the caret and over a selection', async () => {
    let { agent, fixture, state } = await stage.open('form');
    state = await agent.act(state, 'type_text', { text: SAMPLE });
    assert.equal(state.status, 'verified');
    assert.equal(await fixture.value('Name'), SAMPLE);
    const notes = at(state, 'edit', 'Notes');
    assertRejected(
      await agent.attempt(state, 'select_text', { ...notes, text: 'one' }),
      'AMBIGUOUS',
    );
    assertRejected(
      await agent.attempt(state, 'select_text', { ...notes, text: 'six' }),
      'INVALID_ARGUMENT',
    );
    state = await agent.act(state, 'select_text', { ...notes, text: 'one', prefix: 'two ' });
    assert.deepEqual([state.status, state.header.selected_text], ['verified', 'one']);
    state = await agent.act(state, 'type_text', { text: '👩‍💻\r\n三' });
    state = await agent.act(state, 'select_text', {
      ...notes,
      text: '三',
      selection: 'cursor_before',
    });
    state = await agent.act(state, 'type_text', { text: '第' });
    assert.equal(state.status, 'verified');
    assert.equal(await fixture.value('Notes'), 'one two 👩‍💻\n第三');
    state = await agent.act(state, 'type_text', {
      ...at(state, 'edit', 'Name'),
      text: 'x',
      input_mode: 'keys',
    });
    assert.equal(state.status, 'dispatched');
    assert.match(await fixture.value('Name'), /x/);
  });

  it('take 20,000 characters, and no more', async () => {
    const { agent, fixture, state } = await stage.open('form');
    const notes = at(state, 'edit', 'Notes');
    const text = '十个字的一行文本。\n'.repeat(2000);
    assertRejected(
      await agent.attempt(state, 'set_value', { ...notes, value: `${text}!` }),
      'INVALID_ARGUMENT',
    );
    assert.equal(
      (await agent.act(state, 'set_value', { ...notes, value: text })).status,
      'verified',
    );
    assert.equal(await fixture.value('Notes'), text);
  });

  it('are given whole values, which are read back', async () => {
    let { agent, fixture, state } = await stage.open('form');
    for (const [role, name, value] of [
      ['edit', 'Notes', SAMPLE],
      ['edit', 'Notes', ''],
      ['combobox', 'Colour', 'Blue'],
      ['slider', 'Volume', 75],
    ]) {
      state = await agent.act(state, 'set_value', { ...at(state, role, name), value });
      assert.equal(state.status, 'verified', `${state}`);
      assert.equal(await fixture.value(name), value);
    }
    const logged = await fixture.input();
    for (const [role, name, value, code] of [
      ['combobox', 'Colour', 'Mauve', 'INVALID_ARGUMENT'],
      ['slider', 'Volume', '500', 'INVALID_ARGUMENT'],
      ['edit', 'Fixed', 'x', 'NOT_EDITABLE'],
      ['button', 'Apply', 'x', 'NOT_EDITABLE'],
    ])
      assertRejected(
        await agent.attempt(state, 'set_value', { ...at(state, role, name), value }),
        code,
      );
    assert.deepEqual(await fixture.input(), logged);
  });

  it('run their own actions', async () => {
    let { agent, fixture, state } = await stage.open('form');
    const item = (name) => ({
      element_index: state.tree.find((element) => element.name === name).index,
    });
    const run = async (target, action) =>
      (state = await agent.act(state, 'secondary_action', { ...target, action }));
    await run(at(state, 'checkbox'), 'Toggle');
    assert.ok(state.find('checkbox').states.includes('checked'));
    await run(at(state, 'button', 'Apply'), 'invoke');
    await run(item('Item 2'), 'select');
    assert.deepEqual(await fixture.input(), [
      { event: 'changed', name: 'Subscribe', value: true },
      { event: 'clicked', name: 'Apply' },
      { event: 'changed', name: 'Items', value: 'Item 2' },
    ]);
    await run(at(state, onWindows ? 'list' : 'table'), 'Scroll Down');
    await fixture.command('report');
    assert.ok(fixture.events('state')[0].top > 0);
    assert.ok(!state.tree.some(({ name }) => name === 'Item 1'));
    assertRejected(
      await agent.attempt(state, 'secondary_action', { element_index: 0, action: 'explode' }),
      'INVALID_ARGUMENT',
    );
  });

  it('of a dialog are part of its window, and closing it is a success', async () => {
    let { agent, fixture, state } = await stage.open('form');
    state = await agent.act(state, 'secondary_action', {
      ...at(state, 'button', 'Ask'),
      action: 'invoke',
    });
    const [dialog] = state.header.opened;
    assert.equal(dialog.title, 'Question');
    assert.equal(state.find('dialog').name, 'Question');
    assertRejected(
      await agent.attempt(state, 'click', at(state, 'button', 'Apply')),
      'POINT_COVERED',
    );
    assert.equal((await stage.window(agent, 'Question')).id, dialog.id);
    state = await agent.click(await agent.observe(dialog.id), 'button', 'Yes');
    assert.deepEqual(
      [state.status, state.header.closed[0].id, state.header.window.id],
      ['dispatched', dialog.id, fixture.window],
    );
    assert.deepEqual(
      (await fixture.received('clicked')).map(({ name }) => name),
      ['Ask', 'Yes'],
    );
  });

  it('of a drop-down are part of its window', async () => {
    let { agent, fixture, state } = await stage.open('form');
    state = await agent.click(state, 'combobox', 'Colour');
    await agent.act(state, 'click', {
      element_index: state.tree.find(({ name }) => name === 'Green').index,
    });
    assert.equal(await fixture.value('Colour'), 'Green');
  });

  it('work in the background, leaving the focus and the pointer alone', async () => {
    let { agent, fixture, state } = await stage.open('form');
    const other = await stage.fixture(agent, 'canvas');
    await agent.act(await agent.observe(other.window), 'hover', { x: 50, y: 70 });
    const moves = await other.received('move');
    state = await agent.observe(fixture.window);
    const background = true;
    assertRejected(
      await agent.attempt(state, 'click', { ...at(state, 'checkbox'), click_count: 2, background }),
      'FOCUS_REQUIRED',
    );
    state = await agent.act(state, 'click', { ...at(state, 'checkbox'), background });
    state = await agent.act(state, 'set_value', {
      ...at(state, 'edit', 'Notes'),
      value: 'set',
      background,
    });
    state = await agent.act(state, 'type_text', {
      ...at(state, 'edit', 'Name'),
      text: 'typed',
      background,
    });
    assert.deepEqual(
      await Promise.all(
        ['Subscribe', 'Notes', 'Name'].map(
          async (name) => fixture.events('changed').findLast((event) => event.name === name).value,
        ),
      ),
      [true, 'set', 'typed'],
    );
    assert.equal((await stage.window(agent, other.title)).focused, true);
    assert.deepEqual(await other.received('move'), moves);
  });
});

describe('windows', () => {
  const stage = useStage();

  it('keep their id through a change of title, and are listed with their app', async () => {
    const { agent, fixture } = await stage.open('form');
    await fixture.command('title 新标题 "x"');
    const { header } = await agent.call('computer_get_window', { window: fixture.window });
    const app = onWindows ? 'form.exe' : 'form';
    assert.deepEqual(header.window, {
      id: fixture.window,
      app,
      title: '新标题 "x"',
      pid: fixture.pid,
      focused: true,
    });
    const { apps } = (await agent.call('computer_list_apps')).header;
    assert.deepEqual(
      apps.filter(({ running }) => running).map(({ id, windows }) => [id, windows[0].id]),
      [[app, fixture.window]],
    );
    assert.ok(apps.some(({ id, running }) => /notepad|mousepad/.test(id) && !running));
  });

  it('are minimised, restored, maximised and closed', async () => {
    let { agent, fixture, state } = await stage.open('canvas');
    const command = async (action) =>
      (state = await agent.act(state, 'secondary_action', { element_index: 0, action }));
    const { width } = state.header.screenshot;
    await command('minimize');
    assert.deepEqual([state.header.window.minimized, state.image], [true, undefined]);
    assert.match(state.header.screenshot_error, /minimised/);
    assertRejected(await agent.attempt(state, 'press_key', { key: 'a' }), 'LAYOUT_CHANGED');
    state = await agent.act(state, 'activate_window');
    state = await agent.act(state, 'press_key', { key: 'b' });
    assert.deepEqual(await fixture.received('text'), [{ event: 'text', text: 'b' }]);
    await command('maximize');
    assert.ok(state.header.screenshot.width > width);
    await command('restore');
    assert.equal(state.header.screenshot.width, width);
    await command('close');
    assert.deepEqual(
      [state.status, state.header.closed[0].id, state.header.observation_id],
      ['dispatched', fixture.window, undefined],
    );
  });
});
