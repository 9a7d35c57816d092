import { MIN_RADIUS } from "./discs";

/** Texels in a row of the textures that hold the discs; every WebGL2 device allows this many. */
export const ROW = 2048;

// Six vertices a disc, read from textures: software renderers run that several times faster
// than instancing.
export const VERTEX = `#version 300 es
uniform highp sampler2D positions, radii;
uniform sampler2D colors, glows;
uniform mat2 toScreen;
uniform vec2 centre, middle, size;
uniform float scale, glowGain, pegs;
out vec2 point;
flat out vec3 color;
flat out float radius, glow;

const vec2 CORNERS[6] = vec2[](
  vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));

void main() {
  int disc = gl_VertexID / 6;
  ivec2 texel = ivec2(disc % ${ROW}, disc / ${ROW});
  radius = max(texelFetch(radii, texel, 0).r * scale, ${MIN_RADIUS});
  glow = min(texelFetch(glows, texel, 0).r * glowGain, 1.);
  color = mix(texelFetch(colors, texel, 0).rgb, vec3(1, .843, 0), glow * (1. - pegs));
  float reach = radius < 2. ? 1. : glow > 0. ? mix(1.6, 3.4, pegs) : 1.3;
  point = CORNERS[gl_VertexID % 6] * (reach + .6 / radius);
  vec2 at = middle + toScreen * (texelFetch(positions, texel, 0).xy - centre) + point * radius;
  gl_Position = vec4((at / size * 2. - 1.) * vec2(1, -1), 0, 1);
}`;

// `point` is in radii from the centre. The output is premultiplied.
export const FRAGMENT = `#version 300 es
precision highp float;
uniform float ratio, dark, pegs;
in vec2 point;
flat in vec3 color;
flat in float radius, glow;
out vec4 pixel;

void main() {
  float away = length(point);
  float pixels = radius * ratio;
  float cover = clamp((1. - away) * pixels + .5, 0., 1.);
  if (radius < 2.) {
    pixel = vec4(color, 1) * cover * (radius < 1. ? 1. - .55 * pegs : 1.);
    return;
  }
  vec3 normal = vec3(point, sqrt(max(1. - away * away, 0.)));
  float lit = dot(normal, vec3(-.36, -.5, .79));
  vec3 shade = color * mix(color, vec3(.6), .55) * vec3(.95, .9, 1.1);
  vec3 body = mix(shade, color, smoothstep(-.35, .8, lit));
  body += color * .22 * smoothstep(.55, 1., dot(point, vec2(.55, .8)));
  float spot = length((point - vec2(-.33, -.42)) * vec2(1, 1.15));
  body = mix(body, vec3(1), .16 * (1. - smoothstep(0., .75, spot)));
  body = mix(body, vec3(1), .7 * (1. - smoothstep(.07, .26, spot)));
  // A peg is a flat stud with a pale heart, so that nobody takes it for a ball.
  float heart = clamp((.52 + .3 * glow - away) * pixels + .5, 0., 1.);
  vec3 stud = mix(color * (.95 - .1 * point.y), vec3(1), heart * mix(.6, 1., glow));
  body = mix(body, stud, pegs);

  float shadow = 1. - smoothstep(.75, 1.15, length(point - vec2(.05, .14)));
  vec4 behind = vec4(.03, .03, .12, 1) * shadow * mix(.26, .45, dark);
  float fade = clamp(1. - (away - 1.) / mix(.6, 2.4, pegs), 0., 1.);
  // A meeting also wears a ring, so that gold is not its only sign.
  float ring = clamp(max(.03 * pixels, .6 * ratio) - abs(away - 1.17) * pixels + .5, 0., 1.);
  float halo = max(fade * fade * mix(.5, .7, pegs), ring * (1. - pegs));
  vec3 haloColor = mix(color * mix(vec3(.95, .8, 1), vec3(1), dark), color, pegs);
  behind = mix(behind, vec4(haloColor, 1) * halo, glow);
  pixel = mix(behind, vec4(min(body, 1.), 1), cover);
}`;
