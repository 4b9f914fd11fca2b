#include "client/screens/game_editor.hpp"

#include <cctype>

#include "client/screens/page.hpp"
#include "client/views/previews.hpp"
#include "client/widgets/text_field.hpp"
#include "common/bots/bot.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

constexpr float preview_height = 118;

/// The multiplier rule set always kicks by SRS+.
bool is_overruled(const Game& game, const modes::RuleInfo& rule) {
  return rule.field == &modes::Rules::kicks && game.mode->uses("attack") && game.rules.attack == 1;
}

/// A stepper for whoever may edit, and plain text for the others.
int value_row(Ui& ui, Rect& rows, std::string_view text, std::string_view value, bool editable) {
  if (editable) return stepper(ui, cut_top(rows), text, value);
  const Rect line = inset(cut_top(rows, 26), padding);
  label(ui.canvas(), line, text, {.color = palette::muted});
  label(ui.canvas(), line, value, bold_style(type_size::body, Align::right));
  return 0;
}

void edit_rule(Ui& ui, Rect& rows, const modes::RuleInfo& rule, Game& game, bool editable) {
  const int step =
      value_row(ui, rows, rule.label, describe_rule(game, rule), editable && !is_overruled(game, rule));
  int& value = game.rules.*rule.field;
  const bool named = !rule.choices.empty();
  const int count = rule.max - rule.min + 1;
  value = named ? rule.min + (value - rule.min + step + count) % count
                : std::clamp(value + step * rule.step, rule.min, rule.max);
}

void draw_preview(Canvas& canvas, const Rect& area, const platformer::Level* level, float opacity) {
  canvas.fill(area, palette::night.alpha(0.6F));
  if (level != nullptr) views::draw_level_thumbnail(canvas, area, *level);
  canvas.fill(area, palette::night.alpha(1 - opacity));
  canvas.outline(area.grown(1), 2, 1, palette::edge);
}

void edit_level(Ui& ui, Rect& rows, std::string& name, const LevelShelf& levels, bool editable) {
  const auto count = std::ssize(levels.choices);
  if (count == 0) return;
  const auto index =
      std::ranges::find(levels.choices, name, &LevelShelf::Choice::name) - levels.choices.begin();
  const auto beside = [&](int step) -> const LevelShelf::Choice& {
    return levels.choices[(index + count + step) % count];
  };
  int step =
      value_row(ui, rows, "Level", beside(0).title.empty() ? beside(0).name : beside(0).title, editable);
  Rect strip = cut_top(rows, preview_height);
  const float side_width = 0.17F * strip.width;
  for (const int side : {-1, 1}) {
    if (!editable || count < 2) break;
    const Rect area =
        centred(side < 0 ? cut_left(strip, side_width) : cut_right(strip, side_width), {side_width, 84});
    draw_preview(ui.canvas(), area, levels.fetch(beside(side).name).get(), 0.45F);
    if (ui.clicked(area)) step = side;
  }
  draw_preview(ui.canvas(), strip, levels.fetch(beside(0).name).get(), 1);
  if (step != 0) name = beside(step).name;
}

void edit_queue(Ui& ui, Rect& rows, std::string& queue) {
  text_field(ui, cut_top(rows), {"Queue", "The first pieces, such as TIO", modes::max_queue_pieces}, queue);
  for (char& letter : queue) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  std::erase_if(queue,
                [](char letter) { return std::string_view("IOTJLSZ").find(letter) == std::string::npos; });
}

}  // namespace

std::shared_ptr<const platformer::Level> LevelShelf::chosen(const std::string& name) const {
  if (choices.empty()) return nullptr;
  return fetch(std::ranges::count(choices, name, &Choice::name) > 0 ? name : choices.front().name);
}

LevelShelf local_levels(Context& context, const modes::Mode& mode) {
  if (!mode.needs_level()) return {};
  const auto levels = context.outside.levels(mode.name);
  LevelShelf shelf{.fetch = [levels](const std::string& name) {
    return *std::ranges::find(levels, name, &platformer::Level::name);
  }};
  for (const auto& level : levels) shelf.choices.push_back({level->name, level->title});
  return shelf;
}

std::string describe_rule(const Game& game, const modes::RuleInfo& rule) {
  const int value = is_overruled(game, rule) ? rule.max : game.rules.*rule.field;
  if (rule.field == &modes::Rules::teams && value == 0 && game.mode->form_teams != nullptr)
    return "automatic";
  return rule.choices.empty() ? std::to_string(value) : std::string(rule.choices[value - rule.min]);
}

void edit_mode(Ui& ui, Rect& rows, Game& game, int seats) {
  std::vector<const modes::Mode*> fitting;
  for (const modes::Mode* mode : modes::all_modes()) {
    if (mode == game.mode || mode->max_players >= seats) fitting.push_back(mode);
  }
  auto index = static_cast<int>(std::ranges::find(fitting, game.mode) - fitting.begin());
  if (!choice(ui, cut_top(rows), "Mode", game.mode->title, index, static_cast<int>(fitting.size()))) return;
  game.mode = fitting[index];
  game.rules.level.clear();
  game.rules.queue.clear();
}

void edit_rules(Ui& ui, Rect& rows, Game& game, const LevelShelf& levels, bool editable) {
  if (game.mode->needs_level()) edit_level(ui, rows, game.rules.level, levels, editable);
  for (const std::string_view name : game.mode->rules)
    edit_rule(ui, rows, *modes::find_rule(name), game, editable);
  if (game.mode == &modes::practice && editable) edit_queue(ui, rows, game.rules.queue);
}

void edit_bot_skill(Ui& ui, Rect& rows, int& skill) {
  constexpr std::array<std::string_view, bots::max_skill> names{"beginner", "casual", "skilled", "expert",
                                                                "superhuman"};
  int index = skill - 1;
  choice(ui, cut_top(rows), "Bot skill", names[index], index, bots::max_skill);
  skill = index + 1;
}

}  // namespace stackrun::screens
