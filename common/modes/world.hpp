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
#include "common/core/footprint.hpp"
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

/// Holds any GameWorld by value.
class World {
 public:
  template <GameWorld T>
  explicit World(T world) : held_(std::make_unique<Holder<T>>(std::move(world))) {}
  World(const World& other) : held_(other.held_->clone()) {}
  World(World&&) noexcept = default;
  World& operator=(const World& other);
  World& operator=(World&&) noexcept = default;
  ~World() = default;

  void apply(const Event& event, Cues& cues) { held_->apply(event, cues); }
  void apply(const Input& input, Cues& cues) { held_->apply(input, cues); }
  void step(Cues& cues) { held_->step(cues); }

  /// The tick that the next `step` plays.
  Tick tick() const { return held_->tick(); }
  /// Nothing more can happen, so nobody needs to step it.
  bool over() const { return held_->over(); }
  /// Covers what one player controls, to tell when their own prediction was wrong.
  std::uint64_t player_hash(int player) const { return held_->player_hash(player); }
  /// Where each runner is, by player, and then each other thing that moves, in a fixed order. Views fade
  /// out the jumps that a rollback causes in these.
  std::vector<Point> positions() const { return held_->positions(); }

  Numbers save() const { return held_->save(); }
  [[nodiscard]] bool load(std::span<const std::int64_t> numbers) { return held_->load(numbers); }
  std::uint64_t hash() const { return hash_numbers(save()); }
  bool operator==(const World& other) const { return save() == other.save(); }
  /// Names the first field that differs, with both values. Empty if the worlds are equal.
  std::string first_difference(const World& other) const;
  void trace(Footprint& footprint) const { held_->trace(footprint); }

  /// The game's own world. Throws std::bad_cast if it is another game's.
  template <GameWorld T>
  const T& as() const {
    // Referees ask on every tick, and a dynamic_cast costs many times this.
    const Held& held = *held_;
    if (typeid(held) != typeid(Holder<T>)) throw std::bad_cast();
    return static_cast<const Holder<T>&>(held).world;
  }

 private:
  struct Held {
    virtual ~Held() = default;
    virtual std::unique_ptr<Held> clone() const = 0;
    virtual void assign(const Held& same_type) = 0;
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
    virtual void trace(Footprint& footprint) const = 0;
  };

  template <class T>
  struct Holder final : Held {
    explicit Holder(T held) : world(std::move(held)) {}
    std::unique_ptr<Held> clone() const override { return std::make_unique<Holder>(world); }
    void assign(const Held& same_type) override { world = static_cast<const Holder&>(same_type).world; }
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
    void trace(Footprint& footprint) const override {
      footprint.add(*this);
      footprint.add_fields(world);
    }

    T world;
  };

  std::unique_ptr<Held> held_;
};

}  // namespace stackrun::modes
