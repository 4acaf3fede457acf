// The tarball, unpacked where a DSH profile would have it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tarball } from './harness.js';

/** Returns the package's folder. */
export function unpackInto(profile) {
  const [folder, peers] = ['deskhand', '@deepseek-ai'].map((name) =>
    join(profile, 'node_modules', name),
  );
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', tarball, '-C', folder, '--strip-components=1']);
  symlinkSync(join(process.env.DESKHAND_DSH_HOST, 'node_modules/@deepseek-ai'), peers);
  return folder;
}
