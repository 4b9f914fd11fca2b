#include "common/wire/state.hpp"

namespace stackrun::wire {

pb::State state_of(const modes::Table& table) {
  pb::State state;
  state.set_tick(table.now.count);
  return state;
}

}  // namespace stackrun::wire
