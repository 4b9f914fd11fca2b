// Answers what players ask. Nothing here writes.
#pragma once

#include "proto/records.pb.h"
#include "server/store/database.hpp"

namespace stackrun::store {

pb::Answer failed_answer(const std::string& reason);

/// A question that makes no sense gets a failure as its answer. Only a failing database throws.
pb::Answer answer_query(Database& database, const pb::Query& query, const std::string& identity,
                        std::int64_t unix_time);

}  // namespace stackrun::store
