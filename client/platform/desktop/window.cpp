#include "client/platform/window.hpp"

#include <cstddef>
#include <stdexcept>
#include <thread>

#include <SFML/Graphics.hpp>

#include "client/platform/desktop/sfml_events.hpp"
#include "client/platform/desktop/system.hpp"
#include "client/platform/utf8.hpp"

namespace stackrun::platform {
namespace {

// A canvas's vertices go to SFML as they are.
static_assert(sizeof(Vertex) == sizeof(sf::Vertex) &&
              offsetof(Vertex, color) == offsetof(sf::Vertex, color) &&
              offsetof(Vertex, texel) == offsetof(sf::Vertex, texCoords));

/// SFML cannot block on events and gamepads together, so waiting polls at this interval.
constexpr std::chrono::microseconds poll_interval{4000};

sf::String from_utf8(const std::string& text) { return sf::String::fromUtf8(text.begin(), text.end()); }
const std::uint8_t* bytes_of(const Image& image) { return image.pixels.front().data(); }

#if SFML_VERSION_MAJOR >= 3

void create(sf::Window& window, const WindowOptions& options) {
  const sf::VideoMode wanted(sf::Vector2u(options.width_px, options.height_px));
  window.create(options.fullscreen ? sf::VideoMode::getDesktopMode() : wanted, from_utf8(options.title),
                options.fullscreen ? sf::State::Fullscreen : sf::State::Windowed);
}
sf::Vector2i size_of(const sf::VideoMode& mode) { return sf::Vector2i(mode.size); }
bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.resize(size); }
void set_icon(sf::Window& window, const Image& icon) {
  window.setIcon(sf::Vector2u(icon.width, icon.height), bytes_of(icon));
}
void upload(sf::Texture& texture, const Atlas::Patch& patch) {
  texture.update(bytes_of(patch.image), sf::Vector2u(patch.image.width, patch.image.height),
                 sf::Vector2u(patch.x, patch.y));
}

#else

void create(sf::Window& window, const WindowOptions& options) {
  const sf::VideoMode wanted(options.width_px, options.height_px);
  window.create(options.fullscreen ? sf::VideoMode::getDesktopMode() : wanted, from_utf8(options.title),
                options.fullscreen ? sf::Style::Fullscreen : sf::Style::Default);
}
sf::Vector2i size_of(const sf::VideoMode& mode) {
  return sf::Vector2i(sf::Vector2u(mode.width, mode.height));
}
bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.create(size.x, size.y); }
void set_icon(sf::Window& window, const Image& icon) {
  window.setIcon(icon.width, icon.height, bytes_of(icon));
}
void upload(sf::Texture& texture, const Atlas::Patch& patch) {
  texture.update(bytes_of(patch.image), patch.image.width, patch.image.height, patch.x, patch.y);
}

#endif

}  // namespace

struct Window::Native {
  explicit Native(WindowOptions wanted) : options(std::move(wanted)) {
    open();
    if (!window.isOpen() || !resize(atlas, {Atlas::width, Atlas::height})) {
      throw std::runtime_error("Stackrun could not start OpenGL; check that a graphics driver is installed.");
    }
    atlas.setSmooth(true);
    connect_present_pads(events);
  }

  void open() {
    create(window, options);
    if (!options.fullscreen && this_system == System::other_unix) {
      // On X11, SFML means to centre a new window, but puts it partly off the desktop.
      const sf::Vector2i spare =
          size_of(sf::VideoMode::getDesktopMode()) - sf::Vector2i(options.width_px, options.height_px);
      window.setPosition({std::max(0, spare.x) / 2, std::max(0, spare.y) / 2});
    }
    window.setVerticalSyncEnabled(options.vsync);
    if (!options.icon.pixels.empty()) set_icon(window, options.icon);
  }

  void render(Canvas& canvas) {
    for (const Atlas::Patch& patch : canvas.take_patches()) upload(atlas, patch);
    window.setView(sf::View(sf::FloatRect({0, 0}, {canvas.size_px().x, canvas.size_px().y})));
    window.clear();
    draw_calls = 0;
    if (canvas.vertices().empty()) return;
    sf::RenderStates states(&atlas);
    states.blendMode = sf::BlendMode(sf::BlendMode::Factor::One, sf::BlendMode::Factor::OneMinusSrcAlpha);
    window.draw(reinterpret_cast<const sf::Vertex*>(canvas.vertices().data()), canvas.vertices().size(),
                sf::PrimitiveType::Triangles, states);
    ++draw_calls;
  }

  WindowOptions options;
  sf::RenderWindow window;
  sf::Texture atlas;
  EventQueue events;
  int draw_calls = 0;
};

Window::Window(WindowOptions options) {
  if (!has_display()) {
    throw std::runtime_error("Stackrun found no display to open its window on; start it from a desktop.");
  }
  // SFML warns about such things as a driver without vsync, which a player can do nothing about.
  sf::err().rdbuf(nullptr);
  native_ = std::make_unique<Native>(std::move(options));
}

Window::~Window() = default;

Vec2 Window::size_px() const { return {native_->window.getSize().x, native_->window.getSize().y}; }

void Window::set_fullscreen(bool on) {
  WindowOptions& options = native_->options;
  if (on == options.fullscreen) return;
  if (on) {
    options.width_px = static_cast<int>(size_px().x);
    options.height_px = static_cast<int>(size_px().y);
  }
  options.fullscreen = on;
  native_->open();
  // The old window took its pending key releases with it.
  for (const EventType type : {EventType::focus_lost, EventType::focus_gained, EventType::resize}) {
    native_->events.push({type});
  }
}

void Window::set_vsync(bool on) {
  native_->options.vsync = on;
  native_->window.setVerticalSyncEnabled(on);
}

void Window::set_pointer_visible(bool visible) { native_->window.setMouseCursorVisible(visible); }

std::optional<Event> Window::next_event(std::chrono::microseconds timeout) {
  using Clock = std::chrono::steady_clock;
  if (auto event = native_->events.pop()) return event;
  const Clock::time_point deadline = Clock::now() + timeout;
  while (true) {
    read_events(native_->window, native_->events);
    if (auto event = native_->events.pop()) return event;
    const Clock::duration left = deadline - Clock::now();
    if (left <= Clock::duration::zero()) return std::nullopt;
    std::this_thread::sleep_for(std::min<Clock::duration>(left, poll_interval));
  }
}

void Window::present(Canvas& canvas) {
  native_->render(canvas);
  native_->window.display();
}

int Window::draw_calls() const { return native_->draw_calls; }

bool Window::save_picture(Canvas& canvas, const std::filesystem::path& file) {
  native_->render(canvas);
  sf::Texture copy;
  if (!resize(copy, native_->window.getSize())) return false;
  copy.update(native_->window);
  return copy.copyToImage().saveToFile(file.string());
}

std::string Window::clipboard() const {
  std::string text;
  for (const char32_t character : sf::Clipboard::getString()) text += to_utf8(character);
  return text;
}

void Window::set_clipboard(const std::string& utf8) { sf::Clipboard::setString(from_utf8(utf8)); }

}  // namespace stackrun::platform
