#include "render/programs.h"

#include <cstddef>

#include "shaders.h"

namespace raypick {
namespace {

constexpr GLenum kCompletionStatus = 0x91B1;  // Of KHR_parallel_shader_compile.

struct Sources {
  const char* name;
  const char* vertex;
  const char* fragment;
  bool draws_boxes;
};

// In the order of Shader.
constexpr Sources kSources[] = {
    {"cube", shaders::kCubeVert, shaders::kCubeFrag, true},
    {"ground", shaders::kGroundVert, shaders::kGroundFrag, false},
    {"shadow", shaders::kShadowVert, shaders::kShadowFrag, true},
    {"ship", shaders::kShipVert, shaders::kShipFrag, false},
    {"overlay", shaders::kOverlayVert, shaders::kOverlayFrag, false},
    {"sphere", shaders::kSphereVert, shaders::kSphereFrag, true},
    {"mesh", shaders::kMeshVert, shaders::kMeshFrag, true},
};

constexpr std::size_t index_of(Shader shader) { return static_cast<std::size_t>(shader); }

GLuint attach(GLuint program, GLenum stage, const char* library, const char* source) {
  const char* const parts[] = {"#version 300 es\n", shaders::kFrameGlsl, library, "#line 1\n",
                               source};
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 5, parts, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  return shader;
}

std::string info_log(GLuint name, decltype(glGetProgramInfoLog) get) {
  std::array<char, 1024> log{};
  get(name, log.size(), nullptr, log.data());
  return log.data();
}

Program locate_uniforms(GLuint name) {
  const auto at = [name](const char* uniform) { return glGetUniformLocation(name, uniform); };
  return {at("range"), at("single"), at("grow"),      at("faces"), at("special"),
          at("tint"),  at("finish"), at("diagonals"), at("disc"),  at("hidden")};
}

}  // namespace

Programs::~Programs() {
  for (const Entry& entry : entries_) {
    glDeleteProgram(entry.name);
    for (const GLuint stage : entry.stages) glDeleteShader(stage);
  }
}

// The uniform block and the texture both use binding 0, which is the default.
void Programs::request(Shader shader) {
  Entry& entry = entries_[index_of(shader)];
  if (entry.name != 0) return;
  const Sources& sources = kSources[index_of(shader)];
  const char* library = sources.draws_boxes ? shaders::kBoxesGlsl : "";
  entry.name = glCreateProgram();
  entry.stages = {attach(entry.name, GL_VERTEX_SHADER, library, sources.vertex),
                  attach(entry.name, GL_FRAGMENT_SHADER, "", sources.fragment)};
  glLinkProgram(entry.name);
}

bool Programs::is_compiling(Shader shader) const {
  const Entry& entry = entries_[index_of(shader)];
  if (!can_poll_ || entry.uniforms) return false;
  GLint done = GL_TRUE;
  glGetProgramiv(entry.name, kCompletionStatus, &done);
  return done == GL_FALSE;
}

bool Programs::finish(Shader shader) {
  Entry& entry = entries_[index_of(shader)];
  if (entry.uniforms) return true;
  request(shader);
  GLint linked = GL_FALSE;
  glGetProgramiv(entry.name, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) {
    entry.uniforms = locate_uniforms(entry.name);
    return true;
  }
  failure_ = kSources[index_of(shader)].name;
  failure_ += ": ";
  for (const GLuint stage : entry.stages) failure_ += info_log(stage, glGetShaderInfoLog);
  failure_ += info_log(entry.name, glGetProgramInfoLog);
  return false;
}

const Program& Programs::use(Shader shader) {
  static constexpr Program kRejected;
  const Entry& entry = entries_[index_of(shader)];
  finish(shader);
  glUseProgram(entry.name);
  return entry.uniforms ? *entry.uniforms : kRejected;
}

}  // namespace raypick
