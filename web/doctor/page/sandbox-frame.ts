// Runs in doctor-sandbox.html: one job from the page, in a worker that is stopped if it loops.
import type { Job, Outcome } from './sandbox-job.ts';

/** Put after the reader's code as text, so it may use nothing from this file. */
function callEach(rayAt: unknown, { pixels, viewport, camera }: Job): void {
  type Vector = Record<string | number, unknown> | null | undefined;
  const plain = (v: Vector) => {
    const parts = v && (v.x === undefined ? [v[0], v[1], v[2]] : [v.x, v.y, v.z]);
    return parts?.map((part) => (typeof part === 'number' ? part : String(part)));
  };
  if (typeof rayAt !== 'function') return postMessage({ kind: 'missing' });
  const call = rayAt as (...given: unknown[]) => Record<string, Vector> | null | undefined;
  const rays = pixels.map(([x, y]) => {
    const ray = call(x, y, structuredClone(viewport), structuredClone(camera));
    return ray === null ? null : { origin: plain(ray?.origin), direction: plain(ray?.direction) };
  });
  postMessage({ kind: 'rays', rays });
}

/** The reader's code keeps its line numbers. */
function scriptFor(job: Job): string {
  const code = job.code.replace(/^export (?:default )?/gm, '');
  const given = `typeof rayAt === 'undefined' ? undefined : rayAt, ${JSON.stringify({ ...job, code: '' })}`;
  return `postMessage({ kind: 'started' });${code}\n;(${String(callEach)})(${given});`;
}

/** Firefox does not say why a worker's script did not parse, but does of one in a page. */
function syntaxErrorIn(script: string): ErrorEvent | undefined {
  let found: ErrorEvent | undefined;
  addEventListener(
    'error',
    (event) => {
      event.preventDefault();
      if (event.error !== null) found = event;
    },
    { once: true },
  );
  // If it does parse, none of it runs.
  document.body.appendChild(document.createElement('script')).text = `throw null;${script}`;
  return found;
}

function run(job: Job, report: (outcome: Outcome) => void): void {
  const script = scriptFor(job);
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  const finish = (outcome: Outcome) => {
    worker.terminate();
    report(outcome);
  };
  worker.onmessage = ({ data }: MessageEvent<Outcome | { kind: 'started' } | null>) => {
    if (data?.kind === 'started') setTimeout(() => finish({ kind: 'looped' }), job.limit);
    if (data?.kind === 'rays' || data?.kind === 'missing') finish(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    const error = event.message ? event : syntaxErrorIn(script);
    if (!error) return finish({ kind: 'blocked' });
    // A bracket that is left open is found only in what follows the reader's last line.
    const line = Math.min(error.lineno, job.code.trimEnd().split('\n').length);
    finish({ kind: 'error', message: error.message, line });
  };
}

// Outside a sandboxed frame, code would run with the rights of the site that serves this file.
if (origin === 'null') {
  addEventListener(
    'message',
    ({ data, ports: [port] }: MessageEvent<Job>) => {
      run(data, (outcome) => port.postMessage(outcome));
    },
    { once: true },
  );
}
