precision highp float;

uniform vec4 eye;  // The camera's rotation.
uniform vec4 lens; // Its zoom in x and y, and the canvas's size in pixels.

const vec3 SUN = normalize(vec3(-0.84, 0.53, 0.1));
const float NEAR = 1.0;

#ifdef VERTEX
#define varying out
layout(location = 0) in vec4 corner;
#else
#define varying in
out vec4 pixel;
#endif

vec3 rotate(vec4 q, vec3 v) {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// From the camera's space to clip space, with no far plane.
vec4 project(vec3 seen) {
  return vec4(seen.xy * lens.xy, seen.z - 2.0 * NEAR, seen.z);
}

// From linear light to the screen's colours, easing what is too bright towards white.
vec3 develop(vec3 light) {
  return sqrt(1.0 - exp(-1.4 * light));
}

// Three numbers from 0 to 1 for each cell of a grid.
vec3 hash(vec3 cell) {
  uvec3 bits = uvec3(ivec3(cell) + 4096);
  uint mixed = bits.x * 0x9e3779b1u ^ bits.y * 0x85ebca77u ^ bits.z * 0xc2b2ae3du;
  mixed = (mixed ^ mixed >> 15) * 0x27d4eb2fu;
  mixed ^= mixed >> 13;
  return vec3(uvec3(mixed, mixed >> 10, mixed >> 20) & 1023u) / 1023.0;
}
