#include "render/programs.h"

#include <cstddef>
#include <initializer_list>

#include "shaders.h"

namespace raypick {
namespace {

struct Sources {
  const char* vertex;
  const char* fragment;
  bool draws_boxes;
};

// In the order of Shader.
constexpr Sources kSources[] = {
    {shaders::kCubeVert, shaders::kCubeFrag, true},
    {shaders::kGroundVert, shaders::kGroundFrag, false},
    {shaders::kShadowVert, shaders::kShadowFrag, true},
    {shaders::kShipVert, shaders::kShipFrag, false},
    {shaders::kOverlayVert, shaders::kOverlayFrag, false},
    {shaders::kSphereVert, shaders::kSphereFrag, true},
};

void attach(GLuint program, GLenum stage, const char* library, const char* source) {
  const char* const parts[] = {"#version 300 es\n", shaders::kFrameGlsl, library, "#line 1\n",
                               source};
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 5, parts, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // It lives as long as the program.
}

// The uniform block and the texture both use binding 0, which is the default.
GLuint link(const Sources& sources) {
  const GLuint name = glCreateProgram();
  attach(name, GL_VERTEX_SHADER, sources.draws_boxes ? shaders::kBoxesGlsl : "", sources.vertex);
  attach(name, GL_FRAGMENT_SHADER, "", sources.fragment);
  glLinkProgram(name);
  return name;
}

Program locate_uniforms(GLuint name) {
  const auto at = [name](const char* uniform) { return glGetUniformLocation(name, uniform); };
  return {at("range"), at("single"), at("grow"),      at("faces"), at("special"),
          at("tint"),  at("finish"), at("diagonals"), at("disc"),  at("hidden")};
}

}  // namespace

Programs::Programs() {
  for (const Shader shader : {Shader::kGround, Shader::kShadow, Shader::kShip, Shader::kCube}) {
    const auto index = static_cast<std::size_t>(shader);
    names_[index] = link(kSources[index]);
  }
}

Programs::~Programs() {
  for (const GLuint name : names_) glDeleteProgram(name);
}

const Program& Programs::use(Shader shader) {
  const auto index = static_cast<std::size_t>(shader);
  std::optional<Program>& program = programs_[index];
  if (names_[index] == 0) names_[index] = link(kSources[index]);
  if (!program) program = locate_uniforms(names_[index]);
  glUseProgram(names_[index]);
  return *program;
}

}  // namespace raypick
