// All that is too far to reach: the nebula, stars, the sun and a ringed planet.
varying vec3 look;

#ifdef VERTEX
void main() {
  look = rotate(eye, vec3(corner.xy / lens.xy, 1.0));
  gl_Position = vec4(corner.xy, 0.99999, 1.0);
}
#else
uniform samplerCube nebula;

const vec3 PLANET = normalize(vec3(0.5, 0.16, 0.85));
const vec3 POLE = normalize(vec3(-0.42, 0.88, -0.2));
const float SIZE = 0.165;

// At most one star in each cell of a grid around the camera. `blur` is the angle of a pixel.
vec3 stars(vec3 ray, float cells, float blur) {
  vec3 cell = floor(ray * cells), random = hash(cell);
  vec3 star = cell + 0.25 + 0.5 * random;
  float width = max(blur * 0.7, 0.0006), off = distance(normalize(star), ray) / width;
  float shine = pow(fract(random.x * 37.0 + random.y * 91.0), 16.0) * step(abs(length(star) - cells), 0.25);
  return mix(vec3(0.55, 0.7, 1.0), vec3(1.0, 0.8, 0.6), random.z) * shine * exp(-off * off) * min(0.001 / width, 1.0);
}

// How thick the planet's rings are, so many of its radii from its middle.
float ringDensity(float r) {
  float grooves = 0.62 + 0.2 * sin(r * 19.0) + 0.1 * sin(r * 53.0) + 0.07 * sin(r * 131.0);
  return grooves * smoothstep(1.3, 1.45, r) * (1.0 - smoothstep(2.1, 2.25, r)) * smoothstep(0.015, 0.04, abs(r - 1.86));
}

vec3 addPlanet(vec3 light, vec3 ray, float blur) {
  float along = dot(ray, PLANET), off = length(ray * along - PLANET);
  float depth = along - sqrt(max(SIZE * SIZE - off * off, 0.0));
  vec3 normal = normalize(ray * depth - PLANET);
  float day = dot(normal, SUN), height = dot(normal, POLE);

  float weather = textureLod(nebula, normal + POLE * height * 2.0, 0.0).a;
  float belt = height * 13.0 + weather * 3.2;
  vec3 ground = mix(vec3(0.5, 0.2, 0.1), vec3(0.9, 0.66, 0.42), 0.55 + 0.3 * sin(belt) + 0.15 * sin(belt * 2.7));
  float toRings = -height / dot(SUN, POLE);
  ground *= 1.0 - 0.8 * step(0.0, toRings) * ringDensity(length(normal + SUN * toRings));
  ground *= smoothstep(-0.1, 0.9, day) * 0.9 + vec3(0.004, 0.007, 0.025);
  float covered = 1.0 - smoothstep(SIZE - blur, SIZE + blur, off);
  light = mix(light, ground, covered);
  light += vec3(0.25, 0.4, 0.8) * exp(-abs(off - SIZE) * 170.0) * (0.03 + 0.6 * smoothstep(-0.3, 0.8, day));

  float reach = dot(PLANET, POLE) / dot(ray, POLE);
  vec3 point = (ray * reach - PLANET) / SIZE;
  float shade = dot(point, SUN) > 0.0 ? 1.0 : smoothstep(0.95, 1.05, length(cross(point, SUN)));
  float hidden = reach < 0.0 ? 1.0 : covered * step(depth, reach);
  return mix(light, vec3(0.55, 0.42, 0.33) * (0.02 + shade), ringDensity(min(length(point), 3.0)) * 0.8 * (1.0 - hidden));
}

void main() {
  vec3 ray = normalize(look);
  float blur = 2.0 / (lens.y * lens.w * length(look));
  vec3 gas = texture(nebula, ray).rgb;
  vec3 light = gas * gas + stars(ray, 26.0, blur) * 4.0 + stars(ray, 80.0, blur) * 0.45;
  if (dot(ray, PLANET) > 0.9) light = addPlanet(light, ray, blur);
  float fromSun = distance(ray, SUN);
  light += vec3(1.0, 0.62, 0.34) * (0.0006 / (fromSun * fromSun + 1e-5) + 0.1 * exp(-fromSun * 9.0)) * exp(-fromSun * 2.0);
  // A little noise keeps dark gradients from banding.
  pixel = vec4(develop(light) + (hash(vec3(gl_FragCoord.xy, 0.0)) - 0.5) / 255.0, 1.0);
}
#endif
