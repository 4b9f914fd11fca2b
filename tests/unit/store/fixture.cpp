#include "tests/unit/store/fixture.hpp"

#include <google/protobuf/text_format.h>

namespace stackrun::store {

StoreTest::StoreTest() {
  options.unix_time = [this] { return now.load(); };
}

StoreTest::~StoreTest() {
  close();
  std::error_code ignored;
  fs::remove_all(root, ignored);
}

Store& StoreTest::store() {
  if (!store_) store_ = std::make_unique<Store>(data_dir, options);
  return *store_;
}

rooms::SignInResult StoreTest::sign_in(const std::string& identity, const std::string& name) {
  return store().sign_in({.identity = identity, .name = name, .address = "192.0.2.1"}).get();
}

std::vector<std::string> StoreTest::identities_of(const std::string& name) {
  std::vector<std::string> identities;
  std::ranges::transform(store().profiles_named(name), std::back_inserter(identities),
                         &Store::NamedProfile::identity);
  return identities;
}

pb::Receipt StoreTest::save(rooms::PlayedMatch match) {
  pb::Receipt receipt = store().store(std::move(match)).get();
  EXPECT_EQ(receipt.failure(), "");
  return receipt;
}

pb::Answer StoreTest::ask(const std::string& query, const std::string& identity) {
  pb::Query message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(query, &message)) << query;
  return store().answer(message, identity, nullptr).get();
}

pb::Answer::Leaderboard StoreTest::leaderboard(const std::string& mode, const std::string& identity) {
  return ask("leaderboard { mode: '" + mode + "' }", identity).leaderboard();
}

std::vector<std::uint64_t> StoreTest::listed_replays(const std::string& query, const std::string& identity) {
  std::vector<std::uint64_t> ids;
  const pb::Answer answer = ask(query, identity);
  EXPECT_EQ(answer.failure(), "");
  for (const pb::Answer::Replay& replay : answer.replay_list().replays()) ids.push_back(replay.id());
  return ids;
}

std::string StoreTest::fetch(std::uint64_t replay_id) {
  pb::Query query;
  query.mutable_replay_part()->set_id(replay_id);
  std::string bytes;
  while (true) {
    query.mutable_replay_part()->set_offset(bytes.size());
    const pb::Answer::ReplayPart part = store().answer(query, "", nullptr).get().replay_part();
    bytes += part.data();
    if (bytes.size() >= part.total_size()) return bytes;
  }
}

}  // namespace stackrun::store
