// Plays the moves that a program suggests over the Tetris Bot Protocol.
#include <thread>

#include <nlohmann/json.hpp>

#include "common/bots/tetris_search.hpp"
#include "common/tetris/placements.hpp"
#include "tools/sim/duel/duel_bot.hpp"
#include "tools/sim/process/shell_command.hpp"

namespace stackrun::sim {
namespace {

using namespace tetris;
using bots::Choice;
using nlohmann::json;
using Clock = ShellCommand::Clock;

constexpr std::array<std::string_view, facing_count> facing_names = {"north", "east", "south", "west"};
constexpr std::array<std::string_view, 3> spin_names = {"none", "mini", "full"};

/// The part of the state that the protocol carries.
struct Position {
  Board board;
  std::optional<Shape> hold;
  std::vector<Shape> queue;  ///< From the falling piece on.
  Chain chain;

  static Position of(const World& world) {
    Position position = {world.stack.board, world.hold, {world.falling->piece.shape}, world.chain};
    position.queue.insert(position.queue.end(), world.previews().begin(), world.previews().end());
    return position;
  }

  void play(Placement placement) {
    if (placement.piece.shape != queue.front()) {
      if (!std::exchange(hold, queue.front())) queue.erase(queue.begin());
    }
    queue.erase(queue.begin());
    board.place(placement.piece);
    board.remove(chain.lock(board, placement.spin).rows);
  }

  /// Whether `now` differs from this only by new pieces in the queue.
  bool leads_to(const Position& now) const {
    return board == now.board && hold == now.hold && chain.fields() == now.chain.fields() &&
           std::ranges::mismatch(queue, now.queue).in1 == queue.end();
  }
};

std::string name_of(Shape shape) { return {letter_of(shape)}; }

json start_message(const World& world, const Position& position) {
  json board = json::array();
  for (int y = 0; y < board_height; ++y) {
    for (int x = 0; x < board_width; ++x) {
      const Colour colour = world.stack.colour({x, y});
      board[y][x] = colour == Colour::empty
                        ? json()
                        : json(colour == Colour::garbage ? "G" : name_of(static_cast<Shape>(colour)));
    }
  }
  std::vector<std::string> queue;
  queue.reserve(position.queue.size());
  for (const Shape shape : position.queue) queue.push_back(name_of(shape));
  const auto out_of_bag = std::min((world.drawn + world.previews().size()) % shape_count, queue.size());
  json bag = json::array();
  for (const char letter : shape_letters) {
    if (std::count(queue.end() - out_of_bag, queue.end(), std::string{letter}) == 0)
      bag.push_back(std::string{letter});
  }
  return {{"type", "start"},
          {"hold", position.hold ? json(name_of(*position.hold)) : json()},
          {"queue", queue},
          {"combo", position.chain.combo + 1},
          {"back_to_back", position.chain.back_to_back >= 0},
          {"board", board},
          {"randomizer", {{"type", "seven_bag"}, {"bag_state", bag}}}};
}

/// Null for a field that is missing, and for anything that is no object.
const json& field(const json& object, const char* name) {
  static const json none;
  return object.contains(name) ? object.at(name) : none;
}

template <class Enum, std::size_t size>
std::optional<Enum> named(const std::array<std::string_view, size>& names, const json& value) {
  const auto found = value.is_string() ? std::ranges::find(names, value.get<std::string>()) : names.end();
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

/// The canonical piece at a location, which gives the cell that the piece turns about.
std::optional<Piece> piece_at(const json& location) {
  constexpr std::array<std::string_view, shape_count> shape_names = {"I", "O", "T", "J", "L", "S", "Z"};
  constexpr std::array<Point, facing_count> around = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
  const auto shape = named<Shape>(shape_names, field(location, "type"));
  const auto facing = named<Facing>(facing_names, field(location, "orientation"));
  const json& x = field(location, "x");
  const json& y = field(location, "y");
  const auto on_board = [](const json& value) {
    return value.is_number() && value >= 0 && value < board_height;
  };
  if (!shape || !facing || !on_board(x) || !on_board(y)) return std::nullopt;
  Point centre = {1, 1};
  if (shape == Shape::o) centre = around[static_cast<int>(*facing)];
  if (shape == Shape::i) centre = centre + around[(static_cast<int>(*facing) + 1) % facing_count];
  return Piece::at(*shape, *facing, Point{x.get<int>(), y.get<int>()} - centre).canonical();
}

/// Whether the piece could get there with no gravity and with hold unused.
bool is_legal(const Position& position, Piece piece, RotationRules rotation) {
  const bool from_hold = position.hold ? piece.shape == *position.hold
                                       : position.queue.size() > 1 && piece.shape == position.queue[1];
  const std::optional<Piece> start = position.board.spawn_position(piece.shape);
  if (!start || (piece.shape != position.queue.front() && !from_hold)) return false;
  return std::ranges::count(find_placements(position.board, *start, {rotation, true}), piece,
                            &Placement::piece) > 0;
}

class TbpBot final : public bots::TetrisInputPlanner {
 public:
  TbpBot(const std::string& command, const DuelBotOptions& options)
      : TetrisInputPlanner(duel_timing, bots::TuckPolicy::anywhere), options_(options), child_(command) {}

  ~TbpBot() override {
    try {
      send({{"type", "quit"}});
    } catch (const ChildError&) {  // NOLINT(bugprone-empty-catch): it has gone already, which is the aim.
    }
  }

 private:
  enum class Phase { launching, checking_rules, idle, thinking, asked };

  std::optional<Choice> choose(const World& world) override try {
    if (options_.live) return advance(world);
    child_.set_paused(false);
    std::optional<Choice> choice;
    while (!choice) choice = advance(world);
    child_.set_paused(true);
    return choice;
  } catch (const ChildError& error) {
    throw Forfeit(error.what());
  }

  /// Runs one step of the protocol's state machine.
  std::optional<Choice> advance(const World& world) {
    switch (phase_) {
      case Phase::launching:
        if (!deadline_) deadline_ = Clock::now() + options_.reply_timeout;
        if (receive("info")) ask({{"type", "rules"}, {"randomizer", "seven_bag"}}, Phase::checking_rules);
        break;
      case Phase::checking_rules:
        if (receive("ready")) phase_ = Phase::idle;
        break;
      case Phase::idle:
        send_position(world);
        think_for(options_.think);
        empty_answers_ = 0;
        break;
      case Phase::thinking:
        if (!options_.live) std::this_thread::sleep_until(*deadline_);
        if (Clock::now() >= *deadline_) ask({{"type", "suggest"}}, Phase::asked);
        break;
      case Phase::asked:
        if (const std::optional<json> answer = receive("suggestion"))
          return take(world, field(*answer, "moves"));
        break;
    }
    return std::nullopt;
  }

  /// Sends the new pieces, or starts the search afresh if anything else has changed, as it has after garbage.
  void send_position(const World& world) {
    const Position now = Position::of(world);
    if (sent_position_ && sent_position_->leads_to(now)) {
      for (std::size_t index = sent_position_->queue.size(); index < now.queue.size(); ++index) {
        send({{"type", "new_piece"}, {"piece", name_of(now.queue[index])}});
      }
    } else {
      if (sent_position_) send({{"type", "stop"}});
      send(start_message(world, now));
    }
    sent_position_ = now;
  }

  std::optional<Choice> take(const World& world, const json& moves) {
    phase_ = Phase::idle;
    if (!sent_position_->leads_to(Position::of(world))) return std::nullopt;
    if (!moves.is_array() || moves.empty()) {
      // A search that has only just begun may have nothing yet.
      constexpr int max_empty_answers = 10;
      if (++empty_answers_ == max_empty_answers) throw Forfeit("suggested no move");
      think_for(std::chrono::milliseconds(5));
      return std::nullopt;
    }
    const std::vector<Choice> possible = choices(world);
    bool any_legal = false;
    for (const json& move : moves) {
      const std::optional<Piece> piece = piece_at(field(move, "location"));
      if (!piece) continue;
      const auto choice =
          std::ranges::find(possible, *piece, [](const Choice& one) { return one.placement.piece; });
      if (choice != possible.end()) return play(*choice, move);
      any_legal = any_legal || is_legal(*sent_position_, *piece, world.config.rotation);
    }
    if (!any_legal)
      throw Forfeit("suggested an illegal move: " + moves.front().dump(-1, ' ', true).substr(0, 200));
    // The protocol knows nothing of gravity, so a move that gravity prevents is not the bot's fault.
    Random random;
    return bots::search(world, possible, {}, bots::shallow_weights(), random);
  }

  /// The game counts the spin that the keys make. If the bot expected another, it is told the true position.
  Choice play(const Choice& choice, const json& move) {
    const Spin expected = named<Spin>(spin_names, field(move, "spin")).value_or(choice.placement.spin);
    send({{"type", "play"},
          {"move", {{"location", move.at("location")}, {"spin", spin_names[static_cast<int>(expected)]}}}});
    sent_position_->play({choice.placement.piece, expected});
    return choice;
  }

  void think_for(std::chrono::milliseconds time) {
    phase_ = Phase::thinking;
    deadline_ = Clock::now() + time;
  }

  void send(const json& message) const { child_.write(message.dump() + '\n'); }

  void ask(const json& question, Phase phase) {
    send(question);
    phase_ = phase;
    deadline_ = Clock::now() + options_.reply_timeout;
  }

  /// None if no whole line has come by the deadline.
  std::optional<std::string> read_line(Clock::time_point deadline) {
    constexpr std::size_t max_line_bytes = 1 << 20;
    while (unread_.find('\n') == std::string::npos) {
      if (unread_.size() > max_line_bytes) throw Forfeit("wrote a line of more than 1 MiB");
      const std::string bytes = child_.read(deadline);
      if (bytes.empty()) return std::nullopt;
      unread_ += bytes;
    }
    std::string line = unread_.substr(0, unread_.find('\n'));
    unread_.erase(0, line.size() + 1);
    return line;
  }

  /// Skips messages of other types, and lines that are no message.
  std::optional<json> receive(const std::string& type) {
    while (const std::optional<std::string> line = read_line(options_.live ? Clock::now() : *deadline_)) {
      constexpr int max_depth = 16;
      const auto shallow = [](int depth, json::parse_event_t /*event*/, const json& /*value*/) {
        return depth < max_depth;
      };
      json message = json::parse(*line, shallow, false);
      if (field(message, "type") == type) return message;
      if (field(message, "type") == "error")
        throw Forfeit("reported an error: " + field(message, "reason").dump(-1, ' ', true).substr(0, 200));
      if (Clock::now() >= *deadline_) break;
    }
    if (Clock::now() < *deadline_) return std::nullopt;
    throw Forfeit("sent no \"" + type + "\" within " + std::to_string(options_.reply_timeout.count()) +
                  " ms");
  }

  DuelBotOptions options_;
  ShellCommand child_;
  std::string unread_;
  Phase phase_ = Phase::launching;
  std::optional<Clock::time_point> deadline_;  ///< For the answer, or for the end of thinking.
  std::optional<Position> sent_position_;
  int empty_answers_ = 0;
};

}  // namespace

std::unique_ptr<bots::Bot> make_tbp_bot(const std::string& command, const DuelBotOptions& options) {
  return std::make_unique<TbpBot>(command, options);
}

}  // namespace stackrun::sim
