#include <fstream>
#include <sstream>

#include <gmock/gmock.h>

#include "client/platform/keys.hpp"
#include "client/settings/settings_file.hpp"
#include "common/net/small_file.hpp"
#include "common/net/sockets/credentials.hpp"
#include "common/net/sockets/key_file.hpp"
#include "tests/support/files/scratch_folder.hpp"

namespace stackrun::settings {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Settings, EveryOptionSurvivesTheFileAtBothItsLimits) {
  for (const bool highest : {false, true}) {
    Settings settings{
        .name = "Zoë \"'\\ 猫", .solo_mode = "race", .recent_servers = {"[::1]:7451", "example.org"}};
    for (const Option& option : option_table()) {
      std::visit([&](auto* value) { *value = highest ? option.max : option.min; }, option.field(settings));
    }
    for (const modes::Game game : modes::all_games()) settings.hints_left[game] = highest ? 999 : 0;
    EXPECT_TRUE(settings.handling.valid());
    const ParsedSettings parsed = parse_settings(to_toml(settings));
    EXPECT_EQ(parsed.problem, "");
    EXPECT_EQ(parsed.settings, settings);
  }
}

TEST(Settings, ReboundKeysAndGamepadControlsSurviveTheFile) {
  Settings settings;
  settings.bindings.bind(0, Action::hold, "Space");
  settings.bindings.bind(3, Action::jump, "PadX");
  settings.bindings.bind(4, Action::shift_left, "A");
  EXPECT_EQ(parse_settings(to_toml(settings)).settings, settings);
}

TEST(Settings, AFileAsPeopleTypeItIsRead) {
  const ParsedSettings parsed =
      parse_settings("\xEF\xBB\xBF[handling]\r\ndas_ms = 100.0\r\n[keys.alone]\r\nhold = \"leftalt\"");
  EXPECT_EQ(parsed.problem, "");
  EXPECT_EQ(parsed.settings.handling.das_ms, 100);
  EXPECT_THAT(parsed.settings.bindings.keys(0, Action::hold), ElementsAre("LeftAlt"));
}

TEST(Settings, TheHintCountersAreNamedAfterTheirGames) {
  const ParsedSettings parsed =
      parse_settings("[play]\ntetris_hints_left = 1\nplatformer_hints_left = 0\nclimb_hints_left = 2");
  using enum modes::Game;
  EXPECT_EQ(parsed.settings.hints_left,
            (std::map<modes::Game, int>{{tetris, 1}, {platformer, 0}, {climb, 2}}));
  EXPECT_EQ(parse_settings("[play]\nclimb_hints_left = -1").problem,
            "line 2: climb_hints_left must be a whole number from 0 to 999");
}

TEST(Settings, InitialHoldInitialRotationAndTheSoftDropGuardAreEachSetByName) {
  const auto with = [](const std::string& name) {
    return parse_settings("handling." + name + " = true").settings.handling;
  };
  EXPECT_EQ(with("initial_hold"), tetris::Handling{.initial_hold = true});
  EXPECT_EQ(with("initial_rotation"), tetris::Handling{.initial_rotation = true});
  EXPECT_EQ(with("guard_soft_drop"), tetris::Handling{.guard_soft_drop = true});
}

TEST(Settings, AFaultIsNamedWithItsLine) {
  const auto problem = [](std::string_view toml) { return parse_settings(toml).problem; };
  EXPECT_THAT(problem("\nname = Ada"), StartsWith("line 2: "));
  EXPECT_EQ(problem("[handling]\n\ndas_ms = 5"), "line 3: das_ms must be a whole number from 17 to 333");
  EXPECT_EQ(problem("[handling]\ndas_ms = 99.5"), "line 2: das_ms must be a whole number from 17 to 333");
  EXPECT_EQ(problem("[display]\nvsinc = true"), "line 2: there is no setting \"vsinc\" in [display]");
  EXPECT_EQ(problem("[display]\nvsync = 1"), "line 2: vsync must be true or false");
  EXPECT_EQ(problem("[keys.alone]\nhold = ['Spice']"), "line 2: there is no key called \"Spice\"");
  EXPECT_EQ(problem("version = 2"), "line 1: version must be the number 1 for this Stackrun");
}

TEST(Settings, OneWrongValueLeavesTheOthersInForce) {
  const ParsedSettings parsed = parse_settings("[handling]\ndas_ms = 5\narr_ms = 0");
  EXPECT_EQ(parsed.settings.handling, tetris::Handling{.arr_ms = 0});
}

TEST(Settings, HandlingIsShownInMillisecondsAndFrames) {
  EXPECT_EQ(describe(option_table().front(), 100), "100 ms · 6.0 frames");
}

TEST(Settings, OnlyTheRuleSetIsRemembered) {
  Settings settings;
  settings.remember_rule_set({.attack = 1, .time_limit_s = 10, .level = "cave"});
  EXPECT_EQ(settings.rules, modes::Rules{.attack = 1});
}

TEST(SettingsFile, IsMadeWithItsFolderAndReadBack) {
  const ScratchFolder folder;
  const auto file = folder.path() / "new/settings.toml";
  EXPECT_EQ(load_settings(file).problem, "");
  EXPECT_EQ(save_settings(file, {.name = "Ada"}), "");
  EXPECT_EQ(load_settings(file).settings.name, "Ada");
}

TEST(SettingsFile, OfTheFirstReleaseLoadsWholeAlsoWithABomAndWindowsLineEnds) {
  const std::string released =
      net::read_small_file(STACKRUN_SOURCE_DIR "/tests/released/0.1.0/client/settings.toml");
  const ParsedSettings parsed = parse_settings(released);
  EXPECT_EQ(parsed.problem, "");
  const std::string written = to_toml(parsed.settings);
  std::string from_windows = "\xEF\xBB\xBF";
  std::istringstream lines(released);
  for (std::string line; std::getline(lines, line);) {
    EXPECT_THAT(written, HasSubstr(line + '\n'));
    from_windows += line + "\r\n";
  }
  EXPECT_EQ(parse_settings(from_windows).settings, parsed.settings);
}

TEST(SettingsFile, ThatIsDamagedIsNeverOverwritten) {
  const ScratchFolder folder;
  const auto file = folder.path() / "settings.toml";
  std::ofstream(file) << "name = 'Ada'\n[handling";
  EXPECT_THAT(load_settings(file).problem, HasSubstr("settings.toml, line 2"));
  EXPECT_THAT(save_settings(file, {}), HasSubstr("kept as it is"));
  EXPECT_EQ(net::read_small_file(file), "name = 'Ada'\n[handling");
}

TEST(Bindings, EveryDefaultIsARealKeyAndClashesWithNoOther) {
  const Bindings defaults;
  for (int layout = 0; layout < layout_count; ++layout) {
    for (const ActionInfo& info : action_table()) {
      for (const std::string_view key : defaults.keys(layout, info.action)) {
        EXPECT_EQ(platform::find_key(key), key);
        EXPECT_THAT(Bindings().bind(layout, info.action, key), IsEmpty()) << info.name << " " << key;
      }
    }
  }
}

TEST(Bindings, AKeyIsTakenOnlyFromActionsThatApplyAtTheSameTime) {
  Bindings bindings;
  EXPECT_THAT(bindings.bind(0, Action::hold, "Space"), ElementsAre(Action::hard_drop));
  EXPECT_EQ(bindings.find(0, Group::platformer, "Space"), Action::jump);
  EXPECT_THAT(bindings.bind(0, Action::hold, "R"), ElementsAre(Action::restart));
  bindings.reset(0, Group::tetris);
  bindings.reset(0, Group::match);
  EXPECT_EQ(bindings, Bindings());
}

TEST(Bindings, PlayersShareTheKeyboardButNotTheirGamepads) {
  Bindings bindings;
  EXPECT_THAT(bindings.bind(2, Action::hold, "A"), ElementsAre(Action::shift_left));
  bindings.bind(2, Action::hold, "PadA");
  EXPECT_EQ(bindings.find(1, Group::tetris, "PadA"), Action::turn_ccw);
}

std::string fingerprint(const std::filesystem::path& file) {
  return net::Credentials::load_or_make(file, net::Credentials::Role::player).fingerprint();
}

TEST(Identity, IsCarriedToAnotherMachineWhoseOwnKeyIsKept) {
  const ScratchFolder folder;
  const std::string replaced = fingerprint(folder.path() / "b.pem");
  net::export_identity(folder.path() / "a.pem", folder.path() / "stick.pem");
  const auto kept = net::import_identity(folder.path() / "b.pem", folder.path() / "stick.pem");
  EXPECT_EQ(fingerprint(folder.path() / "b.pem"), fingerprint(folder.path() / "a.pem"));
  EXPECT_EQ(fingerprint(kept), replaced);
}

TEST(Identity, NoFileIsLostToAMistake) {
  const ScratchFolder folder;
  const auto own = folder.path() / "own.pem";
  const std::string before = fingerprint(own);
  std::ofstream(folder.path() / "letter.txt") << "Dear Ada";
  EXPECT_THROW(net::export_identity(own, folder.path() / "letter.txt"), std::runtime_error);
  EXPECT_THROW(net::import_identity(own, folder.path() / "letter.txt"), std::runtime_error);
  EXPECT_THROW(net::import_identity(own, folder.path() / "missing.pem"), std::runtime_error);
  EXPECT_EQ(net::read_small_file(folder.path() / "letter.txt"), "Dear Ada");
  EXPECT_EQ(fingerprint(own), before);
}

}  // namespace
}  // namespace stackrun::settings
