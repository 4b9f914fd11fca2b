#include "client/platform/window.hpp"

#include <cstddef>
#include <fstream>

#include "client/platform/web/events.hpp"
#include "client/platform/web/javascript.hpp"

STACKRUN_FROM_JAVASCRIPT(void, startGraphics, (int atlas_width, int atlas_height))
STACKRUN_FROM_JAVASCRIPT(int, canvasWidth, ())
STACKRUN_FROM_JAVASCRIPT(int, canvasHeight, ())
STACKRUN_FROM_JAVASCRIPT(bool, takeAtlasLoss, ())
STACKRUN_FROM_JAVASCRIPT(void, uploadPatch, (int x, int y, int width, int height, const void* pixels))
STACKRUN_FROM_JAVASCRIPT(void, drawTriangles, (const void* vertices, int count))
STACKRUN_FROM_JAVASCRIPT(int, offerPicture, ())
STACKRUN_FROM_JAVASCRIPT(void, setFullscreen, (bool on))
STACKRUN_FROM_JAVASCRIPT(void, setPointerVisible, (bool visible))
STACKRUN_FROM_JAVASCRIPT(void, copyText, (const char* text))
STACKRUN_FROM_JAVASCRIPT(void, typeClipboard, ())

namespace stackrun::platform {

// graphics.js reads the vertices as they are.
static_assert(sizeof(Vertex) == 20 && offsetof(Vertex, color) == 8 && offsetof(Vertex, texel) == 12);

struct Window::Native {
  int draw_calls = 0;
};

// The page decides the size, the title and the icon, and a browser always waits for the display's refresh.
Window::Window(WindowOptions /*options*/)  // NOLINT(performance-unnecessary-value-param)
    : native_(std::make_unique<Native>()) {
  startGraphics(Atlas::width, Atlas::height);
}

Window::~Window() = default;

Vec2 Window::size_px() const { return {canvasWidth(), canvasHeight()}; }
void Window::set_fullscreen(bool on) { setFullscreen(on); }
void Window::set_vsync(bool /*on*/) {}
void Window::set_pointer_visible(bool visible) { setPointerVisible(visible); }

/// A page cannot sleep.
std::optional<Event> Window::next_event(std::chrono::microseconds /*timeout*/) {
  return browser_events().pop();
}

void Window::present(Canvas& canvas) {
  for (const Atlas::Patch& patch : canvas.take_patches())
    uploadPatch(patch.x, patch.y, patch.image.width, patch.image.height, patch.image.pixels.data());
  drawTriangles(canvas.vertices().data(), static_cast<int>(canvas.vertices().size()));
  native_->draw_calls = canvas.vertices().empty() ? 0 : 1;
  if (takeAtlasLoss()) canvas.forget_atlas();
}

int Window::draw_calls() const { return native_->draw_calls; }

bool Window::save_picture(Canvas& canvas, const std::filesystem::path& file) {
  present(canvas);
  return static_cast<bool>(std::ofstream(file, std::ios::binary) << take_offered(offerPicture()));
}

/// A browser gives the clipboard only later, so its text arrives as if it were typed.
std::string Window::clipboard() const {
  typeClipboard();
  return {};
}

void Window::set_clipboard(const std::string& utf8) { copyText(utf8.c_str()); }

}  // namespace stackrun::platform
