// cache.hpp: keeps what parsing found, so that after an edit only the files that it touched are parsed again.
#pragma once
#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "tools/ceedling/project/setting.hpp"

namespace manx::ceedling {

// Eight characters that stand for all of `words` in a file's name.
std::string digest_of(const Words& words);

// Changes when the file or folder does.
std::string version_of(const std::string& path);

// So that the build does not take it for new. It makes any missing folder.
void write_if_changed(const std::string& path, std::string_view text);

// Threads may share it.
class Cache {
 public:
  struct Entry {
    Words result;
    Words inputs;   // with none, it is not kept
    Words outputs;  // files that the work wrote
    Words folders;  // where else it looked for headers. They need not exist
  };

  explicit Cache(std::string file);

  // The result that was kept under `key`, if its files are as they were, and otherwise that of `work`.
  Words get(const std::string& key, const std::function<Entry()>& work);

  // With only the entries that were asked for.
  void save() const;

  [[nodiscard]] const std::set<std::string>& inputs() const { return inputs_; }
  [[nodiscard]] const std::set<std::string>& folders() const { return folders_; }

 private:
  struct Kept {
    Entry entry;
    std::string version;
  };

  std::string file_;
  std::map<std::string, Kept> earlier_;
  std::map<std::string, Kept> used_;
  std::set<std::string> inputs_;
  std::set<std::string> folders_;
  std::mutex mutex_;
};

}  // namespace manx::ceedling
