// Matching answers to queries.
#include "client/screens/shared/pending_queries.hpp"

#include <gtest/gtest.h>

namespace stackrun::screens {
namespace {

pb::Answer answer_to(const pb::Query& query, const std::string& text) {
  pb::Answer answer;
  answer.set_id(query.id());
  answer.set_failure(text);
  return answer;
}

TEST(PendingQueries, AnswersFindTheirQueriesInAnyOrder) {
  PendingQueries queries;
  const PendingAnswer first = queries.add({});
  const PendingAnswer second = queries.add({});
  const std::vector<pb::Query> sent = queries.update({});
  queries.receive(answer_to(sent.at(1), "second"));
  EXPECT_FALSE(first->has_value());
  queries.receive(answer_to(sent.at(0), "first"));
  EXPECT_EQ(first->value().failure(), "first");
  EXPECT_EQ(second->value().failure(), "second");
}

TEST(PendingQueries, AnAnswerThatComesAfterItsTimeoutIsNotGivenToTheNextQuery) {
  PendingQueries queries;
  const PendingAnswer slow = queries.add({});
  const pb::Query sent = queries.update({}).at(0);
  const PendingAnswer next = queries.add({});
  EXPECT_EQ(queries.update(2 * PendingQueries::timeout).size(), 1U);
  queries.receive(answer_to(sent, "late"));
  EXPECT_EQ(slow->value().failure(), "The server did not answer.");
  EXPECT_FALSE(next->has_value());
}

TEST(PendingQueries, OnlyAFewAreSentAtOnceAndAnAbandonedOneNever) {
  PendingQueries queries;
  std::vector<PendingAnswer> answers(PendingQueries::max_in_flight + 2);
  for (PendingAnswer& answer : answers) answer = queries.add({});
  const std::vector<pb::Query> sent = queries.update({});
  ASSERT_EQ(sent.size(), PendingQueries::max_in_flight);
  answers.pop_back();
  for (const pb::Query& query : sent) queries.receive(answer_to(query, ""));
  EXPECT_EQ(queries.update({}).size(), 1U);
}

}  // namespace
}  // namespace stackrun::screens
