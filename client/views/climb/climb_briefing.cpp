#include "client/views/climb/climb_briefing.hpp"

#include "client/views/animation.hpp"
#include "client/views/blocks.hpp"
#include "client/views/climb/climb_art.hpp"
#include "client/views/platformer/runner_art.hpp"

namespace stackrun::views {
namespace {

constexpr float climb_briefing_s = 20;

enum class Icon { stairs, goal, gem, lava, rock };

struct Tip {
  Icon icon;
  std::string_view for_builder;
  std::string_view for_runner;
};

constexpr auto tips = std::to_array<Tip>({
    {Icon::stairs, "Build steps for your runner. A jump clears one block, and a dash three more.",
     "Climb the stack. Jump one block, or jump and dash upwards for four."},
    {Icon::goal, "The first runner at the goal wins. A lone team goes for height. Then you swap roles.",
     "The first runner at the goal wins. A lone team goes for height. Then you swap roles."},
    {Icon::gem, "The lift follows your runner while it has charge. Clear lines to charge it.",
     "The lift follows you up while it has charge. Collect gems to charge it."},
    {Icon::lava, "Clears raise your rivals' lava, but lower your own stack. Keep above yours.",
     "Keep out of the lava. Press down to point at where you want a piece."},
    {Icon::rock, "Your falling piece is a shield against rocks, but it can crush your runner.",
     "Get out of any lit lane: a piece or a rock is coming down it."},
});

/// About 24 units square, around the origin.
void draw_icon(Canvas& canvas, Icon icon) {
  switch (icon) {
    case Icon::stairs:
      for (const Vec2 corner : {Vec2{-9, 4}, Vec2{0, 4}, Vec2{0, -5}}) {
        canvas.draw(block_sprite(canvas, Block::l, 9), {corner, {9, 9}});
      }
      return draw_runner_sprite(canvas, {.feet = {-5, 4}, .color = palette::coral});
    case Icon::goal: return draw_goal(canvas, {-12, -4, 24, 8}, 0);
    case Icon::gem: return draw_item(canvas, climb::ItemKind::gem, {}, 0);
    case Icon::lava: return canvas.rounded({-11, -6, 22, 14}, 3, palette::gold, lava_color.darker(0.2F));
    case Icon::rock: return draw_rock(canvas, {}, 0);
  }
}

/// For an area that is too small for the whole card.
void draw_one_tip(Canvas& canvas, const Rect& area, std::string_view tip) {
  constexpr float line_height = 17;
  const Rect card = area.grown(-3);
  draw_panel(canvas, card);
  const TextStyle style{.size = 14, .color = palette::text, .align = Align::centre};
  const auto lines = canvas.wrap(tip, card.width - 16, style);
  Vec2 at = card.centre() - Vec2{0, line_height / 2 * static_cast<float>(lines.size() - 1)};
  for (const std::string_view line : lines) {
    canvas.text(line, at, style);
    at.y += line_height;
  }
}

}  // namespace

void draw_climb_briefing(Canvas& canvas, const Rect& area, bool builds, float shown_s) {
  constexpr Vec2 size{316, 500};
  constexpr float tip_height = 82;
  if (shown_s >= climb_briefing_s) return;
  const auto saved = canvas.save();
  canvas.fade(envelope(shown_s, climb_briefing_s, 0.3F, 0.6F));
  const int present = floor_int(shown_s / climb_briefing_s * tips.size());
  if (area.height < size.y)
    return draw_one_tip(canvas, area, builds ? tips[present].for_builder : tips[present].for_runner);
  const Rect card = Rect::around({area.right() - 10 - size.x / 2, area.centre().y}, size);
  draw_panel(canvas, card);
  canvas.text(builds ? "You build" : "You run", card.origin() + Vec2{20, 36},
              bold_style(type_size::heading, Align::left, builds ? palette::accent : palette::coral));
  draw_progress(canvas, {card.x + 20, card.bottom() - 16, card.width - 40, 4}, shown_s / climb_briefing_s);

  Rect row{card.x + 8, card.y + 64, card.width - 16, tip_height};
  for (int index = 0; index < std::ssize(tips); ++index) {
    const Tip& tip = tips[index];
    if (index == present) canvas.rounded(row, control_radius, palette::raised);
    const TextStyle style{.size = 16, .color = index == present ? palette::text : palette::muted};
    const auto lines = canvas.wrap(builds ? tip.for_builder : tip.for_runner, row.width - 74, style);
    Vec2 at = row.at(0, 0.5F) + Vec2{66, 10 - 10 * std::ssize(lines)};
    for (const std::string_view line : lines) {
      canvas.text(line, at, style);
      at.y += 20;
    }
    const auto unscaled = canvas.save();
    canvas.translate(row.at(0, 0.5F) + Vec2{32, 0});
    canvas.scale(1.8F);
    draw_icon(canvas, tip.icon);
    row.y += tip_height;
  }
}

}  // namespace stackrun::views
