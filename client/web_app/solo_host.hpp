// Runs solo play's server in the page, with its records kept in the browser.
#pragma once

#include "client/platform/web/stored_files.hpp"
#include "server/solo/solo_server.hpp"

namespace stackrun::web_app {

class SoloHost {
 public:
  SoloHost(const std::filesystem::path& data_dir, rooms::LevelCatalogPtr levels);
  SoloHost(const SoloHost&) = delete;
  SoloHost& operator=(const SoloHost&) = delete;
  ~SoloHost();

  /// The link waits until the records have been read.
  std::unique_ptr<net::Link> dial();
  void run();
  /// Stops any match and keeps its result, for a page that is closing.
  void stop();

 private:
  /// Gives one sentence if it cannot.
  std::string start();

  std::filesystem::path data_dir_;
  rooms::LevelCatalogPtr levels_;
  std::optional<platform::LockedFile> records_;
  std::optional<solo::SoloServer> server_;
  std::vector<std::unique_ptr<net::Link>> waiting_;
};

}  // namespace stackrun::web_app
