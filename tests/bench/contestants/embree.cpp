// Embree on one thread, as the limit of what this machine can do. It is given finished rays, and
// cubes as quads. embree.js writes the scene to its input, then an 'l' for each lap and an 'f' to
// finish. Each gets a line of JSON in reply.
#include <embree3/rtcore.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <limits>
#include <vector>

namespace {

using Clock = std::chrono::steady_clock;
using Matrix = std::array<float, 16>;
using Triple = std::array<float, 3>;
using Triangle = std::array<uint32_t, 3>;
using Quad = std::array<uint32_t, 4>;

constexpr double kLapMilliseconds = 120;

// Bit k of a corner's number is its side on axis k.
constexpr std::array<Quad, 6> kFaces{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

struct Answer {
  int32_t id;
  float distance;
};

// An array is its length in bytes, then its items.
template <typename T>
std::vector<T> read_array(std::istream& file) {
  uint32_t bytes = 0;
  file.read(reinterpret_cast<char*>(&bytes), sizeof bytes);
  std::vector<T> items(bytes / sizeof(T));
  file.read(reinterpret_cast<char*>(items.data()), bytes);
  return items;
}

template <typename T>
T* new_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t count) {
  return static_cast<T*>(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), count));
}

RTCGeometry make_cubes(RTCDevice device, const std::vector<Matrix>& matrices) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
  const size_t count = matrices.size();
  auto* corner = new_buffer<Triple>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, 8 * count);
  auto* quad = new_buffer<Quad>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, 6 * count);
  uint32_t first = 0;
  for (const Matrix& m : matrices) {
    for (unsigned bits = 0; bits < 8; ++bits, ++corner) {
      const auto side = [bits](unsigned axis) { return (bits >> axis & 1U) != 0 ? 1.0F : -1.0F; };
      for (size_t k = 0; k < 3; ++k) {
        (*corner)[k] = m[12 + k] + side(0) * m[k] + side(1) * m[4 + k] + side(2) * m[8 + k];
      }
    }
    for (const Quad& face : kFaces) {
      *quad++ = {first + face[0], first + face[1], first + face[2], first + face[3]};
    }
    first += 8;
  }
  return geometry;
}

RTCGeometry make_mesh(RTCDevice device, const std::vector<Triple>& positions,
                      const std::vector<Triangle>& triangles) {
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  std::ranges::copy(positions, new_buffer<Triple>(geometry, RTC_BUFFER_TYPE_VERTEX,
                                                  RTC_FORMAT_FLOAT3, positions.size()));
  std::ranges::copy(triangles, new_buffer<Triangle>(geometry, RTC_BUFFER_TYPE_INDEX,
                                                    RTC_FORMAT_UINT3, triangles.size()));
  return geometry;
}

Answer cast(RTCScene scene, const Triple& eye, const Triple& direction, unsigned per_object) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  RTCIntersectContext context{};
  rtcInitIntersectContext(&context);
  RTCRayHit query{};
  query.ray.org_x = eye[0];
  query.ray.org_y = eye[1];
  query.ray.org_z = eye[2];
  query.ray.dir_x = direction[0];
  query.ray.dir_y = direction[1];
  query.ray.dir_z = direction[2];
  query.ray.tfar = kInfinity;
  query.ray.mask = ~0U;
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene, &context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
    return {-1, 0};
  }
  return {static_cast<int32_t>(query.hit.primID / per_object), query.ray.tfar};
}

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::istream& input = std::cin;
  const auto eye = read_array<Triple>(input);
  const auto directions = read_array<Triple>(input);
  const auto matrices = read_array<Matrix>(input);
  const auto positions = read_array<Triple>(input);
  const auto triangles = read_array<Triangle>(input);
  RTCDevice device = rtcNewDevice("threads=1");
  if (!input || device == nullptr) {
    return 1;
  }
  const unsigned per_object = matrices.empty() ? 1 : kFaces.size();

  const auto start = Clock::now();
  RTCScene scene = rtcNewScene(device);
  RTCGeometry geometry =
      matrices.empty() ? make_mesh(device, positions, triangles) : make_cubes(device, matrices);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcCommitScene(scene);
  std::vector<Answer> answers(directions.size(), cast(scene, eye[0], directions[0], per_object));
  std::cout << milliseconds_since(start) << '\n' << std::flush;

  while (input.get() == 'l') {
    double fastest = std::numeric_limits<double>::max();
    for (const auto lap = Clock::now(); milliseconds_since(lap) < kLapMilliseconds;) {
      const auto pass = Clock::now();
      for (size_t i = 0; i < directions.size(); ++i) {
        answers[i] = cast(scene, eye[0], directions[i], per_object);
      }
      fastest = std::min(fastest, milliseconds_since(pass));
    }
    std::cout << fastest << '\n' << std::flush;
  }

  std::cout.precision(std::numeric_limits<float>::max_digits10);
  std::cout << R"({"version": ")" << RTC_VERSION_STRING << R"(", "answers": )";
  char separator = '[';
  for (const Answer& answer : answers) {
    std::cout << separator << '[' << answer.id << ',' << answer.distance << ']';
    separator = ',';
  }
  std::cout << "]}\n" << std::flush;
  rtcReleaseGeometry(geometry);
  rtcReleaseScene(scene);
  rtcReleaseDevice(device);
}
