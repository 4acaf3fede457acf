// One call of each tool on the form fixture, for the benchmarks that go through all of them.

/** @typedef {(tool: string, args: Record<string, unknown>) => Promise<{header: any}>} Call */
/** @typedef {import('../scripts/driver/agent.js').Reply} Reply */
/** @typedef {{text?: string, range?: string}} Load what to type, and which rows to read */

/** @param {Call} call @returns {Call} the same, but it has to succeed */
export const checked = (call) => async (tool, args) => {
  const reply = await call(tool, args);
  if (!reply.header || reply.header.error)
    throw new Error(`${tool}: ${JSON.stringify(reply.header)}`);
  return reply;
};

/** @param {Reply} form */
function landmarks(form) {
  const notes = form.find('edit', 'Notes');
  const [x, y] = notes.frame ?? [];
  return {
    notes: notes.index,
    apply: form.find('button', 'Apply').index,
    box: form.find('checkbox').index,
    list: [...form.all('table'), ...form.all('list')][0].index,
    path: { from_x: x + 8, from_y: y + 10, to_x: x + 60, to_y: y + 10 },
  };
}

/** @param {Call} unchecked @param {Reply} form an observation, for its indices @param {number} round @param {Load} [load] */
export async function useWindowSet(unchecked, form, round, { text = '你好', range } = {}) {
  const call = checked(unchecked);
  const { notes, apply, box, list, path } = landmarks(form);
  const window = form.header.window.id;
  await call('computer_list_apps', {});
  await call('computer_list_windows', {});
  await call('computer_get_window', { window });
  await call('computer_find', { window, name: 'Item 150' });
  await call('computer_read', { window, element_index: list, ...(range && { range }) });
  await call('computer_wait_for', { window, name: 'Apply' });
  let { observation_id } = (await call('computer_get_window_state', { window })).header;
  await call('computer_zoom', { window, observation_id, x: 0, y: 0, width: 200, height: 200 });
  /** @param {string} tool @param {Record<string, unknown>} args */
  const act = async (tool, args) => {
    ({ observation_id } = (
      await call(`computer_${tool}`, { window, observation_id, ...args })
    ).header);
  };
  await act('activate_window', {});
  await act('click', { element_index: apply });
  await act('set_value', { element_index: notes, value: `one two ${round}` });
  // Before the typing, after which the text goes on scrolling under the point.
  await act('drag', { ...path, duration_ms: 0 });
  await act('select_text', { element_index: notes, text: 'two' });
  await act('type_text', { text });
  await act('press_key', { key: 'BackSpace' });
  await act('scroll', { element_index: list, scrollY: round % 2 ? -360 : 360 });
  await act('secondary_action', { element_index: box, action: 'toggle' });
  await act('hover', { element_index: apply });
  await act('run_steps', {
    steps: ['Subscribe', 'Apply', 'Subscribe'].map((name) => ({ tool: 'click', name })),
  });
}

/** @param {Call} unchecked @param {Reply} form @param {number} round @param {Load} [load] */
export async function useAppSet(unchecked, form, round, { text = '你好' } = {}) {
  const call = checked(unchecked);
  const { notes, apply, box, list, path } = landmarks(form);
  const app = form.header.window.title;
  /** @param {string} tool @param {Record<string, unknown>} args */
  const act = async (tool, args) => {
    await call('get_app_state', { app });
    await call(tool, { app, ...args });
  };
  await call('list_apps', {});
  await act('click', { element_index: apply });
  await act('set_value', { element_index: notes, value: `one two ${round}` });
  await act('drag', path);
  await act('select_text', { element_index: notes, text: 'two' });
  await act('type_text', { text });
  await act('press_key', { key: 'BackSpace' });
  await act('scroll', { element_index: list, direction: round % 2 ? 'up' : 'down' });
  await act('perform_secondary_action', { element_index: box, action: 'toggle' });
}
