#include "client/screens/shared/game_editor.hpp"

#include "client/platform/utf8.hpp"
#include "client/screens/page.hpp"
#include "client/views/platformer/level_thumbnail.hpp"
#include "client/widgets/text_field.hpp"
#include "common/bots/bot.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

constexpr float preview_height = 118;

/// Rules that the mode does not use have no effect on the others.
int value_in_effect(const GameConfig& game, const modes::RuleInfo& rule) {
  modes::Rules used;
  for (const modes::RuleInfo& each : modes::rule_table()) {
    if (game.mode->uses(each.name)) used.*each.field = game.rules.*each.field;
  }
  return used.in_effect().*rule.field;
}

/// Whether another rule forces this one's value, so that changing it would do nothing.
bool is_overruled(const GameConfig& game, const modes::RuleInfo& rule) {
  const auto effect_of = [&](int value) {
    GameConfig changed = game;
    changed.rules.*rule.field = value;
    return value_in_effect(changed, rule);
  };
  return effect_of(rule.min) == effect_of(rule.max);
}

/// A stepper for whoever may edit, and plain text for the others.
int value_row(Ui& ui, Rect& rows, std::string_view text, std::string_view value, bool editable) {
  if (editable) return stepper(ui, cut_top(rows), text, value);
  const Rect line = inset(cut_top(rows, 26), padding);
  label(ui.canvas(), line, text, {.color = palette::muted});
  label(ui.canvas(), line, value, bold_style(type_size::body, Align::right));
  return 0;
}

void edit_rule(Ui& ui, Rect& rows, const modes::RuleInfo& rule, GameConfig& game, bool editable) {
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

void edit_level(Ui& ui, Rect& rows, std::string& name, const LevelChoices& levels, bool editable) {
  const auto count = std::ssize(levels.choices);
  if (count == 0) return;
  const auto index =
      std::ranges::find(levels.choices, name, &LevelChoices::Choice::name) - levels.choices.begin();
  const auto beside = [&](int step) -> const LevelChoices::Choice& {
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
  queue = platform::to_upper(queue);
  std::erase_if(queue,
                [](char letter) { return std::string_view("IOTJLSZ").find(letter) == std::string::npos; });
}

}  // namespace

std::shared_ptr<const platformer::Level> LevelChoices::chosen(const std::string& name) const {
  if (choices.empty()) return nullptr;
  return fetch(std::ranges::count(choices, name, &Choice::name) > 0 ? name : choices.front().name);
}

LevelChoices local_levels(ScreenContext& context, const modes::Mode& mode) {
  if (!mode.needs_level()) return {};
  const auto levels = context.services.levels(mode.name);
  LevelChoices offered{.fetch = [levels](const std::string& name) {
    return *std::ranges::find(levels, name, &platformer::Level::name);
  }};
  for (const auto& level : levels) offered.choices.push_back({level->name, level->title});
  return offered;
}

std::string describe_rule(const GameConfig& game, const modes::RuleInfo& rule) {
  const int value = value_in_effect(game, rule);
  if (rule.field == &modes::Rules::teams && value == 0 && game.mode->form_teams != nullptr)
    return "automatic";
  return rule.choices.empty() ? std::to_string(value) : std::string(rule.choices[value - rule.min]);
}

void edit_mode(Ui& ui, Rect& rows, GameConfig& game, int seats) {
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

void show_summary(Ui& ui, Rect& rows, const modes::Mode& mode) {
  Rect area = inset(cut_top(rows, 44, 6), ui.pass().compact ? 0 : padding);
  paragraph(ui.canvas(), area, mode.summary, note_style, 2);
}

void edit_rules(Ui& ui, Rect& rows, GameConfig& game, const LevelChoices& levels, bool editable) {
  if (game.mode->needs_level()) edit_level(ui, rows, game.rules.level, levels, editable);
  for (const std::string_view name : game.mode->rules)
    edit_rule(ui, rows, *modes::find_rule(name), game, editable);
  if (game.mode->takes_queue && editable) edit_queue(ui, rows, game.rules.queue);
}

void edit_bot_skill(Ui& ui, Rect& rows, int& skill) {
  constexpr std::array<std::string_view, bots::max_skill> names{"beginner", "casual", "skilled", "expert",
                                                                "superhuman"};
  int index = skill - 1;
  choice(ui, cut_top(rows), "Bot skill", names[index], index, bots::max_skill);
  skill = index + 1;
}

}  // namespace stackrun::screens
