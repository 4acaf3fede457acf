// Choices that are the same for the same DESKHAND_SEED.
import { createHash } from 'node:crypto';

export const seed = process.env.DESKHAND_SEED ?? '1';

export class Random {
  #draws = 0;

  /** A whole number from 0 to `count` - 1. */
  below(count) {
    return createHash('sha256').update(`${seed} ${this.#draws++}`).digest().readUInt32LE() % count;
  }

  percent(chance) {
    return this.below(100) < chance;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  shuffled(items) {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }
}
