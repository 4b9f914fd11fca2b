#include "client/app/seat_note.hpp"

#include <fstream>

#include "client/platform/desktop/system.hpp"

namespace stackrun::app {
namespace {

constexpr int seat_note_version = 1;
constexpr std::chrono::minutes seat_note_lifetime{10};

std::filesystem::path seat_note_file() { return platform::config_folder() / "seat.txt"; }

}  // namespace

void write_seat_note(const std::optional<net::Address>& server) {
  std::error_code ignored;
  if (!server) return void(std::filesystem::remove(seat_note_file(), ignored));
  std::ofstream(seat_note_file()) << seat_note_version << ' ' << server->text() << '\n';
}

std::optional<SeatNote> read_seat_note() {
  std::error_code error;
  const auto written = std::filesystem::last_write_time(seat_note_file(), error);
  if (error) return std::nullopt;
  const auto age =
      std::chrono::floor<std::chrono::seconds>(std::filesystem::file_time_type::clock::now() - written);
  if (age > seat_note_lifetime) return std::nullopt;
  int version = 0;
  std::string address;
  std::ifstream(seat_note_file()) >> version >> address;
  try {
    return version == seat_note_version ? std::optional(SeatNote{net::Address::parse(address), age})
                                        : std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace stackrun::app
