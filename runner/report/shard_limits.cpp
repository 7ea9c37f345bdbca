#include "report/shard_limits.hpp"

#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace manx {

std::vector<std::string> limits_met_by_no_shard(const std::vector<StoredRun>& runs) {
  using Images = std::set<std::pair<std::string, std::string>>;
  // By the run and the limit. The advice below an error's first line differs between shards.
  std::map<std::tuple<Images, unsigned, std::string>, std::set<unsigned>> shards;
  std::vector<std::string> errors;
  for (const StoredRun& run : runs) {
    Images images;
    for (const ImageInfo& image : run.start.images) images.emplace(image.path, image.board);
    for (const std::string& error : run.unmet_limits) {
      std::set<unsigned>& seen = shards[{images, run.start.shard_count, error.substr(0, error.find('\n'))}];
      if (seen.insert(run.start.shard).second && seen.size() == run.start.shard_count)
        errors.push_back(error);
    }
  }
  return errors;
}

}  // namespace manx
