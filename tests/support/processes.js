// Child processes that a test starts, waits for and stops.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** Calls `probe` until it gives something truthy, and returns that. */
export async function until(what, probe, timeout = 120_000) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await delay(25);
  }
}

/** Starts a program. `output` gathers stdout and stderr, and `exited` resolves to its status. */
export function start(program, args = [], options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const running = {
    pid: child.pid,
    output: '',
    exited: once(child, 'close').then(([status]) => status),

    /** Resolves to the match, once the output matches `pattern`. */
    async prints(pattern) {
      return until(`${program} to print ${pattern}`, () => {
        const match = pattern.exec(running.output);
        if (!match && child.stdout.closed && child.stderr.closed) {
          throw new Error(`${program} ended without printing ${pattern}:\n${running.output}`);
        }
        return match;
      });
    },

    async stop() {
      if (child.exitCode === null && child.signalCode === null) {
        child.kill();
        await once(child, 'exit');
      }
      // A grandchild may still hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (running.output += text));
  }
  return running;
}

/** Runs a program to its end. Resolves to `{ status, output }`. */
export async function run(program, args, options) {
  const running = start(program, args, options);
  return { status: await running.exited, output: running.output };
}

/** Runs a program that must succeed. Resolves to its output. */
export async function succeed(program, args, options) {
  const { status, output } = await run(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}:\n${output}`);
  return output;
}

const folders = [];
process.on('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** A new folder outside the checkout, removed when the test file ends. */
export function temporaryFolder(prefix = 'raypick-') {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), prefix))));
  return folders.at(-1);
}
