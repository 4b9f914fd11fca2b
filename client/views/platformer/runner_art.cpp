#include "client/views/platformer/runner_art.hpp"

#include "client/views/signed_distance.hpp"

namespace stackrun::views {
namespace {

/// Around the feet. The runner faces right.
constexpr Rect frame{-7, -14, 14, 15};
constexpr int pose_count = static_cast<int>(Pose::run) + run_frames;

struct Joints {
  Vec2 head;
  Vec2 near_foot;
  Vec2 far_foot;
  Vec2 near_hand;
  Vec2 far_hand;
};

constexpr std::array<Joints, pose_count> poses{{
    {{0, -8.3}, {-1.1, -0.7}, {1.1, -0.7}, {-1.9, -3}, {2, -3.1}},
    {{0, -8.3}, {-1.1, -0.7}, {1.1, -0.7}, {-1.9, -3}, {2, -3.1}},
    {{0.3, -8.6}, {-1.5, -0.3}, {2, -2}, {-2.8, -3.2}, {3.4, -6}},
    {{0, -8.3}, {-1.9, -1.3}, {1.5, -0.4}, {-3.7, -5.8}, {3.7, -5.8}},
    {{0.4, -8.2}, {-2.2, -0.6}, {-2, -2}, {-2.9, -6}, {2.6, -3.6}},
    {{1.6, -7.6}, {-3.9, -2}, {-2.6, -0.9}, {-3, -4.6}, {4.6, -4.2}},
    {{0, -8.5}, {-1.5, -0.7}, {1.5, -0.7}, {-4.2, -7.4}, {4.2, -7.4}},
    {{0.7, -8.1}, {2.5, -0.8}, {-2.7, -1.3}, {-2.8, -4}, {3.1, -4.4}},
    {{0.7, -7.9}, {1, -0.7}, {-2, -2}, {-1.8, -3.3}, {2.3, -3.6}},
    {{0.7, -8.3}, {-0.7, -0.7}, {0.3, -1.8}, {0, -3}, {0.4, -3.1}},
    {{0.7, -8.6}, {-2.2, -0.9}, {2.3, -1.6}, {1.8, -3.6}, {-1.9, -3.5}},
    {{0.7, -8.1}, {-2.7, -1.3}, {2.5, -0.8}, {2.7, -4.2}, {-2.8, -4}},
    {{0.7, -7.9}, {-2, -2}, {1, -0.7}, {1.8, -3.5}, {-1.8, -3.3}},
    {{0.7, -8.3}, {0.3, -1.8}, {-0.7, -0.7}, {0, -3}, {0.4, -3.1}},
    {{0.7, -8.6}, {2.3, -1.6}, {-2.2, -0.9}, {-1.9, -3.5}, {2.3, -3.6}},
}};

/// A pose is two sprites. The first has black in place of the clothes, and the second, which is tinted and
/// added to it, has only the clothes.
Color paint_runner(Vec2 uv, float pixel, int variant) {
  const bool clothes = variant >= pose_count;
  const Joints& joints = poses[variant % pose_count];
  const Vec2 at = frame.at(uv.x, uv.y);
  const Vec2 hip{0, -3.1};
  const Vec2 shoulder{joints.head.x / 2, joints.head.y + 3.6F};
  const Color skin = rgb(0xFFE0C2);
  ShapeLayers layers{pixel * frame.height};
  const auto fixed = [&](Color color) { return clothes ? black : color; };
  const auto dyed = [&](float shade) { return clothes ? white.darker(shade) : black; };
  const auto part = [&](float distance, Color color) {
    if (distance > 1) return;
    layers.paint(distance - 0.42F, fixed(palette::ink));
    layers.paint(distance, color);
  };
  const auto leg = [&](Vec2 foot, float shade) {
    part(to_stroke(at, hip + Vec2{foot.x / 4, 0}, foot, 0.6F), fixed(rgb(0x39406E).darker(shade)));
    part(to_stroke(at, foot - Vec2{0.1, 0}, foot + Vec2{0.6, 0}, 0.55F), fixed(white.darker(shade)));
  };
  const auto arm = [&](Vec2 hand, float shade) {
    part(to_stroke(at, shoulder + Vec2{hand.x / 3, 0}, hand, 0.6F), dyed(shade));
    layers.paint(to_circle(at, hand, 0.62F), fixed(skin.darker(shade)));
  };
  arm(joints.far_hand, 0.3F);
  leg(joints.far_foot, 0.25F);
  leg(joints.near_foot, 0);
  part(to_stroke(at, shoulder, hip - Vec2{0, 0.6}, 1.7F), dyed(0.2F));
  arm(joints.near_hand, 0.05F);

  const Vec2 head = at - joints.head;
  const float ears = to_stroke({std::abs(head.x + 0.1F), head.y}, {1.5, -1.8}, {2.2, -3.3}, 0.75F);
  part(std::min(to_box(head, {-3.2, -2.9, 6.4, 5.6}, 2.6F), ears), dyed(saturate(0.06F * (head.y + 1.5F))));
  const float face = to_box(head, {-1.5, -1.4, 4.4, 3.6}, 1.6F);
  layers.paint(face - 0.3F, dyed(0.5F));
  layers.paint(face, fixed(skin));
  const auto pose = static_cast<Pose>(variant % pose_count);
  const Vec2 eye{std::abs(head.x - 0.95F) - 0.95F, head.y - 0.3F};
  const Vec2 reach = pose == Pose::blink || pose == Pose::cheer ? Vec2{0.3, 0} : Vec2{0, 0.35};
  layers.paint(to_stroke(eye, reach * -1, reach, reach.x > 0 ? 0.17F : 0.36F), fixed(palette::ink));
  return layers.color;
}

/// Draws the two sprites of a pose, each with its tint.
void draw_layers(Canvas& canvas, const RunnerSprite& sprite, Color body, Color clothes) {
  const int pose = static_cast<int>(sprite.pose);
  const platform::Sprite first = canvas.sprite(paint_runner, frame.size(), pose);
  const platform::Sprite second = canvas.sprite(paint_runner, frame.size(), pose + pose_count);
  const auto saved = canvas.save();
  canvas.translate(sprite.feet);
  canvas.scale({(sprite.faces_left ? -1 : 1) / (1 + sprite.stretch), 1 + sprite.stretch});
  canvas.draw_unsnapped(first, frame, body.alpha(sprite.opacity));
  canvas.draw_unsnapped(second, frame, clothes.alpha(sprite.opacity).additive());
}

}  // namespace

void preload_runner_sprites(Canvas& canvas) {
  for (int variant = 0; variant < 2 * pose_count; ++variant)
    canvas.sprite(paint_runner, frame.size(), variant);
}

void draw_runner_sprite(Canvas& canvas, const RunnerSprite& sprite) {
  draw_layers(canvas, sprite, white, sprite.color);
}

void draw_afterimage(Canvas& canvas, const RunnerSprite& sprite) {
  draw_layers(canvas, sprite, sprite.color, sprite.color);
}

}  // namespace stackrun::views
