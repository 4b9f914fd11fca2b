#include "client/screens/menus/profile_dialog.hpp"

#include <fmt/format.h>

#include "client/screens/dialogs.hpp"
#include "client/screens/menus/device_count.hpp"
#include "client/screens/menus/pairing_dialogs.hpp"
#include "client/screens/menus/scrolling_dialog.hpp"
#include "client/widgets/text_field.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::screens {
namespace {

class ProfileDialog final : public ScrollingDialog {
 public:
  ProfileDialog(ScreenContext& context, ServerContext& server)
      : ScrollingDialog(context, "profile", "Your profile"), server_(server), devices_(server) {
    follow_servers_name();
  }

  void update() override {
    follow_servers_name();
    if (is_top() && server_.session.welcome().has_profile()) devices_.update(context.now);
    if (!removal_ || !*removal_) return;
    const pb::Answer answer = **std::exchange(removal_, nullptr);
    answer.has_devices() ? context.notify("Only this device plays as you now.", Severity::info)
                         : context.notify(answer.failure());
    devices_.refresh();
  }

  void uncovered() override { devices_.refresh(); }

 private:
  /// A paired device has its profile's name, whatever its own settings say. A number is not for editing.
  void follow_servers_name() {
    const std::string& given = server_.session.welcome().name();
    if (std::exchange(given_name_, given) == given) return;
    name_ = unedited_name_ = given.find('#') == std::string::npos ? given : context.settings.name;
    // So that it need not be erased first.
    if (name_ == settings::Settings{}.name) name_ = unedited_name_ = "";
  }

  void show_rows(Ui& ui, Rect& rows) override {
    show_name(ui, rows);
    cut_top(rows, 4);
    show_devices(ui, rows);
    cut_top(rows, 4);
    if (!button(ui, cut_top(rows, tall_row), "Done", palette::good)) return;
    if (name_ != unedited_name_) rename();
    close();
  }

  void show_name(Ui& ui, Rect& rows) {
    label(ui.canvas(), cut_top(rows, 16), "YOUR NAME", caption_style());
    Rect line = cut_top(rows, tall_row);
    const Rect beside = cut_right(line, 110);
    const bool entered = text_field(ui, line,
                                    {.id = "Your name",
                                     .placeholder = "Type a name",
                                     .max_characters = wire::max_name_characters,
                                     .labelled = false},
                                    name_);
    if (button(ui, beside, "Rename") || entered) rename();
    const pb::Member* const me = server_.session.me();
    paragraph(ui.canvas(), rows,
              "Others see you as " + (me != nullptr ? me->name() : server_.session.welcome().name()) + ".",
              note_style);
  }

  void rename() {
    if (name_.empty()) return;
    context.settings.name = unedited_name_ = name_;
    server_.session.rename(name_);
  }

  void show_devices(Ui& ui, Rect& rows) {
    label(ui.canvas(), cut_top(rows, 16), "YOUR DEVICES", caption_style());
    if (!server_.session.welcome().has_profile()) {
      return paragraph(ui.canvas(), rows, "You are a guest here, so this server keeps no profile for you.",
                       note_style);
    }
    paragraph(ui.canvas(), rows,
              "Paired devices share one name, rating and set of records on this server. Show a code on the "
              "one whose name you want to keep, and enter it on the other.",
              note_style);
    const Rect buttons = cut_top(rows, tall_row);
    if (button(ui, column(buttons, 0, 2), "Show a code")) open_pairing_code(context, server_);
    if (button(ui, column(buttons, 1, 2), "Enter a code")) open_pairing_entry(context, server_);
    const int count = devices_.count();
    paragraph(ui.canvas(), rows,
              count > 1    ? fmt::format("{} devices play as you, this one included.", count)
              : count == 1 ? "Only this device plays as you."
                           : "Counting your devices…",
              note_style);
    if (count > 1 && button(ui, cut_top(rows, tall_row), "Remove the others", palette::danger))
      ask_to_remove();
  }

  void ask_to_remove() {
    const auto remove = [this] {
      pb::Query query;
      query.mutable_remove_other_devices();
      removal_ = server_.ask(query);
    };
    open_question(context, "Remove the others?",
                  "Your profile stays with this device. The others are disconnected, and start afresh.",
                  {{"Keep them"}, {"Remove them", remove}});
  }

  ServerContext& server_;
  DeviceCount devices_;
  std::string given_name_;
  std::string name_;
  std::string unedited_name_;
  PendingAnswer removal_;
};

}  // namespace

void open_profile(ScreenContext& context, ServerContext& server) { context.open<ProfileDialog>(server); }

}  // namespace stackrun::screens
