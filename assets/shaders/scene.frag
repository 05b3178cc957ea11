#version 330

in vec2 place;
out vec4 color;

uniform sampler2D picture;
uniform vec2 shown;    // the share of the picture's width and height that the window shows
uniform vec3 base;
uniform float veil;    // how far the picture is faded towards the base colour
uniform float strip;   // the height of the title and of the key hints, as a share of half the window

void main() {
    vec3 seen = texture(picture, 0.5 + vec2(0.5, -0.5) * place * shown).rgb;
    float under_text = 0.85 * smoothstep(1.0 - 2.0 * strip, 1.0 - 0.7 * strip, abs(place.y));
    color = vec4(mix(seen, base, max(veil, under_text)), 1.0);
}
