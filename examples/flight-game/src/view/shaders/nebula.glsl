// One face of the sky's cube map. Its alpha is plain noise, for the planet's weather.
varying vec2 place;

#ifdef VERTEX
void main() {
  place = corner.xy;
  gl_Position = corner;
}
#else
uniform uint face;

vec3 noise(vec3 p) {
  vec3 cell = floor(p), t = smoothstep(0.0, 1.0, fract(p));
  vec2 o = vec2(0.0, 1.0);
  return mix(
    mix(mix(hash(cell), hash(cell + o.yxx), t.x), mix(hash(cell + o.xyx), hash(cell + o.yyx), t.x), t.y),
    mix(mix(hash(cell + o.xxy), hash(cell + o.yxy), t.x), mix(hash(cell + o.xyy), hash(cell + o.yyy), t.x), t.y),
    t.z);
}

vec3 clouds(vec3 p) {
  vec3 sum = vec3(0.0);
  for (float weight = 0.46; weight > 0.02; weight *= 0.56) {
    sum += weight * noise(p);
    p = rotate(vec4(0.4, 0.2, 0.4, 0.8), p) * 2.05;
  }
  return sum;
}

void main() {
  float s = place.x, t = place.y;
  vec3 ray = normalize(vec3[](
    vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t), vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1))[face]);
  vec3 broad = noise(ray * 1.7 + 5.0);
  vec3 fine = clouds(ray * 3.2 + broad * 1.3);
  float off = dot(ray, normalize(vec3(0.36, 0.9, -0.08))) + (broad.z - 0.5) * 0.45;
  float band = exp(-off * off * 7.0);

  vec3 hue = mix(vec3(0.01, 0.16, 0.3), vec3(0.3, 0.035, 0.26), smoothstep(0.35, 0.65, broad.x * 0.6 + fine.z * 0.4));
  float gas = pow(smoothstep(0.28, 0.8, fine.x), 2.0) * (0.1 + band);
  vec3 light = vec3(0.001, 0.0016, 0.006) + vec3(0.006, 0.007, 0.03) * band + hue * gas * 0.55;
  light += vec3(0.5, 0.26, 0.2) * gas * gas * gas * 0.4;
  light *= 1.0 - 0.85 * band * smoothstep(0.48, 0.68, fine.y); // Lanes of dust.
  pixel = vec4(sqrt(light), fine.z);
}
#endif
