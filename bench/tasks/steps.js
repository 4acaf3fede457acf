// The words that tasks are scripted in: the steps of computer_run_steps.

/** @typedef {{role: string, name?: string}} Target */
/** @typedef {{role: string, notches: number}} Pane what scrolls, and how far a screenful is */
/** @typedef {{tool: string, role?: string, name?: string, pane?: Pane, [argument: string]: unknown}} Step */

/** @param {string} role @param {string} [name] @returns {Step} */
export const click = (role, name) => ({ tool: 'click', role, name });

/** @param {string} role @param {string} name @returns {Step} */
export const doubleClick = (role, name) => ({ ...click(role, name), click_count: 2 });

/** @param {...string} path */
export const menu = (...path) => path.map((name) => click('menuitem', name));

/** @param {string} text @returns {Step} */
export const type = (text) => ({ tool: 'type_text', text });

/** @param {string} key @returns {Step} */
export const press = (key) => ({ tool: 'press_key', key });

/** @param {string} role @param {string | undefined} name @param {string} value @returns {Step} */
export const set = (role, name, value) => ({ tool: 'set_value', role, name, value });

/** @param {number} editor its index @param {string} text @returns {Step} */
export const select = (editor, text) => ({ tool: 'select_text', element_index: editor, text });

/** @param {string} role @param {string} name @returns {Step} */
export const expand = (role, name) => ({ tool: 'secondary_action', role, name, action: 'expand' });

/** @param {string} role @param {string} [name] @returns {Step} */
export const appears = (role, name) => ({ tool: 'wait_for', role, name });

/** @param {string} role @param {string} [name] @returns {Step} */
export const goes = (role, name) => ({ ...appears(role, name), gone: true });

/**
 * Only for one action a call: a batch reaches what is out of sight by itself.
 * @param {string} role @param {string} name @param {Pane} pane @returns {Step}
 */
export const scrollTo = (role, name, pane) => ({ tool: 'scroll', role, name, pane });
