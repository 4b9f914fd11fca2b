#include "client/views/assets.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "client/views/backdrop.hpp"

namespace stackrun::views {
namespace {

void prepare_letters(Canvas& canvas, float size) {
  std::string letters;
  for (char letter = ' '; letter <= '~'; ++letter) letters += letter;
  for (const bool bold : {false, true}) canvas.text_width(letters, {.size = size, .bold = bold});
}

}  // namespace

Assets::Assets(platform::Fonts& fonts, Canvas& canvas, audio::Audio& audio) {
  steps_.push_back({fmt::format("The font \"{}\"", fonts.family()), [&fonts] {
                      if (!fonts.has_family())
                        throw std::runtime_error("it is not installed, so another is used");
                    }});
  steps_.push_back({"The lettering", [&canvas] {
                      using namespace type_size;
                      for (const float size : {caption, small, body, large, type_size::heading, title}) {
                        prepare_letters(canvas, size);
                      }
                    }});
  steps_.push_back({"The set of sound effects", [&audio] { audio.prepare_effects(); }});
  for (const audio::Tune tune : audio::all_tunes) {
    steps_.push_back(
        {fmt::format("The {} music", audio::tune_name(tune)), [&audio, tune] { audio.prepare(tune); }});
  }
}

void Assets::prepare_next() {
  if (ready()) return;
  const Step& step = steps_[done_++];
  try {
    step.prepare();
  } catch (const std::runtime_error& error) {
    missing_.push_back(fmt::format("{} is missing: {}.", step.name, error.what()));
  }
}

void draw_loading(Canvas& canvas, const Rect& area, float progress) {
  canvas.fill(area, palette::night);
  draw_logo(canvas, area.centre() - Vec2{0, 30}, 408);
  draw_progress(canvas, Rect::around(area.centre() + Vec2{0, 45}, {280, 6}), progress);
}

}  // namespace stackrun::views
