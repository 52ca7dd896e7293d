// A user's web app, which uses the package's entries, and the check that it works in a browser.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { serve } from '../support/server.js';
import { HIT, install, pack, SCENE, SYMPTOM } from './project.js';

export const PACKAGE_NAMES = {
  library: 'raypick',
  element: 'raypick/element',
  doctor: 'raypick/doctor',
};

/** Picks with the library, in a module worker and with the element, loads a figure, and diagnoses. */
const main = ({ library, element, doctor }, workerUrl) => `
  import { createPicker } from '${library}';
  import { diagnose } from '${doctor}';
  import '${element}';

  async function run() {
    const picker = await createPicker({ ${SCENE} });
    const worker = new Worker(${workerUrl}, { type: 'module' });
    const answer = await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = (event) => reject(new Error('worker: ' + event.message));
    });

    const [view, figure] = document.querySelectorAll('ray-pick');
    await Promise.all([view.ready, figure.ready]);
    const scene = { ${SCENE} };
    view.setCubes(scene.cubes);
    view.setCamera(scene.camera);
    const { x, y } = view.project([0, 0, 0]);
    return {
      library: picker.pick(400, 300),
      worker: answer.data,
      element: view.pick(x, y),
      doctor: (await diagnose({ ${SYMPTOM} })).mistakes,
    };
  }
  window.result = run().then(JSON.stringify);`;

const worker = ({ library }) => `
  import { createPicker } from '${library}';
  createPicker({ ${SCENE} }).then((picker) => postMessage(picker.pick(400, 300)), reportError);`;

export const PAGE = `<!doctype html>
  <link rel="icon" href="data:,">
  <ray-pick paused style="width: 400px; height: 300px"></ray-pick>
  <ray-pick paused figure="viewport"></ray-pick>
  <script type="module" src="./main.js"></script>`;

/** Installs the tarball in a project, and starts a browser, for a file of tests. */
export function useApp() {
  let browser;
  const app = {
    project: undefined,

    write(names = PACKAGE_NAMES, workerUrl = "new URL('./worker.js', import.meta.url)") {
      app.project.write('index.html', PAGE);
      app.project.write('main.js', main(names, workerUrl));
      app.project.write('worker.js', worker(names));
    },

    /** Serves a folder until the test ends, and resolves to its address. */
    async serve(t, options) {
      const server = await serve(options);
      t.after(() => server.close());
      return server.url;
    },

    /** Resolves to the page's `window.result`, and its errors. */
    async open(t, url) {
      const page = await browser.newPage({ viewport: { width: 500, height: 700 } });
      t.after(() => page.close());
      const errors = collectErrors(page);
      await page.goto(url, { timeout: 120_000 });
      return { result: JSON.parse(await page.evaluate(() => window.result)), errors };
    },

    async assertWorks(t, url) {
      assert.deepEqual(await app.open(t, url), {
        result: { library: HIT, worker: HIT, element: HIT, doctor: ['no-y-flip'] },
        errors: [],
      });
    },
  };
  before(async () => {
    app.project = await install(await pack());
    browser = await launchChromium();
  });
  after(() => browser?.close());
  return app;
}
