#version 450

layout(location = 0) in vec2 position;
layout(location = 1) in vec3 corner_color;
layout(location = 0) out vec3 color;

void main()
{
    gl_Position = vec4(position, 0, 1);
    color = corner_color;
}
