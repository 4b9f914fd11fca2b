#include "client/screens/settings/identity_tab.hpp"

#include "client/screens/page.hpp"
#include "client/widgets/text_field.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::screens {
namespace {

constexpr std::string_view about_key_file =
    "Servers know you by a key that this computer made, so there is no sign-up. To play as yourself "
    "elsewhere, "
    "pair the other device under Profile on a server, or export the key and import it on another computer. "
    "Keep "
    "the file private: whoever has it can pose as you.";
constexpr std::string_view about_browsers_key =
    "The server knows you by a key that this browser made, so there is no sign-up. Clearing this site's data "
    "loses the key, and with it your rating and records. To keep them, or to play as yourself elsewhere, "
    "pair "
    "another device: choose Profile in a room or in the list of rooms.";

}  // namespace

IdentityTab::IdentityTab(ScreenContext& context) : context_(context), own_(context.services.key_file()) {
  if (own_ != nullptr) key_file_ = (own_->path().parent_path() / "stackrun-identity.pem").string();
}

void IdentityTab::show(Ui& ui, Rect area) {
  Rect rows = pane(ui, centred(cut_top(area, 344), {860, 344}), "WHO YOU ARE");
  text_field(ui, cut_top(rows, tall_row, wide_gap), {"Your name", "", wire::max_name_characters},
             context_.settings.name);
  const TextStyle style = context_.compact() ? note_style : TextStyle{.color = palette::muted};
  if (own_ == nullptr) return paragraph(ui.canvas(), rows, about_browsers_key, style, 10);
  paragraph(ui.canvas(), rows, about_key_file, style);
  show_key_file(ui, rows);
}

void IdentityTab::show_key_file(Ui& ui, Rect& rows) {
  text_field(ui, cut_top(rows, tall_row), {"File", "", 1000}, key_file_);
  const Rect buttons = cut_top(rows, tall_row);
  try {
    if (button(ui, column(buttons, 0, 2), "Export")) {
      own_->export_to(key_file_);
      context_.notify("Your key is in " + key_file_ + ".", Severity::info);
    }
    if (button(ui, column(buttons, 1, 2), "Import")) {
      const std::string kept = own_->import_from(key_file_).string();
      context_.notify("The key counts from your next connection." +
                          (kept.empty() ? "" : " Your old one is kept as " + kept + "."),
                      Severity::info);
    }
  } catch (const std::runtime_error& error) {
    context_.notify(error.what());
  }
}

}  // namespace stackrun::screens
