#include "client/program/program.hpp"

#include <fmt/chrono.h>

#include "client/screens/menus/title_screen.hpp"
#include "client/screens/unused_file.hpp"
#include "client/settings/settings_file.hpp"
#include "client/views/backdrop.hpp"

namespace stackrun::program {
namespace {

using namespace std::chrono_literals;
using platform::EventType;

constexpr int menu_frames_per_second = 60;
constexpr net::Time idle_frame_interval = 500ms;
constexpr net::Time save_delay = 1s;
/// The pointer is hidden over a match after this long without moving.
constexpr net::Time pointer_hide_delay = 3s;

template <class Work>
net::Time time_of(Work work) {
  const net::Time start = net::steady_now();
  work();
  return net::steady_now() - start;
}

}  // namespace

Program::Program(platform::Window& window, platform::Fonts& fonts, std::unique_ptr<platform::Speaker> speaker,
                 screens::PlatformServices& services, settings::ParsedSettings loaded, ProgramFiles files)
    : window_(window),
      files_(std::move(files)),
      settings_(std::move(loaded.settings)),
      applied_(settings_),
      canvas_(fonts),
      audio_(std::move(speaker)),
      assets_(fonts, canvas_, audio_),
      manager_(services, audio_, settings_, canvas_) {
  screens::open_title(context());
  report_once(loaded.problem);
  apply_volumes();
}

bool Program::prepare_next_asset() {
  if (assets_.ready()) return false;
  assets_.prepare_next();
  if (!assets_.ready()) return true;
  for (const std::string& sentence : assets_.missing()) context().notify(sentence);
  return false;
}

void Program::draw_loading() {
  const views::Rect area = widgets::begin_menu_frame(canvas_, window_.size_px(), settings_.scale_percent);
  views::draw_loading(canvas_, area, assets_.progress());
  window_.present(canvas_);
}

void Program::update(net::Time now) {
  work_ += time_of([&] { manager_.update(now, window_.size_px()); });
}

void Program::handle_events(std::optional<platform::Event> first) {
  std::optional<platform::Event> event = first ? std::move(first) : window_.next_event();
  while (event) {
    std::optional<platform::Event> next = window_.next_event();
    const bool superseded = event->type == EventType::mouse_move && next && next->type == event->type;
    if (!superseded) work_ += time_of([&] { manager_.handle(*event); });
    if (event->position_px != platform::Vec2{}) pointed_at_ = context().now;
    event = std::move(next);
  }
  apply_settings();
}

net::Time Program::frame_interval() const {
  int cap = settings_.frame_cap;
  if (manager_.frame_rate() != screens::FrameRate::playing && (cap == 0 || cap > menu_frames_per_second))
    cap = menu_frames_per_second;
  return cap == 0 ? 0us : net::Time(1s) / cap;
}

void Program::draw() {
  const net::Time now = context().now;
  if (manager_.finished()) return;
  if (manager_.frame_rate() == screens::FrameRate::idle && now < drawn_at_ + idle_frame_interval) return;
  const bool pointer = manager_.has_controls() || now < pointed_at_ + pointer_hide_delay;
  if (std::exchange(pointer_shown_, pointer) != pointer) window_.set_pointer_visible(pointer);
  work_ += time_of([&] {
    manager_.draw();
    audio_.update(context().elapsed_s);
  });
  frame_times_.add(now, std::exchange(work_, {}));
  if (context().debug_overlay) frame_times_.draw(canvas_, window_.draw_calls());
  if (manager_.take_screenshot_request()) save_screenshot();
  window_.present(canvas_);
  if (std::exchange(drawn_at_, now) == net::Time{}) context().services.log("first frame");
}

void Program::save_screenshot() {
  std::error_code error;
  create_directories(files_.screenshot_folder, error);
  const std::time_t time = std::time(nullptr);
  const std::string stamp = fmt::format("{:%Y-%m-%d-%H%M%S}", *std::localtime(&time));
  const std::filesystem::path file = screens::unused_file(files_.screenshot_folder, stamp, ".png");
  if (!window_.save_picture(canvas_, file)) return context().notify("Cannot write " + file.string() + ".");
  context().deliver_file(file);
}

void Program::apply_volumes() {
  const auto share = [](int percent) { return static_cast<float>(percent) / 100; };
  audio_.set_volumes(
      {share(settings_.master_percent), share(settings_.effects_percent), share(settings_.music_percent)});
}

void Program::apply_settings() {
  if (context().now >= save_at_) save_settings();
  if (settings_ == applied_) return;
  window_.set_fullscreen(settings_.fullscreen);
  if (settings_.vsync != applied_.vsync) window_.set_vsync(settings_.vsync);
  apply_volumes();
  applied_ = settings_;
  save_at_ = context().now + save_delay;
}

void Program::save_settings() {
  if (std::exchange(save_at_, net::never) == net::never) return;
  const std::string problem = settings::save_settings(files_.settings, settings_);
  if (problem.empty()) {
    files_.on_settings_saved();
    context().services.log("settings saved");
  }
  report_once(problem);
}

void Program::report_once(const std::string& problem) {
  if (std::exchange(settings_problem_, problem) == problem || problem.empty()) return;
  files_.on_settings_problem(problem);
  context().notify(problem);
}

}  // namespace stackrun::program
