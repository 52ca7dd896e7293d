import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { codeBlock } from '../support/docs.js';
import { ROOT } from '../support/paths.js';
import { succeed, temporaryFolder } from '../support/processes.js';
import { PACKAGE_NAMES, PAGE, useApp } from './app.js';
import { assertRunsAlone, SERVER, SYMPTOM } from './project.js';
import { addPeers } from './typed.js';

const app = useApp();

/** Runs shell commands in the project, with esbuild on the PATH. Any warning fails. */
async function shell(commands) {
  const env = { ...process.env, PATH: `${ROOT}/node_modules/.bin:${process.env.PATH}` };
  const output = await succeed('sh', ['-ec', commands], { cwd: app.project.folder, env });
  assert.doesNotMatch(output, /warning/i);
}

const serveOutput = (t, root) => app.serve(t, { root, routes: { '/': PAGE } });

test('the commands in the docs', async (t) => {
  app.write();
  const commands = codeBlock('docs/bundlers.md', 'esbuild', 'sh');
  await shell(commands.replace('main.js', 'main.js worker.js'));
  await app.assertWorks(t, await serveOutput(t, join(app.project.folder, 'out')));
});

test('plain --bundle gives errors that name the remedies', async (t) => {
  const root = temporaryFolder();
  app.project.write(
    'main.js',
    `import { createPicker } from 'raypick';
     import { diagnose } from 'raypick/doctor';
     import 'raypick/element';
     const symptom = { ${SYMPTOM} };
     const attempts = [createPicker(), document.querySelector('ray-pick').ready, diagnose(symptom)];
     const messages = attempts.map((attempt) => attempt.catch((error) => error.message));
     window.result = Promise.all(messages).then(JSON.stringify);`,
  );
  await shell(`esbuild main.js --bundle --outdir='${root}'`);
  const { result } = await app.open(t, await serveOutput(t, root));
  for (const [i, file] of ['picker', 'app', 'doctor'].entries()) {
    assert.match(result[i], RegExp(`--format=esm and copy raypick/dist/${file}\\.wasm beside`));
    assert.match(result[i], /--conditions=raypick-inline/);
  }
});

test('with --conditions=raypick-inline, plain --bundle needs no other file', async (t) => {
  const root = temporaryFolder();
  app.write(PACKAGE_NAMES, "'./worker.js'");
  await shell(`esbuild main.js worker.js --bundle --conditions=raypick-inline --outdir='${root}'`);
  await app.assertWorks(t, await serveOutput(t, root));
});

test('a bundle for Node needs no other file', async () => {
  const bundle = join(temporaryFolder(), 'server.cjs');
  app.project.write('server.js', SERVER);
  await shell(`esbuild server.js --bundle --platform=node --outfile='${bundle}'`);
  await assertRunsAlone(bundle);
});

test('nor does one with raypick/three', async () => {
  const bundle = join(temporaryFolder(), 'scene.cjs');
  addPeers(app.project);
  app.project.write(
    'scene.js',
    `import { BoxGeometry, Mesh, PerspectiveCamera, Scene } from 'three';
     import { createScenePicker } from 'raypick/three';
     const camera = new PerspectiveCamera();
     camera.position.z = 10;
     const scene = new Scene().add(new Mesh(new BoxGeometry(2, 2, 2)));
     createScenePicker({ scene, camera, viewport: { width: 600, height: 600 } })
       .then((picker) => console.log(picker.pick(300, 300).distance.toFixed(6)));`,
  );
  await shell(`esbuild scene.js --bundle --platform=node --outfile='${bundle}'`);
  assert.equal(await succeed(process.execPath, [bundle]), '9.000000\n');
});
