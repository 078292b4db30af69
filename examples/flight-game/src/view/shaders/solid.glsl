// Models with flat faces, lit by the sun and the nebula. Positions are relative to the camera.
varying vec3 position;
varying vec3 colour;
varying vec3 shine;

#ifdef VERTEX
layout(location = 1) in vec4 paint;
layout(location = 2) in vec4 placeAndSize;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 lamp;

void main() {
  position = placeAndSize.xyz + rotate(rotation, corner.xyz) * placeAndSize.w;
  colour = paint.rgb;
  shine = lamp.rgb * paint.a * paint.a;
  gl_Position = project(rotate(vec4(-eye.xyz, eye.w), position));
}
#else
void main() {
  vec3 ray = normalize(position);
  vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
  normal = faceforward(normal, ray, normal);
  float glance = 1.0 + dot(normal, ray);
  vec3 light = vec3(1.6, 1.25, 0.95) * max(dot(normal, SUN), 0.0)
    + mix(vec3(0.07, 0.025, 0.1), vec3(0.06, 0.12, 0.24), 0.5 + 0.5 * normal.y)
    + vec3(0.1, 0.14, 0.24) * (1.0 - glance) * 60.0 / (60.0 + length(position))
    + vec3(0.1, 0.25, 0.55) * glance * glance * glance
    + 1.2 * pow(max(dot(reflect(ray, normal), SUN), 0.0), 24.0);
  // Haze tells far from near. It spares the halos, which have no colour of their own.
  float haze = (1.0 - exp(-length(position) / 1100.0)) * sign(colour.b);
  pixel = vec4(develop(mix(colour * light, vec3(0.007, 0.009, 0.028), haze) + shine), 1.0);
}
#endif
