import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findProgram } from '../support/paths.js';
import { createProject, setting, snippet } from './project.js';
import { testRoutes } from './routes.js';

// As a game might be built.
const env = {
  CXX: findProgram('clang++-19', 'clang++'),
  CXXFLAGS: '-march=native -ffast-math -fno-exceptions -fno-rtti',
};
testRoutes(env);

test('without exceptions, bad input prints its message and aborts', async () => {
  const project = createProject(snippet('add_subdirectory'), env);
  project.write(
    'game.cpp',
    '#include <raypick/raypick.h>\nint main() { raypick::Picker().remove_cube(3); }\n',
  );
  await project.configure(`-DRAYPICK_GLM_DIR=${setting('GLM_DIR')}`);
  await project.shell('cmake --build build --target game');
  await assert.rejects(project.shell('build/game'), /raypick: id must be that of a cube.*but is 3/);
});
