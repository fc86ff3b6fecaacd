// Windows, as far as Linux can play it: Wine, Node.js for Windows and Claude Code for Windows, all in one folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

// A fresh drive C: and D: around Wine's own files. Windows programs get files, not pipes, as their streams.
const UNDER_WINE = `
  export WINEPREFIX=/prefix WINEDEBUG=-all USER=dev LANG=C.UTF-8 PATH=/usr/bin
  cp /opt/windows/prefix/*.reg /prefix
  echo disable >/prefix/.update-timestamp
  mkdir -p /prefix/dosdevices /prefix/drive_d /prefix/drive_c/Users/dev/AppData/Local/Temp
  ln -s ../drive_c /prefix/dosdevices/c:
  ln -s ../drive_d /prefix/dosdevices/d:
  ln -s / /prefix/dosdevices/z:
  cat >/tmp/in
  wine /opt/windows/node/node.exe "Z:$0" </tmp/in >/tmp/out 2>/tmp/err
  cat /tmp/out
  cat /tmp/err >&2
  wineserver -k`;

function isReady(folder, version) {
  const manifest = path.join(folder, 'claude/package.json');
  if (!fs.existsSync(manifest) || !fs.existsSync(path.join(folder, 'prefix/system.reg'))) return false;
  return JSON.parse(fs.readFileSync(manifest, 'utf8')).version === version;
}

/** Sets `folder` up with this version of Claude Code, and returns what the sandbox needs to run a script in it. */
export function prepareWindows(folder, version) {
  if (!isReady(folder, version)) {
    const script = fileURLToPath(new URL('./windows-setup.sh', import.meta.url));
    execFileSync('bash', [script, folder, version], { stdio: 'inherit' });
  }
  const at = (part) => fs.realpathSync(path.join(folder, part));
  return {
    command: ['/bin/sh', '-c', UNDER_WINE],
    mounts: {
      '/usr': at('debian/usr'),
      '/etc': at('debian/etc'),
      '/opt/windows': at('.'),
      '/prefix/drive_c/windows': at('prefix/drive_c/windows'),
    },
  };
}
