#include "client/views/theme.hpp"

namespace stackrun::views {

Color team_color(int team) {
  static constexpr std::array colors{rgb(0xFF6B5E), rgb(0x3FB8FF), rgb(0xFFCB47), rgb(0x5FE08A),
                                     rgb(0xBE7DFF), rgb(0xFF8FD0), rgb(0x3FE8D8), rgb(0xFF9D3D),
                                     rgb(0xE8ECFF), rgb(0x7580FF), rgb(0xBCE84A), rgb(0xE0408A),
                                     rgb(0xC89868), rgb(0x22A596), rgb(0xA9D4FF), rgb(0x9098B0)};
  return colors[static_cast<unsigned>(team) % colors.size()];
}

Color place_color(int place) {
  static constexpr std::array medals{palette::gold, rgb(0xD5DEF5), rgb(0xE8975A)};
  return place >= 1 && place <= 3 ? medals[place - 1] : palette::muted;
}

void draw_panel(Canvas& canvas, const Rect& area) {
  canvas.shadow(area.moved({0, 5}), 14, black.alpha(0.3F));
  canvas.rounded(area, panel_radius, palette::panel.alpha(0.92F), palette::panel.darker(0.3F).alpha(0.92F));
  canvas.outline(area, panel_radius, 1, palette::edge.alpha(0.7F));
}

void draw_control(Canvas& canvas, const Rect& area, float focus, Color accent) {
  if (focus > 0) canvas.shadow(area, 10, accent.alpha(0.3F * focus).additive());
  const Color body = mix(palette::raised, accent.darker(0.4F), 0.5F * focus);
  canvas.rounded(area, control_radius, body.lighter(0.03F), body.darker(0.15F));
  canvas.outline(area, control_radius, 1 + focus, mix(palette::edge.alpha(0.7F), accent, focus));
}

void draw_progress(Canvas& canvas, const Rect& area, float share, Color color) {
  canvas.rounded(area, area.height / 2, white.alpha(0.12F));
  const Rect done{area.x, area.y, area.width * saturate(share), area.height};
  canvas.rounded(done, area.height / 2, color.lighter(0.25F), color);
}

}  // namespace stackrun::views
