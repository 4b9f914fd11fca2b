#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

void ServerContext::update(net::Time now) {
  session.update(now);
  notices = session.take_notices();
  for (pb::Answer& answer : session.take_answers()) queries_.receive(std::move(answer));
  for (const pb::Query& query : queries_.update(now)) {
    session.request([&](pb::ClientMessage& message) { *message.mutable_query() = query; });
  }
}

bool ServerContext::plays_alone() const {
  return session.is_host() && std::ranges::all_of(session.room()->members(), [&](const pb::Member& member) {
           return &member == session.me() || member.bot() || member.teams().empty();
         });
}

}  // namespace stackrun::screens
