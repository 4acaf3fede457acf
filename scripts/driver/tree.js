// Reads a reply's tree back into elements, as a model would.

/**
 * @typedef {object} Element
 * @property {number} index
 * @property {number} depth
 * @property {string} role
 * @property {string} name
 * @property {string} [value]
 * @property {string[]} states
 * @property {number[]} [frame] x, y, width and height; absent if it is off screen
 * @property {number} [after] for an added line, the element that it follows
 * @property {string} line as it stands in a whole tree
 */

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const LINE = new RegExp(
  String.raw`^( *)\[(\d+)\] (\w+) (${STRING})(?: value=(${STRING}))?((?: \w+)*?)` +
    String.raw`(?: actions=[\w,]+)?(?: after=(\d+))? (?:frame=(\[[\d,]+\])|offscreen)$`,
);

/** @param {string} line @returns {Element} */
function parseLine(line) {
  const match = LINE.exec(line);
  if (!match) throw new Error(`not a line of a tree: ${line}`);
  const [, indent, index, role, name, value, states, after, frame] = match;
  return {
    index: Number(index),
    depth: indent.length,
    role,
    name: JSON.parse(name),
    value: value && JSON.parse(value),
    states: states.split(' ').slice(1),
    frame: frame && JSON.parse(frame),
    after: after ? Number(after) : undefined,
    line: line.replace(/ after=\d+( \S+)$/, '$1'),
  };
}

/** @param {string} text */
const linesOf = (text) => text.split('\n').filter((line) => line && !line.startsWith('markers:'));

/** @param {string} text */
export const parseTree = (text) => linesOf(text).map(parseLine);

/** @param {Element[]} before @param {string} changes */
export function applyChanges(before, changes) {
  const tree = [...before];
  /** @param {number} index */
  const position = (index) => tree.findIndex((element) => element.index === index);
  let previous = -1;
  for (const line of linesOf(changes)) {
    const element = parseLine(line.slice(1));
    if (line[0] === '-') tree.splice(position(element.index), 1);
    else if (line[0] === '~') tree[position(element.index)] = element;
    else tree.splice(position(element.after ?? previous) + 1, 0, element);
    previous = line[0] === '-' ? -1 : element.index;
  }
  return tree;
}
