// A team's colour replaces a surface's hue and keeps its brightness, as far as the team's alpha says.
vec3 in_team_color(vec3 color, vec4 team) { return mix(color, team.rgb * max(color.r, max(color.g, color.b)), team.a); }
