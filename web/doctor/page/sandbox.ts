// Runs the reader's function in a frame that has no origin and no network, and is new each time.
import type { Job, Outcome } from './sandbox-job.ts';

export const TIME_LIMIT_S = 2;

/** A frame that a policy has silenced, or that is not there, looks like a slow one. */
const PATIENCE_MS = 15_000;

export async function runApart(job: Omit<Job, 'limit'>): Promise<Outcome> {
  const frame = document.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  frame.hidden = true;
  frame.src = 'doctor-sandbox.html';
  const { port1, port2 } = new MessageChannel();
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise((resolve) => {
      port1.onmessage = ({ data }: MessageEvent<Outcome>) => resolve(data);
      timer = setTimeout(() => resolve({ kind: 'blocked' }), PATIENCE_MS);
      frame.addEventListener(
        'load',
        () =>
          frame.contentWindow?.postMessage({ ...job, limit: 1000 * TIME_LIMIT_S }, '*', [port2]),
        { once: true },
      );
      document.body.append(frame);
    });
  } finally {
    clearTimeout(timer);
    port1.close();
    frame.remove();
  }
}
