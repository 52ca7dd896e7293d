// The three ways to raypick::pick, for one compiler.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { codeBlock } from '../support/docs.js';
import { ANSWERS, parseAnswers, SCENE } from './answers.js';
import { createProject, setting, snippet } from './project.js';

const GLM_DIR = `-DRAYPICK_GLM_DIR=${setting('GLM_DIR')}`;

async function assertWorks(project, ...args) {
  const { status, output } = await project.configure(...args);
  assert.equal(status, 0, output);
  assert.doesNotMatch(output + (await project.shell('cmake --build build')), /warning/i);

  assert.equal(await project.shell('build/game'), codeBlock('docs/cpp.md', 'A click', 'text'));
  project.write('scene.txt', SCENE);
  const answers = parseAnswers(await project.shell('build/answers <scene.txt'));
  assert.equal(answers.length, ANSWERS.length);
  ANSWERS.forEach((numbers, line) => assert.deepEqual(answers[line], numbers, `line ${line}`));

  for (const { file, command } of JSON.parse(project.read('build/compile_commands.json'))) {
    assert.match(file, /\/(game|answers)\.cpp$|\/src\/pick\//);
    assert.match(command, /-std=(gnu|c)\+\+(20|2a)\b/);
    assert.match(command, /-ffp-contract=off/);
    assert.doesNotMatch(command, /-fsanitize|-Wshadow/);
  }
  assert.doesNotMatch(project.read('build/CMakeCache.txt'), /GTest|CMAKE_C_COMPILER:/);
}

/** `env` holds CXX and CXXFLAGS. */
export function testRoutes(env) {
  test('by FetchContent, with GLM from RAYPICK_GLM_DIR', () => {
    const project = createProject(snippet('FetchContent_Declare'), env);
    // The working tree stands for the download, in the place where the other routes have it.
    const source = `-DFETCHCONTENT_SOURCE_DIR_RAYPICK=${project.folder}/raypick`;
    return assertWorks(project, '-DRAYPICK_URL=unused', source, GLM_DIR);
  });

  test("by add_subdirectory, with the project's own glm::glm, and installing nothing", async () => {
    const glm = `
      add_library(glm INTERFACE)
      target_include_directories(glm SYSTEM INTERFACE "${setting('GLM_DIR')}")
      add_library(glm::glm ALIAS glm)\n`;
    const project = createProject(glm + snippet('add_subdirectory'), env);
    await assertWorks(project);
    await project.shell('cmake --install build --prefix installed; test ! -e installed');
  });

  test('installed, moved, and found by find_package with no source left', async () => {
    const project = createProject(snippet('find_package(raypick'), env);
    await project.shell(snippet('cmake --install').replace('\n', ` '${GLM_DIR}'\n`));
    await project.shell('mv installed moved; rm raypick; rm -r build-raypick');
    assert.deepEqual(
      readdirSync(join(project.folder, 'moved/include'), { recursive: true }).sort(),
      ['raypick', 'raypick/arrays.h', 'raypick/raypick.h', 'raypick/types.h'],
    );
    // GLM's own package lies above its headers.
    await assertWorks(
      project,
      `-DCMAKE_PREFIX_PATH=${project.folder}/moved;${setting('GLM_DIR')}/..`,
    );
  });
}
