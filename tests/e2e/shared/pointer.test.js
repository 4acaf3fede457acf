// Pointer input, judged by what a self-drawn window logs.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { boxOf, canvasPoints, markerAt } from '../support/pixels.js';
import { assertRejected, useStage } from '../support/stage.js';

const AMBER = [255, 140, 0];
const CRIMSON = [220, 20, 60];
const brief = ({ event, button, x, y }) => `${event} ${button} ${x},${y}`;

describe('the pointer', () => {
  const stage = useStage();

  it('clicks the pixel aimed at with each button, and rings it', async () => {
    let { agent, fixture, state } = await stage.open('canvas');
    const at = canvasPoints(state);
    assert.equal(boxOf(state.image, AMBER), undefined);
    state = await agent.act(state, 'click', at(300, 200));
    assert.deepEqual([state.status, state.header.via], ['dispatched', 'pointer']);
    const ring = boxOf(state.image, AMBER);
    assert.deepEqual(
      { x: ring.x + (ring.width - 1) / 2, y: ring.y + (ring.height - 1) / 2 },
      at(300, 200),
    );
    state = await agent.act(state, 'click', { ...at(0, 0), mouse_button: 'RIGHT' });
    await agent.act(state, 'click', { ...at(599, 399), mouse_button: 'middle' });
    assert.deepEqual((await fixture.received('down', 'up')).map(brief), [
      'down left 300,200',
      'up left 300,200',
      'down right 0,0',
      'up right 0,0',
      'down middle 599,399',
      'up middle 599,399',
    ]);
  });

  it('clicks several times, and holds modifiers for that click alone', async () => {
    let { agent, fixture, state } = await stage.open('canvas');
    const at = canvasPoints(state);
    state = await agent.act(state, 'click', { ...at(50, 50), click_count: '3' });
    state = await agent.act(state, 'click', { ...at(200, 50), modifiers: '["Ctrl","shift"]' });
    await agent.act(state, 'click', at(300, 50));
    const downs = await fixture.received('down');
    assert.deepEqual(
      downs.map(({ x, modifiers }) => [x, ...modifiers]),
      [[50], [50], [50], [200, 'ctrl', 'shift'], [300]],
    );
  });

  it('follows a window that has moved, and refuses a point outside the image', async () => {
    const { agent, fixture, state } = await stage.open('canvas');
    const { width } = state.header.screenshot;
    await fixture.command('move 40 60');
    assertRejected(await agent.attempt(state, 'click', { x: width, y: 5 }), 'POINT_OUTSIDE');
    assertRejected(await agent.attempt(state, 'click', { x: -1, y: 5 }), 'POINT_OUTSIDE');
    assertRejected(await agent.attempt(state, 'click', { x: 5 }), 'INVALID_ARGUMENT');
    assertRejected(await agent.attempt(state, 'click', { marker: 'A1' }), 'SCREENSHOT_REQUIRED');
    await agent.act(state, 'click', canvasPoints(state)(110, 90));
    assert.deepEqual((await fixture.received('down')).map(brief), ['down left 110,90']);
  });

  it('clicks a marker where it is drawn', async () => {
    const { agent, fixture, state: plain } = await stage.open('canvas');
    const state = await agent.observe(fixture.window, { grid: true });
    const marker = markerAt(state, 'F4');
    const { width, data } = PNG.sync.read(state.image);
    const drawn = (marker.y * width + marker.x) * 4;
    assert.deepEqual([...data.subarray(drawn, drawn + 3)], CRIMSON);
    assert.doesNotMatch(state.text, / E=/);
    assertRejected(await agent.attempt(state, 'click', { marker: 'Z99' }), 'INVALID_ARGUMENT');
    await agent.act(state, 'click', { marker: 'f4' });
    const [down] = await fixture.received('down');
    assert.deepEqual(canvasPoints(plain)(down.x, down.y), marker);
  });

  it('hovers without pressing', async () => {
    const { agent, fixture, state } = await stage.open('canvas');
    await agent.act(state, 'hover', canvasPoints(state)(222, 111));
    assert.deepEqual((await fixture.received('move')).at(-1), {
      event: 'move',
      x: 222,
      y: 111,
      held: false,
    });
    assert.deepEqual(await fixture.input(), []);
  });

  it('scrolls notch by notch, and no more than 30', async () => {
    let { agent, fixture, state } = await stage.open('canvas');
    const at = canvasPoints(state)(300, 200);
    state = await agent.act(state, 'scroll', { ...at, scrollY: 360, scrollX: -50 });
    assert.deepEqual(state.header.scroll, {
      requestedDeltaX: -50,
      requestedDeltaY: 360,
      emittedDeltaX: -120,
      emittedDeltaY: 360,
      limited: false,
    });
    state = await agent.act(state, 'scroll', { ...at, scrollY: -100000 });
    assert.deepEqual(
      [state.header.scroll.emittedDeltaY, state.header.scroll.limited],
      [-3600, true],
    );
    assertRejected(await agent.attempt(state, 'scroll', at), 'INVALID_ARGUMENT');
    const notches = (await fixture.received('wheel')).map(({ dx, dy }) => [dx, dy]);
    assert.deepEqual(notches, [...Array(3).fill([0, 1]), [-1, 0], ...Array(30).fill([0, -1])]);
  });

  it('drags along a continuous line, and refuses to take for ever', async () => {
    const { agent, fixture, state } = await stage.open('canvas');
    const [from, to] = [canvasPoints(state)(100, 100), canvasPoints(state)(500, 300)];
    const path = { from_x: from.x, from_y: from.y, to_x: to.x, to_y: to.y };
    assertRejected(
      await agent.attempt(state, 'drag', { ...path, duration_ms: 1e9 }),
      'INVALID_ARGUMENT',
    );
    assertRejected(await agent.attempt(state, 'drag', { ...path, to_x: 5000 }), 'POINT_OUTSIDE');
    await agent.act(state, 'drag', { ...path, duration_ms: 600 });
    assert.deepEqual((await fixture.received('down', 'up')).map(brief), [
      'down left 100,100',
      'up left 500,300',
    ]);
    const moves = fixture.events('move').filter(({ held }) => held);
    assert.ok(moves.length >= 5, `${moves.length} moves`);
    for (const { x, y } of moves)
      assert.ok(Math.abs(x - 100 - 2 * (y - 100)) <= 2, `${x},${y} is off the line`);
  });

  it('zooms to native pixels, in whose coordinates it then clicks', async () => {
    const { agent, fixture, state } = await stage.open('canvas', {
      settings: { maxImagePixels: 15000 },
    });
    const { width, height } = state.header.screenshot;
    assert.ok(width * height <= 15000);
    const zoomed = await agent.act(state, 'zoom', { x: 10, y: 10, width: 25, height: 25 });
    const square = boxOf(zoomed.image, [255, 0, 0]);
    assert.deepEqual([square.width, square.height], [20, 20]);
    await agent.act(zoomed, 'click', { x: square.x + 3, y: square.y + 4 });
    assert.deepEqual((await fixture.received('down')).map(brief), ['down left 103,84']);
  });
});
