// Lines and dots of light between two points in the camera's space. Lines that share an end add up
// to an even one.
varying vec2 place; // In pixels, along and across.
flat varying vec3 shape; // In pixels: the length, and the radius at each end.
flat varying vec4 light; // The colour, and whether this is a dot.

#ifdef VERTEX
layout(location = 2) in vec4 start; // A point, and the radius there.
layout(location = 3) in vec4 end;
layout(location = 4) in vec4 colour;

// Where a line comes out from behind the camera.
vec4 clip(vec4 point, vec4 other) {
  return point.z < NEAR ? mix(point, other, (NEAR - point.z) / (other.z - point.z)) : point;
}

void main() {
  vec4 a = clip(start, end), b = clip(end, start);
  float scale = lens.y * lens.w / 2.0;
  vec2 from = a.xy / a.z * scale, to = b.xy / b.z * scale;
  vec2 exact = vec2(a.w / a.z, b.w / b.z) * scale;
  shape = vec3(distance(from, to), max(exact, 1.5));
  // What is drawn wider than it is must be dimmer.
  light = vec4(colour.rgb * sqrt(exact.x / shape.y), start == end);

  vec2 along = shape.x > 0.001 ? (to - from) / shape.x : vec2(1.0, 0.0);
  float radius = max(shape.y, shape.z);
  place = vec2(corner.x < 0.0 ? -shape.y : shape.x + shape.z, corner.y * radius);
  vec2 onScreen = from + along * place.x + vec2(-along.y, along.x) * place.y;
  vec4 depth = project(corner.x < 0.0 ? a.xyz : b.xyz);
  gl_Position = vec4(onScreen * 2.0 / lens.zw, depth.z / depth.w, 1.0);
}
#else
void main() {
  float radius = mix(shape.y, shape.z, clamp(place.x / max(shape.x, 0.001), 0.0, 1.0));
  float off = (light.a > 0.5 ? length(place) : abs(place.y)) / radius;
  float ends = smoothstep(-shape.y, shape.y, place.x) - smoothstep(-shape.z, shape.z, place.x - shape.x);
  float core = max(1.0 - off * off, 0.0);
  pixel = vec4(1.0 - exp(-1.5 * light.rgb * core * core * core * max(ends, light.a)), 1.0);
}
#endif
