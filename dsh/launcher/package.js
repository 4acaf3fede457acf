// Where this copy of the package is, and which version it is.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** @type {{name: string, version: string}} */
export const { name, version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
