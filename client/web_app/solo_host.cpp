#include "client/web_app/solo_host.hpp"

#include "server/rooms/goodbye.hpp"
#include "server/store/database.hpp"

namespace stackrun::web_app {

using State = platform::LockedFile::State;

SoloHost::SoloHost(const std::filesystem::path& data_dir, rooms::LevelCatalogPtr levels)
    : data_dir_(data_dir), levels_(std::move(levels)) {}

SoloHost::~SoloHost() { stop(); }

std::unique_ptr<net::Link> SoloHost::dial() {
  if (!records_) records_.emplace(data_dir_ / store::database_file_name);
  net::Pipe pipe = solo::make_player_pipe();
  waiting_.push_back(std::move(pipe.server));
  return std::move(pipe.client);
}

std::string SoloHost::start() {
  if (records_->state() == State::in_another_tab)
    return "Solo play is open in another tab. Leave it there first, so that no record is lost.";
  if (records_->state() == State::unreadable) return "The browser cannot read your records.";
  try {
    server_.emplace(data_dir_, levels_, net::steady_now);
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

void SoloHost::run() {
  if (!records_ || records_->state() == State::opening) return;
  const std::string failure = server_ ? "" : start();
  for (std::unique_ptr<net::Link>& link : std::exchange(waiting_, {})) {
    server_ ? server_->accept(std::move(link)) : rooms::send_goodbye(*link, failure);
  }
  if (!server_) return records_.reset();
  if (server_->run()) records_->keep();
}

void SoloHost::stop() {
  if (server_) {
    server_.reset();
    records_->keep();
  }
  records_.reset();
}

}  // namespace stackrun::web_app
