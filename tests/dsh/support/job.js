// The main job, as a model would do it: type into an editor and save. `call(tool, args)` resolves
// to what readReply makes of the result.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { until } from '../../../scripts/driver/desktop.js';

export const TEXT = '你好, {{deskhand}}!';

export function readReply(text, images = []) {
  const failed = text.startsWith('Error: ');
  // A host may join the header and the tree without a line break.
  const header = /^(?:Error: )?(\{"status".*?\})(?=\n|\[0\]|[-+~] *\[|$)/.exec(text)?.[1];
  return { text, images, failed, header: header && JSON.parse(header) };
}

export const boundTo = ({ header }) => ({
  window: header.window.id,
  observation_id: header.observation_id,
});

export const outcome = ({ header }) => [header?.status, header?.error?.code];

export function assertImageAsStated({ header, images, text }) {
  assert.equal(images.length, 1, text);
  const { width, height } = PNG.sync.read(images[0]);
  assert.deepEqual([width, height], [header.screenshot.width, header.screenshot.height]);
}

/** Observes the window whose title has `title` in it, once its editor has the focus. */
export async function observeEditor(call, title) {
  const find = async () =>
    (await call('computer_list_windows')).header.windows.find((window) =>
      window.title.includes(title),
    );
  const { id } = await until(find, `the window of ${title}`);
  const state = await call('computer_get_window_state', { window: id });
  assert.equal(state.header.status, 'observed', state.text);
  return state;
}

export const saved = (file, text = TEXT) =>
  until(() => readFileSync(file, 'utf8').trim() === text, `"${text}" in ${file}`);

/** Resolves to the reply to the typing. */
export async function typeAndSave(call, state, file, options = {}) {
  const typed = await call('computer_type_text', { ...boundTo(state), text: TEXT, ...options });
  assert.equal(typed.header.status, 'verified', typed.text);
  await call('computer_press_key', { ...boundTo(typed), key: 'ctrl+s' });
  await saved(file);
  return typed;
}
