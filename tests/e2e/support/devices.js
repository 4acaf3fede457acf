// What is held down, according to the application that would be left with it.
import { until } from './stage.js';

/** Resolves once the canvas has seen every key and button that went down come up again. */
export function allReleased(canvas) {
  const held = () => {
    const down = new Set();
    for (const event of canvas.events('down', 'up', 'key')) {
      const name = event.button ?? event.key;
      if (event.event === 'down' || event.down) down.add(name);
      else down.delete(name);
    }
    return down.size;
  };
  return until(() => held() === 0, 'every key and button to be released');
}

export const LONG_DRAG = { from_x: 50, from_y: 60, to_x: 550, to_y: 350, duration_ms: 10000 };
export const LONG_TEXT = { text: 'Abcdefghij'.repeat(2000), input_mode: 'keys' };
