// A pretend machine for the set-up scripts: a copy of them, and a PATH that holds only the basic
// utilities and the programs that a test puts there. Nothing on it can install or download.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram, ROOT } from '../support/paths.js';
import { run, temporaryFolder } from '../support/processes.js';

const UTILITIES =
  'bash cat chmod cut dirname env find getconf grep gzip head ln ls mkdir mv rm sed sort tail tar touch';

export function createMachine({ system = 'Linux', user = 1000 } = {}) {
  // The space is on purpose.
  const home = temporaryFolder('raypick machine ');
  const [bin, root, log] = ['bin', 'checkout', 'log'].map((name) => join(home, name));
  for (const path of ['build.sh', 'src/toolchain', 'tests/support', 'package-lock.json']) {
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  }
  mkdirSync(bin);
  for (const name of UTILITIES.split(' ')) symlinkSync(findProgram(name), join(bin, name));
  const hasher = findProgram('sha256sum', 'shasum');
  symlinkSync(hasher, join(bin, hasher.split('/').pop()));

  const shell = (args, env) =>
    run(join(bin, 'bash'), args, { cwd: root, env: { PATH: bin, HOME: home, ...env } });

  const machine = {
    root,

    write(path, text = '') {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },

    exists: (path) => existsSync(join(root, path)),

    /** Puts a program on the PATH. It notes its arguments in `calls`, then runs `script`. */
    program(name, script = '') {
      const text = `#!/bin/sh\necho "${name} $*" >>"$HOME/log"\n${script}\n`;
      rmSync(join(bin, name), { force: true });
      writeFileSync(join(bin, name), text, { mode: 0o755 });
    },

    calls: (name) =>
      (existsSync(log) ? readFileSync(log, 'utf8') : '')
        .split('\n')
        .filter((line) => line.startsWith(`${name} `)),

    build: (args, env) => shell(['build.sh', ...args], env),

    /** Runs shell code with the functions behind build.sh. */
    call: (code, env) =>
      shell(['-euo', 'pipefail', '-c', `source src/toolchain/all.sh; ${code}`], env),
  };
  machine.program('uname', `echo ${system}`);
  machine.program('id', `echo ${user}`);
  return machine;
}
