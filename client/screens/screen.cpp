#include "client/screens/screen.hpp"

#include "client/platform/keys.hpp"

namespace stackrun::screens {

void ScreenContext::notify(const std::string& text, Severity severity) {
  services.log("notice " + text);
  notices.add(text, severity);
  if (severity == Severity::error) audio.play(audio::Effect::error);
}

void ScreenContext::deliver_file(const std::filesystem::path& file) {
  BrowserServices* const browser = services.browser();
  if (browser != nullptr) browser->download(file);
  notify("Saved as " + (browser != nullptr ? file.filename() : file).string(), Severity::info);
}

std::string_view ScreenContext::key_for(Action action, int layout) const {
  if (using_touch) return {};
  const settings::Keys& keys = settings.bindings.keys(layout, action);
  const auto key = std::ranges::find_if(
      keys, [&](std::string_view each) { return platform::is_pad_key(each) == using_pad; });
  if (key != keys.end()) return *key;
  return keys.empty() ? "" : keys.front();
}

void Screen::close() {
  close_above();
  closed_ = true;
}

void Screen::close_above() {
  for (auto above = context.stack.rbegin(); above->get() != this; ++above) (*above)->closed_ = true;
}

bool Screen::is_top() const {
  const auto top = std::find_if(context.stack.rbegin(), context.stack.rend(),
                                [](const auto& screen) { return !screen->closed_; });
  return top != context.stack.rend() && top->get() == this;
}

}  // namespace stackrun::screens
