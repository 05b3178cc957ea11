#version 330

in vec2 place;
flat in vec2 drift;
out vec4 color;

uniform vec3 base, first, second;
uniform vec2 size;     // of the window, in layout units
uniform int weave;     // none, grid, dots, bricks, rays
uniform float light;   // 1 for pools of light and a vignette, 0 for an even gradient

float pool(vec2 centre) {
    vec2 away = place - centre;
    float strength = max(0.0, 1.0 - 0.36 * dot(away, away));
    return strength * strength;
}

// 1 on the pattern's lines, and 0 between them.
float woven(vec2 at) {
    if (weave == 1) {
        vec2 inside = mod(at, 28.0);
        return 0.5 * step(min(inside.x, inside.y), 1.2);
    }
    if (weave == 2) {
        at.x += 24.0 * mod(floor(at.y / 48.0), 2.0);
        return 1.0 - smoothstep(8.0, 9.5, length(mod(at, 48.0) - 24.0));
    }
    if (weave == 3) {
        at.x += 24.0 * mod(floor(at.y / 24.0), 2.0);
        return step(min(mod(at.x, 48.0), mod(at.y, 24.0)), 3.0);
    }
    if (weave == 4) {
        float slant = at.x / (abs(at.x) + abs(at.y) + 1.0);
        return smoothstep(0.2, 0.3, abs(fract(slant * 4.0 + drift.x) - 0.5));
    }
    return 0.0;
}

void main() {
    vec3 lit = mix(base, first, pool(vec2(-0.75, 0.6) + drift));
    lit = mix(lit, second, pool(vec2(0.75, -0.65) - drift.yx));
    lit *= 1.0 - 0.16 * dot(place, place);
    vec3 even = mix(second, first, 0.5 + 0.5 * place.y);
    vec3 shade = mix(even, lit, light) * (1.0 - 0.13 * woven(0.5 * place * size));
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;   // or dark gradients show bands
    color = vec4(shade + light * dither / 255.0, 1.0);
}
