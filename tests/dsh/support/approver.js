// A DSH plugin in the user's place. It answers questions in turn from `answers`, and logs them.
import { appendFileSync } from 'node:fs';

export function apply(ctx, { answers, log }) {
  const remaining = [...answers];
  ctx.on('approval/request', async ({ reason }, next) => {
    appendFileSync(log, `${reason}\n`);
    return remaining.shift() ?? next();
  });
}
