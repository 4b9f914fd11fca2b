#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {
namespace {

constexpr net::Time answer_timeout = std::chrono::seconds(15);

}  // namespace

void ServerContext::update(net::Time now) {
  session.update(now);
  notices = session.take_notices();
  std::deque<pb::Answer> answers = session.take_answers();
  if (asked_at_ && answers.empty() && now - *asked_at_ > answer_timeout) {
    answers.emplace_back().set_failure("The server did not answer.");
  }
  if (asked_at_ && !answers.empty()) {
    *questions_.front().reply = std::move(answers.back());
    questions_.pop_front();
    asked_at_.reset();
  }
  if (asked_at_) return;
  std::erase_if(questions_, [](const Question& question) { return question.reply.use_count() == 1; });
  if (questions_.empty()) return;
  asked_at_ = now;
  session.request([&](pb::ClientMessage& message) { *message.mutable_query() = questions_.front().query; });
}

PendingAnswer ServerContext::ask(const pb::Query& query) {
  questions_.push_back({query, std::make_shared<std::optional<pb::Answer>>()});
  return questions_.back().reply;
}

bool ServerContext::plays_alone() const {
  return session.is_host() && std::ranges::all_of(session.room()->members(), [&](const pb::Member& member) {
           return &member == session.me() || member.bot() || member.teams().empty();
         });
}

}  // namespace stackrun::screens
