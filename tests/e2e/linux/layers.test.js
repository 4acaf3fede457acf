// Holds the source to the table of folders in docs/architecture.md, and the docs to their links.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, it } from 'node:test';
import { builds, checkout } from '../../../scripts/driver/desktop.js';
import { target } from '../support/stage.js';

const read = (path) => readFileSync(join(checkout, path), 'utf8');
const entries = (folder) => readdirSync(join(checkout, folder), { withFileTypes: true });
const filesIn = (folder) =>
  entries(folder).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    return entry.isDirectory() ? filesIn(path) : [path];
  });

describe('the layers', () => {
  const section = read('docs/architecture.md').split(/^## Folders$/m)[1];
  const [table] = /^\| Folder \|.*\n(\|.*\n)+/m.exec(section);
  /** Each folder, from the top down, with those that it may include. */
  const layers = new Map(
    [...table.matchAll(/^\| `(\w+)\/` \|[^|]*\|(.*)\|$/gm)].map(([, folder, allowed]) => [
      folder,
      allowed.match(/\w+/g) ?? [],
    ]),
  );
  const sources = filesIn('src').filter((path) => /\.[ch]$/.test(path));
  const folderOf = (path) => path.split('/')[1];
  const platformOf = (path) => /\/(linux|posix|win32)\//.exec(path)?.[1].replace('linux', 'posix');
  // src/ is on the include path, so angle brackets reach it too.
  const includes = sources.flatMap((from) =>
    [...read(from).matchAll(/^\s*#\s*include\s*["<](.+?)[">]/gm)]
      .map(([, name]) =>
        [posix.dirname(from), 'src']
          .map((folder) => posix.join(folder, name))
          .find((path) => sources.includes(path)),
      )
      .filter(Boolean)
      .map((to) => ({ from, to })),
  );

  it('the table has every folder, and points only down', () => {
    const order = [...layers.keys()];
    assert.deepEqual([...order].sort(), [...new Set(sources.map(folderOf))].sort());
    for (const [folder, allowed] of layers)
      for (const other of allowed)
        assert.ok(order.indexOf(other) > order.indexOf(folder), `${other} is not below ${folder}`);
  });

  it('every include is one that the table allows', () => {
    assert.ok(includes.length > sources.length);
    const wrong = includes.filter(({ from, to }) => {
      const folder = folderOf(from);
      return ![folder, 'base', ...(layers.get(folder) ?? [])].includes(folderOf(to));
    });
    assert.deepEqual(wrong, []);
  });

  it("only a platform's own code includes its headers", () => {
    const wrong = includes.filter(
      ({ from, to }) => platformOf(to) && platformOf(to) !== platformOf(from),
    );
    assert.deepEqual(wrong, []);
  });

  it('no modules include each other in a circle', () => {
    const moduleOf = (path) => path.slice(0, -2);
    let edges = includes
      .map(({ from, to }) => [moduleOf(from), moduleOf(to)])
      .filter(([from, to]) => from !== to);
    // What is left once nothing more can be peeled off either end lies on a circle.
    for (let count = Infinity; edges.length < count; ) {
      count = edges.length;
      const [starts, ends] = [0, 1].map((side) => new Set(edges.map((edge) => edge[side])));
      edges = edges.filter(([from, to]) => ends.has(from) && starts.has(to));
    }
    assert.deepEqual(edges, []);
  });

  const shared = sources.filter((path) => !platformOf(path));
  const matching = (pattern) => shared.filter((path) => pattern.test(read(path))).sort();

  it('only the gate can reach what sends input', () => {
    const reaches = (path) =>
      path === 'src/desktop/senders.h' ||
      includes.some(({ from, to }) => from === path && reaches(to));
    assert.deepEqual(shared.filter(reaches).sort(), ['src/desktop/senders.h', 'src/gate/send.c']);
    assert.deepEqual(matching(/->send\b(?!\()/), ['src/gate/send.c']);
  });

  it('shared code links to nothing of a back end but its table', () => {
    const symbols = (library, option) =>
      execFileSync('nm', [option, '--format=just-symbols', join(builds, target, library)], {
        encoding: 'utf8',
      }).match(/^[a-z]\w+$/gm);
    const backEnd = new Set(symbols('libdeskhand_desktop.a', '--defined-only'));
    assert.ok(backEnd.has('x11_input_button'));
    const own = new Set(symbols('libdeskhand_core.a', '--defined-only'));
    const used = symbols('libdeskhand_core.a', '--undefined-only');
    assert.deepEqual(
      used.filter((name) => backEnd.has(name) && !own.has(name)),
      [],
    );
  });

  it('content is read only from a scene, which only what may be disclosed is part of', () => {
    // The doctor reports counts and methods, and no content.
    const readers = matching(/desktop->(capture\.|a11y\.(read_(tree|area|text|cells)|search))/);
    assert.deepEqual(readers, [
      'src/cli/doctor.c',
      'src/observe/content.c',
      'src/observe/picture.c',
      'src/observe/scene_tree.c',
    ]);
    assert.deepEqual(matching(/->members(\[[^\]]*\])? = (?!.*placed)/), ['src/observe/scene.c']);
    for (const [file, decision] of [
      ['scene.c', 'allows_window'],
      ['scene_tree.c', 'screen_tree'],
      ['content.c', 'allows_element'],
      ['window_state.c', 'allows_picture'],
    ])
      assert.match(read(`src/observe/${file}`), new RegExp(`disclosure_${decision}\\(`));
  });

  it('_WIN32 is only in desktop/ and base/', () => {
    const above = sources.filter((path) => !['desktop', 'base'].includes(folderOf(path)));
    assert.deepEqual(
      above.filter((path) => /\b_WIN32\b/.test(read(path))),
      [],
    );
  });
});

describe('the Markdown files', () => {
  const pages = [...entries('.').map(({ name }) => name), ...filesIn('docs')].filter((path) =>
    path.endsWith('.md'),
  );
  const prose = (page) => read(page).replace(/^```[^]*?^```/gm, '');
  /** As GitHub makes them from the headings. */
  const anchors = (page) =>
    [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-'),
    );

  function leadsSomewhere(page, link) {
    const [file, anchor] = decodeURI(link).split('#');
    const path = file ? posix.join(posix.dirname(page), file) : page;
    if (path.startsWith('../') || !existsSync(join(checkout, path))) return false;
    return !anchor || !path.endsWith('.md') || anchors(path).includes(anchor);
  }

  it('every relative link leads to a file, and to its heading', () => {
    const broken = pages.flatMap((page) =>
      [
        ...prose(page)
          .replace(/`[^`\n]*`/g, '')
          .matchAll(/\]\((?![a-z]+:)([^)\s]+)/g),
      ]
        .filter(([, link]) => !leadsSomewhere(page, link))
        .map(([, link]) => `${page}: ${link}`),
    );
    assert.deepEqual(broken, []);
  });
});
