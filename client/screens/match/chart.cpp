#include "client/screens/match/chart.hpp"

#include "client/games/game_traits.hpp"

namespace stackrun::screens {
namespace {

using namespace widgets;

constexpr std::size_t max_samples = 160;

/// Rounds up to 2, 4, 10, 20, 40, 100 and so on, whose halves are round too.
float round_axis_max(float value) {
  const float power = std::pow(10.0F, std::floor(std::log10(std::max(1.0F, value))));
  return value <= 2 * power ? 2 * power : value <= 4 * power ? 4 * power : 10 * power;
}

}  // namespace

void Chart::sample(const wire::Replica& match, bool last) {
  int ticks = 0;
  for (const modes::World& world : match.worlds) ticks = std::max(ticks, world.tick().count);
  if (!samples_.empty() && !last && ticks < samples_.back().ticks + interval_ticks_) return;
  Sample sample{ticks};
  for (int seat = 0; seat < std::ssize(match.present); ++seat) {
    sample.values.push_back(
        games::traits_of(*match.setup.mode)
            .chart_value(match.setup, match.worlds[match.setup.mode->world_of(seat)], seat));
  }
  samples_.push_back(std::move(sample));
  if (samples_.size() <= max_samples) return;
  for (std::size_t index = 1; 2 * index < samples_.size(); ++index)
    samples_[index] = std::move(samples_[2 * index]);
  samples_.resize(max_samples / 2 + 1);
  interval_ticks_ *= 2;
}

void Chart::draw(Canvas& canvas, Rect area, const modes::Setup& setup, std::span<const int> seats,
                 int chosen) const {
  if (samples_.empty()) return;
  std::vector<int> order(seats.begin(), seats.end());
  std::erase(order, chosen);
  order.push_back(chosen);
  float most = 0;
  for (const Sample& sample : samples_) {
    for (const int seat : order) most = std::max(most, sample.of(seat));
  }
  const float top = round_axis_max(most);
  const int first_tick = samples_.front().ticks;
  const auto span_ticks = static_cast<float>(std::max(1, samples_.back().ticks - first_tick));

  constexpr TextStyle axis{.size = type_size::caption, .color = palette::faint, .align = Align::right};
  cut_left(area, canvas.text_width(views::format_count(std::llround(top)), axis));
  const Rect times = cut_bottom(area, 14, 6);
  label(canvas, times, views::format_seconds(samples_.back().ticks), axis);
  label(canvas, times, views::format_seconds(first_tick), {.size = axis.size, .color = axis.color});
  for (const float share : {0.0F, 0.5F, 1.0F}) {
    canvas.fill({area.at(0, 1 - share), {area.width, canvas.whole_pixels(1)}}, palette::edge.alpha(0.6F));
    canvas.text(views::format_count(std::llround(top * share)), area.at(0, 1 - share) - Vec2{gap, 0}, axis);
  }
  for (const int seat : order) {
    std::vector<Vec2> points;
    points.reserve(samples_.size());
    for (const Sample& sample : samples_) {
      points.push_back(
          area.at(static_cast<float>(sample.ticks - first_tick) / span_ticks, 1 - sample.of(seat) / top));
    }
    const Color color = setup.seats.size() == 1 ? palette::accent : views::team_color(setup.seats[seat].team);
    for (std::size_t index = 1; seat == chosen && index < points.size(); ++index) {
      const Vec2 from = points[index - 1];
      const Vec2 to = points[index];
      const Color shade = color.alpha(0.13F);
      canvas.quad({from, to, Vec2{to.x, area.bottom()}, Vec2{from.x, area.bottom()}},
                  {shade, shade, shade, shade});
    }
    canvas.polyline(points, seat == chosen ? 3 : 2, color.alpha(seat == chosen ? 1 : 0.75F));
  }
}

}  // namespace stackrun::screens
