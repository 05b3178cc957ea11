#version 330

in vec2 in_vert;
out vec2 place;       // from -1 to 1, across and up
flat out vec2 drift;

uniform float turn;   // from 0 to 1, once in ten minutes

void main() {
    float angle = turn * 6.2831853;
    drift = 0.35 * vec2(sin(angle * 17.0), cos(angle * 11.0));
    place = in_vert;
    gl_Position = vec4(in_vert, 0.0, 1.0);
}
