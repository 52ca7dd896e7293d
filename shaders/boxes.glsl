// Put before the vertex shaders that draw something for each cube. They have no attributes: each
// vertex looks its cube up in a texture, so one instance can draw a whole batch of cubes.

// Five texels for each slot: three axes, the centre and the cube's id, then its own colour and how
// much of that shows, from 0 to 255. The axes' w holds the centre's low part.
uniform highp sampler2D cubes;
// The first slot, the cubes per instance, and the end. A negative first draws `single` instead.
uniform ivec3 range;
// 0: the faces turned toward the viewer. 1 and 2, together: those turned away.
uniform int faces;

#ifdef PLAIN
const float grow = 1.0;
const vec4 tint = vec4(0);
#else
uniform mat4x3 single;
// Scales the cube in its own space. Zero asks for its world-aligned bounding box.
uniform float grow;
// A colour in place of the cube's own, and how much of it.
uniform vec4 tint;
#endif

const int kFirstInstanceId = 0x400000;  // As in src/render/scene_buffers.h.
const int kVerticesPerBox = 12;
const vec4 kNowhere = vec4(2.0, 2.0, 2.0, 1.0);

struct Box {
  int id;
  mat3 axes;
  vec3 centre;
  vec4 color;
};

Box box_in(int slot) {
  int per_row = max(textureSize(cubes, 0).x / 5, 1);
  ivec2 at = ivec2(slot % per_row * 5, slot / per_row);
  vec4 x = texelFetch(cubes, at, 0);
  vec4 y = texelFetch(cubes, at + ivec2(1, 0), 0);
  vec4 z = texelFetch(cubes, at + ivec2(2, 0), 0);
  vec4 high = texelFetch(cubes, at + ivec2(3, 0), 0);
  // Metal's fast math may regroup a sum, which here would round the low parts away. It cannot regroup
  // across a max().
  vec3 centre = max(high.xyz - eye_high.xyz, -3e38) + (vec3(x.w, y.w, z.w) - eye_low.xyz);
  vec3 reach = abs(x.xyz) + abs(y.xyz) + abs(z.xyz);
  mat3 axes = grow > 0.0 ? grow * mat3(x.xyz, y.xyz, z.xyz)
                         : mat3(reach.x, 0, 0, 0, reach.y, 0, 0, 0, reach.z);
  vec4 color = texelFetch(cubes, at + ivec2(4, 0), 0) / 255.0;
  return Box(int(high.w), axes * float(slot < range.z), centre, color);
}

Box this_box() {
#ifndef PLAIN
  if (range.x < 0) return Box(-2, mat3(single), single[3], vec4(0));
#endif
  return box_in(range.x + gl_InstanceID * range.y + gl_VertexID / kVerticesPerBox);
}

struct Corner {
  bool drawn;
  vec2 uv;     // On its face, -1 to 1.
  vec3 local;  // In the box, -1 to 1.
  vec3 position;
  vec3 normal;  // Toward the viewer.
  vec2 inner;   // Along u and v: the side, -1 or 1, on which another face shows, or else 0.
};

// At most three faces of a box are turned toward the viewer, one for each axis, so that is all that
// is drawn. Choosing them here needs no winding order, which mirrored cubes and cameras would flip.
Corner this_corner(Box box) {
  int axis = gl_VertexID % kVerticesPerBox / 4;
  vec3 w = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
  vec3 u = w.zxy;
  vec3 v = w.yzx;
  vec3 normal = cross(box.axes * u, box.axes * v);
  float volume = dot(normal, box.axes * w);
  float height = dot(normal, toward_viewer(box.centre));
  float side = mix(-1.0, 1.0, (height * sign(volume) < 0.0) == (faces == 2));
  bool outside = abs(height) > abs(volume) * viewer.w;

  Corner corner;
  corner.drawn = all(bvec2(volume != 0.0, any(bvec2(faces == 2, outside == (faces == 0)))));
  corner.uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  // This puts the diagonal u = v where cube_triangle() in src/pick/shapes/cube.cpp splits the face.
  corner.local = side * (w + corner.uv.x * u) + corner.uv.y * v;
  corner.position = box.centre + box.axes * corner.local;
  corner.normal = normalize(normal) * mix(-side, side, faces == 0) * sign(volume);
  vec3 sight = toward_viewer(box.centre) / volume;
  vec2 eye = vec2(side * dot(cross(box.axes * v, box.axes * w), sight),
                  dot(cross(box.axes * w, box.axes * u), sight));
  corner.inner = sign(eye) * step(viewer.w, abs(eye));
  return corner;
}

vec4 clip_position(Corner corner) {
  return mix(kNowhere, clip_from_relative * vec4(corner.position, 1.0), bvec4(corner.drawn));
}

// The spinning cube, the hovered one and the picked one; -1 for none.
uniform ivec3 special;

// 0 for most cubes, 1 if hovered, 2 if picked.
float emphasis(int id) {
  return max(2.0 * float(id == special.z), float(id == special.y));
}

// The three special cubes stand out at any depth.
vec4 haze_of(Box box) {
  return mix(haze_at(box.centre), vec4(0), bvec4(any(equal(ivec3(box.id), special))));
}

vec3 color_of(Box box) {
  int id = box.id;
  // Neighbours differ a little in lightness and hue, which helps the eye to tell them apart.
  vec2 noise = vec2((uvec2(id) * uvec2(2654435769u, 3242174889u)) >> 24) / 255.0 - 0.5;
  noise *= float(id < kFirstInstanceId);
  vec3 color = cube_color.rgb * (1.0 + vec3(0.14, 0.12, 0.05) * noise.x + vec3(0.16, -0.06, 0.02) * noise.y);
  color = mix(color, spinner_color.rgb, bvec3(id == special.x));
  color = mix(color, box.color.rgb, box.color.a);
  // An author's colour still shows under the pointer.
  vec3 hovered = mix(mix(hit_color.rgb, vec3(1.0), 0.5), color, 0.6 * box.color.a);
  color = mix(color, hovered, bvec3(id == special.y));
  color = mix(color, hit_color.rgb, bvec3(id == special.z));
  return mix(color, tint.rgb, tint.a);
}
