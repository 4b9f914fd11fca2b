#include "common/text/edit_distance.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace stackrun::text {

int edit_distance(std::string_view first, std::string_view second) {
  std::vector<int> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<int> above;
  for (std::size_t i = 0; i < first.size(); ++i) {
    const std::vector<int> two_above = std::exchange(above, row);
    ++row[0];
    for (std::size_t j = 0; j < second.size(); ++j) {
      row[j + 1] = std::min({above[j] + (first[i] == second[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && first[i] == second[j - 1] && first[i - 1] == second[j])
        row[j + 1] = std::min(row[j + 1], two_above[j - 1] + 1);
    }
  }
  return row.back();
}

}  // namespace stackrun::text
