// A world of any game, as rooms, netcode and replays know it.
#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <typeinfo>
#include <vector>

#include "common/core/event.hpp"
#include "common/core/flatten.hpp"
#include "common/core/input.hpp"

namespace stackrun::modes {

/// A game's world is a plain, copyable struct that lists its fields. One tick is that tick's events, then
/// its inputs in order, then `step`. The fields are asked for first, or copying a World would ask whether a
/// World can be copied.
template <class T>
concept GameWorld = detail::HasFields<T> && std::copyable<T> &&
    requires(T& world, const T& seen, Event event, Input input, Cues& cues, int player) {
  world.apply(event, cues);
  world.apply(input, cues);
  world.step(cues);  // Advances `tick` by one, even when the world is over.
  { seen.tick } -> std::convertible_to<Tick>;
  { seen.over() } -> std::same_as<bool>;
  { seen.player_hash(player) } -> std::same_as<std::uint64_t>;
  { seen.positions() } -> std::same_as<std::vector<Point>>;
};

/// Holds any GameWorld by value, with its type erased.
class World {
 public:
  template <GameWorld T>
  explicit World(T world) : model_(std::make_unique<Model<T>>(std::move(world))) {}
  World(const World& other) : model_(other.model_->clone()) {}
  World(World&&) noexcept = default;
  World& operator=(const World& other);
  World& operator=(World&&) noexcept = default;
  ~World() = default;

  void apply(const Event& event, Cues& cues) { model_->apply(event, cues); }
  void apply(const Input& input, Cues& cues) { model_->apply(input, cues); }
  void step(Cues& cues) { model_->step(cues); }

  /// The tick that the next `step` plays.
  Tick tick() const { return model_->tick(); }
  /// Nothing more can happen, so nobody needs to step it.
  bool over() const { return model_->over(); }
  /// Covers what one player controls, to tell when their own prediction was wrong.
  std::uint64_t player_hash(int player) const { return model_->player_hash(player); }
  /// Where each runner is, by player, and then each other thing that moves, in a fixed order. Views fade
  /// out the jumps that a rollback causes in these.
  std::vector<Point> positions() const { return model_->positions(); }

  Numbers save() const { return model_->save(); }
  [[nodiscard]] bool load(std::span<const std::int64_t> numbers) { return model_->load(numbers); }
  std::uint64_t hash() const { return hash_numbers(save()); }
  bool operator==(const World& other) const { return save() == other.save(); }
  /// Names the first field that differs, with both values. Empty if the worlds are equal.
  std::string first_difference(const World& other) const;

  /// The game's own world. Throws std::bad_cast if it is another game's.
  template <GameWorld T>
  const T& as() const {
    // Referees ask on every tick, and a dynamic_cast costs many times this.
    const Interface& model = *model_;
    if (typeid(model) != typeid(Model<T>)) throw std::bad_cast();
    return static_cast<const Model<T>&>(model).world;
  }

 private:
  struct Interface {
    virtual ~Interface() = default;
    virtual std::unique_ptr<Interface> clone() const = 0;
    virtual void assign(const Interface& same_type) = 0;
    virtual void apply(const Event& event, Cues& cues) = 0;
    virtual void apply(const Input& input, Cues& cues) = 0;
    virtual void step(Cues& cues) = 0;
    virtual Tick tick() const = 0;
    virtual bool over() const = 0;
    virtual std::uint64_t player_hash(int player) const = 0;
    virtual std::vector<Point> positions() const = 0;
    virtual Numbers save() const = 0;
    virtual bool load(std::span<const std::int64_t> numbers) = 0;
    virtual std::vector<std::string> names() const = 0;
  };

  template <class T>
  struct Model final : Interface {
    explicit Model(T model) : world(std::move(model)) {}
    std::unique_ptr<Interface> clone() const override { return std::make_unique<Model>(world); }
    void assign(const Interface& same_type) override { world = static_cast<const Model&>(same_type).world; }
    void apply(const Event& event, Cues& cues) override { world.apply(event, cues); }
    void apply(const Input& input, Cues& cues) override { world.apply(input, cues); }
    void step(Cues& cues) override { world.step(cues); }
    Tick tick() const override { return world.tick; }
    bool over() const override { return world.over(); }
    std::uint64_t player_hash(int player) const override { return world.player_hash(player); }
    std::vector<Point> positions() const override { return world.positions(); }
    Numbers save() const override { return flatten(world); }
    bool load(std::span<const std::int64_t> numbers) override { return unflatten(world, numbers); }
    std::vector<std::string> names() const override { return flattened_names(world); }

    T world;
  };

  std::unique_ptr<Interface> model_;
};

}  // namespace stackrun::modes
