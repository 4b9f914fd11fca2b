#include "client/screens/match/replay_screen.hpp"

#include <fmt/format.h>

#include "client/games/match_sounds.hpp"
#include "client/games/match_view.hpp"
#include "client/screens/page.hpp"
#include "client/screens/shared/replay_download.hpp"
#include "client/screens/unused_file.hpp"
#include "client/views/format.hpp"
#include "common/net/small_file.hpp"
#include "common/session/replay_player.hpp"

namespace stackrun::screens {
namespace {

constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
constexpr int normal_speed = 3;
constexpr int seek_step_ticks = 2 * ticks_per_second;

struct ReplayBar {
  Rect timeline;
  Rect back;
  Rect play;
  Rect save;
  std::array<Rect, 4> steppers;
};

/// A replay that is not on this machine yet.
struct UnsavedReplay {
  std::uint64_t id = 0;
  std::string bytes;
};

class ReplayScreen final : public Screen {
 public:
  ReplayScreen(ScreenContext& context, std::vector<wire::Replay> replays, int seat,
               std::optional<UnsavedReplay> unsaved)
      : Screen(context, "replay", Layer::match),
        replays_(std::move(replays)),
        unsaved_(std::move(unsaved)),
        followed_(seat) {
    load();
  }

  bool handle(const Event& event) override {
    if (event.type == EventType::mouse_down || event.type == EventType::touch_down)
      followed_ = view_->seat_at(event.position_px).value_or(followed_);
    return false;
  }

  void draw(Canvas& canvas) override {
    const double elapsed_s = playing_ ? std::min(context.elapsed_s, 0.25F) * speeds[speed_] : 0;
    if (playing_) player_->play(elapsed_s);
    if (playing_ && player_->at_end()) {
      playing_ = false;
      context.services.log(player_->replay().cut_off ? "replay cut off" : "replay ended");
    }
    const session::Scene scene = player_->scene();
    followed_ = std::max(0, std::min(followed_, static_cast<int>(scene.setup->seats.size()) - 1));
    if (playing_) sounds_.play(context.audio, scene, followed_);
    Rect area = context.area;
    canvas.fill(cut_bottom(area, bar_height(), 0), palette::night);
    // After a jump the camera must catch up, even though nothing plays.
    const float view_s = playing_ ? static_cast<float>(elapsed_s) : context.elapsed_s;
    view_->draw(canvas, scene, {area, view_s, followed_, context.view_options()});
  }

  void menu(Ui& ui) override {
    const ReplayBar bar = lay_out_bar();
    show_timeline(ui, bar.timeline);
    if (button(ui, bar.back, "Back") || take_back(ui)) close();
    if (row(ui, "Play", bar.play).activated) {
      if (player_->at_end()) seek(0);
      playing_ = !playing_;
    }
    ui.prefer("Play");
    label(ui.canvas(), bar.play, playing_ ? "Pause" : "Play", bold_style(type_size::body, Align::centre));
    if (const int step = stepper(ui, bar.steppers[0], "Step", std::to_string(player_->tick().count))) {
      playing_ = false;
      seek(player_->tick().count + step);
    }
    const int faster = stepper(ui, bar.steppers[1], "Speed", fmt::format("{}×", speeds[speed_]));
    speed_ = std::clamp<int>(speed_ + faster, 0, speeds.size() - 1);
    const std::vector<modes::Seat>& seats = player_->match().setup.seats;
    if (followed_ >= 0 && followed_ < std::ssize(seats)) {
      choice(ui, bar.steppers[2], "Player", seats[followed_].name, followed_, static_cast<int>(seats.size()));
    }
    const auto count = static_cast<int>(replays_.size());
    if (count > 1 &&
        choice(ui, bar.steppers[3], "Match", fmt::format("{} of {}", index_ + 1, count), index_, count))
      load();
    if (unsaved_ && button(ui, bar.save, "Save")) save();
  }

 private:
  float bar_height() const {
    if (!context.compact() && !context.using_touch) return 96;
    return (context.narrow() ? 4 : 2) * (row_height + gap) + gap;
  }

  ReplayBar lay_out_bar() const {
    Rect window = context.area;
    Rect area = inset(cut_bottom(window, bar_height()).grown(-gap), context.compact() ? 0 : gap);
    ReplayBar bar{.timeline = cut_top(area, context.compact() || context.using_touch ? row_height : 32)};
    const int steppers = replays_.size() > 1 ? 4 : 3;
    if (context.narrow()) {
      const Rect line = cut_top(area);
      const int buttons = unsaved_ ? 3 : 2;
      bar.back = column(line, 0, buttons);
      bar.play = column(line, 1, buttons);
      bar.save = column(line, 2, buttons);
      for (int index = 0; index < steppers; ++index) bar.steppers[index] = grid_cell(area, index, 2, 2);
      if (steppers == 3) bar.steppers[2].width = area.width;
      return bar;
    }
    Rect& line = context.compact() ? bar.timeline : area;
    bar.back = cut_left(line, 76);
    bar.play = cut_left(line, 90);
    if (unsaved_) bar.save = cut_right(line, 76);
    for (int index = 0; index < steppers; ++index) bar.steppers[index] = column(area, index, steppers);
    return bar;
  }

  void load() {
    player_.emplace(replays_[index_]);
    view_.emplace(player_->match().setup);
    playing_ = true;
    if (player_->replay().cut_off) context.notify("This replay is cut off. It plays up to the cut.");
  }

  void seek(int tick) {
    player_->seek({tick});
    context.services.log(fmt::format("tick {}", player_->tick().count));
  }

  void show_timeline(Ui& ui, const Rect& area) {
    const wire::Replay& replay = player_->replay();
    const Interaction interaction = row(ui, "Seek", area);
    Rect inside = inset(area, padding);
    if (replay.cut_off) badge(ui.canvas(), inside, "CUT OFF", palette::danger);
    label(ui.canvas(), cut_left(inside, 64), views::format_time(player_->tick().count),
          bold_style(type_size::small));
    label(ui.canvas(), cut_right(inside, 64, wide_gap), views::format_time(replay.last_tick.count),
          note_style);
    if (const int step = interaction.focused ? ui.take_step() : 0)
      seek(player_->tick().count + step * seek_step_ticks);
    int tick = player_->tick().count;
    if (slide(ui, interaction, inside, tick, {0, replay.last_tick.count})) seek(tick);
  }

  void save() {
    // Each server numbers its replays from 1.
    const std::string stem = fmt::format("{}-{}", player_->match().setup.mode->name, unsaved_->id);
    const std::filesystem::path file = unused_file(context.services.replay_folder(), stem, ".replay");
    try {
      net::write_small_file(file, unsaved_->bytes, net::IfPresent::keep);
      context.deliver_file(file);
      unsaved_.reset();
    } catch (const std::runtime_error& error) {
      context.notify(error.what());
    }
  }

  std::vector<wire::Replay> replays_;
  std::optional<UnsavedReplay> unsaved_;
  std::optional<session::ReplayPlayer> player_;
  std::optional<games::MatchView> view_;
  games::MatchSounds sounds_;
  int index_ = 0;
  int followed_;
  int speed_ = normal_speed;
  bool playing_ = true;
};

class FetchScreen final : public Screen {
 public:
  FetchScreen(ScreenContext& context, ServerContext& server, std::uint64_t replay_id, int seat)
      : Screen(context, "fetching", Layer::dialog),
        download_(server, replay_id),
        id_(replay_id),
        seat_(seat) {}

  void update() override {
    download_.update();
    if (!download_.ended()) return;
    close();
    if (!download_.failure().empty()) return context.notify(download_.failure());
    try {
      context.open<ReplayScreen>(wire::read_replays(download_.bytes()), seat_,
                                 UnsavedReplay{id_, download_.bytes()});
    } catch (const wire::ReplayError& error) {
      context.notify(error.what());
    }
  }

  void menu(Ui& ui) override {
    Rect inside = draw_dialog(ui, context, "Fetching the replay", {400, 76});
    views::draw_progress(ui.canvas(), cut_top(inside, 8), download_.progress());
    if (button(ui, cut_bottom(inside), "Cancel") || take_back(ui)) close();
  }

 private:
  ReplayDownload download_;
  std::uint64_t id_;
  int seat_;
};

}  // namespace

void watch_file(ScreenContext& context, const std::filesystem::path& file) {
  context.open<ReplayScreen>(wire::read_replay_file(file), 0, std::nullopt);
}

void watch_from_server(ScreenContext& context, ServerContext& server, std::uint64_t replay_id, int seat) {
  context.open<FetchScreen>(server, replay_id, seat);
}

}  // namespace stackrun::screens
