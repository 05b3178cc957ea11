#version 330

in vec2 place;
out vec4 color;

uniform sampler2D picture;
uniform vec2 shown;    // the share of the picture's width and height that the window shows
uniform vec3 base;
uniform float veil;    // how far the picture is faded towards the base colour
uniform float least_veil;
uniform vec3 tint;     // the colour that the picture takes on; black for none
uniform float strip;   // the height of the title and of the key hints, as a share of half the window

void main() {
    vec3 seen = texture(picture, 0.5 + vec2(0.5, -0.5) * place * shown).rgb;
    const vec3 luma = vec3(0.3, 0.59, 0.11);
    float tint_light = dot(tint, luma);
    seen = mix(seen, tint * dot(seen, luma) / max(tint_light, 0.01), min(0.8, 100.0 * tint_light));
    float under_text = 0.85 * smoothstep(1.0 - 2.0 * strip, 1.0 - 0.7 * strip, abs(place.y));
    color = vec4(mix(seen, base, max(max(veil, least_veil), under_text)), 1.0);
}
