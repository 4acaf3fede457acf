/**
 * For a Chromium that shows one local page, exposes it, and reaches out to nothing.
 * @param {string} profile an empty folder @param {string} url
 */
export const chromiumArguments = (profile, url) => [
  ...(process.getuid?.() === 0 ? ['--no-sandbox', '--test-type'] : []),
  `--user-data-dir=${profile}`,
  '--force-renderer-accessibility',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--password-store=basic',
  '--no-first-run',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--disable-background-networking',
  '--disable-component-update',
  url,
];
