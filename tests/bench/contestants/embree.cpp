// Embree on one thread, as the limit of what this machine can do. It is given finished rays, and
// cubes as quads. embree.js writes the scene to its input, then an 'l' for a lap of picks, an 'm'
// and two sets of positions for a lap of moves, or an 'a' for the answers. Each gets a line of
// JSON.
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

constexpr double kLapMilliseconds = 60;

// Bit k of a corner's number is its side on axis k.
constexpr std::array<Quad, 6> kFaces{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

struct Hit {
  uint32_t instance;
  int32_t primitive;
  float distance;
};

struct Mesh {
  std::vector<Triple> positions;
  std::vector<Triangle> triangles;
};

// Cubes, or one mesh, or instances of meshes.
struct Input {
  Triple eye{};
  std::vector<Triple> directions;
  std::vector<Matrix> cubes;
  std::vector<Matrix> instance_matrices;
  std::vector<uint32_t> instance_meshes;
  std::vector<Mesh> meshes;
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

Input read_input(std::istream& file) {
  Input input;
  input.eye = read_array<Triple>(file).front();
  input.directions = read_array<Triple>(file);
  input.cubes = read_array<Matrix>(file);
  input.instance_matrices = read_array<Matrix>(file);
  input.instance_meshes = read_array<uint32_t>(file);
  input.meshes.resize(read_array<uint32_t>(file).front());
  for (Mesh& mesh : input.meshes) {
    mesh.positions = read_array<Triple>(file);
    mesh.triangles = read_array<Triangle>(file);
  }
  return input;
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

RTCGeometry make_mesh(RTCDevice device, const Mesh& mesh) {
  const auto& [positions, triangles] = mesh;
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  std::ranges::copy(positions, new_buffer<Triple>(geometry, RTC_BUFFER_TYPE_VERTEX,
                                                  RTC_FORMAT_FLOAT3, positions.size()));
  std::ranges::copy(triangles, new_buffer<Triangle>(geometry, RTC_BUFFER_TYPE_INDEX,
                                                    RTC_FORMAT_UINT3, triangles.size()));
  return geometry;
}

void attach(RTCScene scene, RTCGeometry geometry) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

RTCScene scene_of(RTCDevice device, RTCGeometry geometry) {
  RTCScene scene = rtcNewScene(device);
  attach(scene, geometry);
  rtcCommitScene(scene);
  return scene;
}

RTCScene make_scene(RTCDevice device, const Input& input) {
  if (input.meshes.empty()) {
    return scene_of(device, make_cubes(device, input.cubes));
  }
  std::vector<RTCScene> meshes;
  meshes.reserve(input.meshes.size());
  for (const Mesh& mesh : input.meshes) {
    meshes.push_back(scene_of(device, make_mesh(device, mesh)));
  }
  if (input.instance_meshes.empty()) {
    return meshes.front();
  }
  RTCScene scene = rtcNewScene(device);
  for (size_t i = 0; i < input.instance_meshes.size(); ++i) {
    RTCGeometry instance = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(instance, meshes[input.instance_meshes[i]]);
    rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR,
                            input.instance_matrices[i].data());
    attach(scene, instance);
  }
  rtcCommitScene(scene);
  std::ranges::for_each(meshes, rtcReleaseScene);
  return scene;
}

Hit cast(RTCScene scene, const Triple& eye, const Triple& direction) {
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
    return {0, -1, 0};
  }
  const uint32_t instance = query.hit.instID[0];
  return {instance == RTC_INVALID_GEOMETRY_ID ? 0 : instance,
          static_cast<int32_t>(query.hit.primID), query.ray.tfar};
}

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

template <typename Work>
double fastest_in_a_lap(const Work& work) {
  double fastest = std::numeric_limits<double>::max();
  for (const auto lap = Clock::now(); milliseconds_since(lap) < kLapMilliseconds;) {
    const auto start = Clock::now();
    work();
    fastest = std::min(fastest, milliseconds_since(start));
  }
  return fastest;
}

// Refits the scene's one mesh to each set of positions in turn, and leaves it at the second.
double time_moves(RTCScene scene, const Input& input, std::istream& file) {
  const std::array frames{read_array<Triple>(file), read_array<Triple>(file)};
  RTCGeometry mesh = rtcGetGeometry(scene, 0);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_DYNAMIC);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
  rtcSetGeometryBuildQuality(mesh, RTC_BUILD_QUALITY_REFIT);
  auto* vertices = static_cast<Triple*>(rtcGetGeometryBufferData(mesh, RTC_BUFFER_TYPE_VERTEX, 0));
  const auto there_and_back = [&] {
    for (const std::vector<Triple>& positions : frames) {
      std::ranges::copy(positions, vertices);
      rtcUpdateGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0);
      rtcCommitGeometry(mesh);
      rtcCommitScene(scene);
      cast(scene, input.eye, input.directions.front());
    }
  };
  return fastest_in_a_lap(there_and_back) / 2;
}

void print_hits(const std::vector<Hit>& hits) {
  std::cout << R"({"version": ")" << RTC_VERSION_STRING << R"(", "hits": )";
  char separator = '[';
  for (const Hit& hit : hits) {
    std::cout << separator << '[' << hit.instance << ',' << hit.primitive << ',' << hit.distance
              << ']';
    separator = ',';
  }
  std::cout << "]}";
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  std::cout.precision(std::numeric_limits<float>::max_digits10);
  const Input input = read_input(std::cin);
  RTCDevice device = rtcNewDevice("threads=1");
  if (!std::cin || device == nullptr) {
    return 1;
  }

  const auto start = Clock::now();
  RTCScene scene = make_scene(device, input);
  std::vector<Hit> hits(input.directions.size(), cast(scene, input.eye, input.directions.front()));
  std::cout << milliseconds_since(start) << '\n' << std::flush;

  const auto cast_all = [&] {
    for (size_t i = 0; i < hits.size(); ++i) {
      hits[i] = cast(scene, input.eye, input.directions[i]);
    }
  };
  for (char command = 0; std::cin.get(command);) {
    if (command == 'l') {
      std::cout << fastest_in_a_lap(cast_all);
    } else if (command == 'm') {
      std::cout << time_moves(scene, input, std::cin);
    } else {
      cast_all();
      print_hits(hits);
    }
    std::cout << '\n' << std::flush;
  }
  rtcReleaseScene(scene);
  rtcReleaseDevice(device);
}
