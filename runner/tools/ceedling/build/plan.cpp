#include "tools/ceedling/build/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <filesystem>

#include "support/parallel.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"
#include "system/text_file.hpp"
#include "tools/ceedling/build/cache.hpp"
#include "tools/ceedling/build/namesakes.hpp"
#include "tools/ceedling/build/test_file.hpp"
#include "tools/ceedling/mocks/mock_files.hpp"
#include "tools/ceedling/project/expansion.hpp"
#include "tools/ceedling/project/file_finder.hpp"
#include "tools/ceedling/project/flags.hpp"
#include "tools/clang/compiler_flags.hpp"

namespace manx::ceedling {
namespace {

namespace fs = std::filesystem;
using RequestKind = Request::Kind;

struct Mock {
  std::string name;  // as the test includes it
  std::string header;
  std::string folder;
  Words reading_flags;
  std::string replacement_folder;  // where the header is without its inline functions, if it has any

  [[nodiscard]] std::string path() const { return folder + '/' + name; }
  [[nodiscard]] std::string source() const { return fs::path(path()).replace_extension(".c"); }
};

struct Test {
  std::string path;
  std::vector<Request> requests;
  Words folders;  // of TEST_INCLUDE_PATH
  std::string mock_folder;
  std::vector<const Mock*> mocks;

  // With those of the sources that it names by a path.
  [[nodiscard]] Words own_folders() const {
    Words all = folders;
    for (const Request& request : requests) {
      if (request.kind == RequestKind::source_file && contains(request.name, "/"))
        all.push_back(full_path(fs::path(request.name).parent_path()));
    }
    return all;
  }
};

void in_parallel(size_t count, const std::function<void(size_t)>& work) {
  std::vector<std::exception_ptr> errors(count);
  run_in_parallel(count, 0, [&](size_t index) {
    try {
      work(index);
    } catch (...) {
      errors[index] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

void append(Words& words, const Words& more, const std::string& prefix = "") {
  for (const std::string& word : more) words.push_back(prefix + word);
}

std::string stem_of(const std::string& path) { return fs::path(path).stem(); }

std::string as_target(std::string name) {
  std::ranges::replace_if(name, [](char c) { return !is_word_byte(c) && c != '-'; }, '_');
  return name;
}

// The compiler's own and Manx's.
Words fixed_folders(const Toolchain& toolchain) {
  const size_t given = clang::header_folders(clang::reading_flags(toolchain.flags)).size();
  Words folders =
      clang::header_folders(clang::flags_like_compiler(toolchain.compiler, toolchain.flags, false));
  folders.erase(folders.begin(), folders.begin() + static_cast<std::ptrdiff_t>(given));
  append(folders, {toolchain.headers, toolchain.headers + "/manx/compat"});
  return folders;
}

class Planner {
 public:
  Planner(const Project& project, const Toolchain& toolchain, const std::string& folder)
      : project_(project),
        toolchain_(toolchain),
        folder_(folder),
        options_(project),
        cache_(folder + "/cache"),
        namesakes_(project.build_root, fixed_folders(toolchain), folder) {
    // Any of these can change what a file that is itself unchanged means.
    Words context{version_of("/proc/self/exe"), std::string(name_of(project.release))};
    append(context, project.headers);
    for (const std::string& input : project.inputs) {
      if (fs::is_regular_file(input)) context.push_back(read_file(input));
    }
    for (const std::string& helper : options_.helpers) context.push_back(helper);
    context_ = digest_of(context);
  }

  Plan make() {
    watch_trees(searched_folders());
    read_tests();
    Words folders;
    for (const Test& test : tests_) append(folders, test.own_folders());
    watch_trees(folders);
    for (Test& test : tests_) find_mocks(test);
    write_mocks();
    read_modules();
    for (const std::string& folder : cache_.folders()) namesakes_.watch_folder(folder);
    note_namesakes();
    plan_.inputs.insert(namesakes_.watched().begin(), namesakes_.watched().end());
    for (const Test& test : tests_) plan_.programs.push_back(program_for(test));
    cache_.save();
    plan_.inputs.insert(project_.inputs.begin(), project_.inputs.end());
    // Another version may write other mocks.
    plan_.inputs.insert(fs::read_symlink("/proc/self/exe"));
    plan_.inputs.insert(project_.tests.begin(), project_.tests.end());
    plan_.inputs.insert(cache_.inputs().begin(), cache_.inputs().end());
    return plan_;
  }

 private:
  // Where an #include may look, apart from the folders that a test names.
  [[nodiscard]] Words searched_folders() const {
    std::set<std::string> folders(project_.include_folders.begin(), project_.include_folders.end());
    for (const Words* files : {&project_.sources, &project_.headers, &project_.source_headers}) {
      for (const std::string& file : *files) folders.insert(fs::path(file).parent_path());
    }
    for (const std::string& test : project_.tests) {
      for (const std::string& folder :
           clang::header_folders(clang::reading_flags(compile_flags(project_, test, test))))
        folders.insert(full_path(folder));
    }
    return {folders.begin(), folders.end()};
  }

  void watch_trees(const Words& folders) {
    namesakes_.watch_trees(folders);
    note_namesakes();
  }

  void note_namesakes() {
    const Words files = namesakes_.files();
    namesakes_flag_ = files.empty() ? "" : "-DMANX_NAMESAKES_" + digest_of(files);
  }

  [[nodiscard]] Words other_folders(const std::set<Lookup>& lookups, const Words& flags) const {
    return namesakes_.other_folders(lookups, clang::header_folders(flags));
  }

  [[nodiscard]] Words flags_for(const Test& test, const std::string& source) const {
    Words flags = compile_flags(project_, test.path, source);
    append(flags, test.folders, "-I");
    append(flags, project_.include_folders, "-I");
    // Last, so that a project's own copy of CException or CMock wins.
    flags.push_back("-I" + toolchain_.headers + "/manx/compat/ceedling");
    // All is compiled again when one comes or goes.
    if (!namesakes_flag_.empty()) flags.push_back(namesakes_flag_);
    return flags;
  }

  [[nodiscard]] Words for_libclang(const Words& own) const {
    Words flags{"-I" + toolchain_.headers + "/manx/compat", "-I" + toolchain_.headers};
    append(flags, toolchain_.flags);
    append(flags, own);
    flags = clang::flags_like_compiler(toolchain_.compiler, flags, false);
    // Only the bodies of functions need the assertions, and reading them is a good part of the time.
    append(flags, {"-ferror-limit=0", "-DMANX_DETAIL_UNITY_INTEGERS_H", "-DMANX_DETAIL_UNITY_REALS_H",
                   "-DMANX_DETAIL_UNITY_GENERAL_H", "-DMANX_DETAIL_UNITY_FUNCTIONS_H"});
    // Clang itself claims to be GCC 4.
    if (clang::gcc_release_in(flags) > 4) flags.emplace_back("-U__clang__");
    return flags;
  }

  void read_tests() {
    std::vector<Words> flags;
    for (const std::string& path : project_.tests)
      flags.push_back(for_libclang(flags_for(tests_.emplace_back(Test{path}), path)));
    in_parallel(tests_.size(), [&](size_t index) {
      Test& test = tests_[index];
      const Words lines = cache_.get(context_ + digest_of(flags[index]) + test.path, [&] {
        const TestFile file = read_test_file(test.path, flags[index], project_, options_);
        Cache::Entry entry{.inputs = file.inputs, .folders = other_folders(file.lookups, flags[index])};
        for (const Request& request : file.requests)
          entry.result.push_back(
              fmt::format("{}{} {}", static_cast<char>(request.kind), request.line, request.name));
        return entry;
      });
      for (const std::string& line : lines) {
        test.requests.push_back(
            {static_cast<RequestKind>(line[0]), line.substr(line.find(' ') + 1), std::stoi(line.substr(1))});
        if (test.requests.back().kind == RequestKind::include_path)
          test.folders.push_back(test.requests.back().name);
      }
    });
  }

  void find_mocks(Test& test) {
    const Words flags = flags_for(test, "");
    test.mock_folder = folder_ + "/mocks/" + digest_of(flags);
    const Words headers = headers_for(test.requests, project_);
    for (const Request& request : test.requests) {
      const std::string original = options_.original_of(request.name);
      if (!project_.uses_mocks || original.empty() || request.kind == RequestKind::include_path) continue;
      const std::string header = best_match(original, headers);
      // A header of the project may be named like a mock.
      if (header.empty() && (!best_match(request.name, headers).empty() || request.line == 0)) continue;
      const Place place{shown_path(test.path), request.line};
      if (header.empty()) {
        throw InputError(place, fmt::format("there is no {} to make {} from", original, request.name),
                         "add its folder to :include in :paths");
      }
      if (contains(request.name, "../") || request.name.starts_with('/'))
        throw InputError(place, "a mock is not at a path of the project", "include it by its name alone");
      const Mock mock{request.name, header, test.mock_folder, for_libclang(flags)};
      const Mock& kept = mocks_.try_emplace(mock.path(), mock).first->second;
      const auto is_original = [&](const Request& any) {
        return any.kind == RequestKind::include && best_match(any.name, {header}) == header;
      };
      // What the test itself includes counts for more than what a header does.
      if (request.kind != RequestKind::nested_include || std::ranges::none_of(test.requests, is_original))
        test.mocks.push_back(&kept);
    }
  }

  void write_mocks() {
    std::vector<Mock*> all;
    for (auto& [path, mock] : mocks_) all.push_back(&mock);
    in_parallel(all.size(), [&](size_t index) {
      Mock& mock = *all[index];
      const std::string key = context_ + digest_of(mock.reading_flags) + mock.path();
      mock.replacement_folder = cache_.get(key, [&] { return write_mock(mock); }).at(0);
    });
  }

  [[nodiscard]] Cache::Entry write_mock(const Mock& mock) const {
    const MockedHeader header = read_mocked_header(mock.header, mock.reading_flags, options_);
    Cache::Entry entry{
        {""}, header.inputs, {mock.path(), mock.source()}, other_folders(header.lookups, mock.reading_flags)};
    std::string original = mock.header;
    if (!header.without_inlines.empty()) {
      entry.result[0] = mock.path() + ".inline";
      original = entry.result[0] + '/' + options_.original_of(mock.name);
      write_if_changed(entry.outputs.emplace_back(original), header.without_inlines);
    }
    const MockFiles files = write_mock_files(mock.path(), original, header, options_);
    write_if_changed(mock.path(), files.header);
    write_if_changed(mock.source(), files.source);
    return entry;
  }

  // Its modules: each header that it includes brings the source of that name, unless the header is mocked.
  [[nodiscard]] Words modules_of(const Test& test) const {
    std::set<std::string> left_out{"unity", stem_of(test.path)};
    for (const Mock* mock : test.mocks) left_out.insert({stem_of(mock->header), stem_of(mock->name)});
    for (const Request& request : test.requests) {
      if (request.kind != RequestKind::source_file && request.name.ends_with(".c"))
        left_out.insert(stem_of(request.name));
    }
    Words modules;
    const auto add = [&](const std::string& source) {
      if (!source.empty() && std::ranges::count(modules, source) == 0) modules.push_back(source);
    };
    for (const Request& request : test.requests) {
      if (left_out.contains(stem_of(request.name))) continue;
      const std::string source = best_match(fs::path(request.name).replace_extension(".c"), project_.sources);
      if (request.kind == RequestKind::source_file) {
        const bool is_path =
            request.name.ends_with(".c") && fs::exists(request.name) && contains(request.name, "/");
        if (source.empty() && !is_path) {
          throw InputError({shown_path(test.path), request.line}, "there is no C source file " + request.name,
                           "correct the name, or add its folder to :source in :paths");
        }
        add(is_path ? full_path(request.name) : source);
      } else if (request.kind == RequestKind::include ||
                 (request.kind == RequestKind::angle_include && project_.release == Release::v1_1)) {
        add(source);
      }
    }
    const auto is_included = [&](const std::string& source) {
      return std::ranges::any_of(test.requests, [&](const Request& request) {
        return request.kind != RequestKind::source_file &&
               source.ends_with('/' + fs::path(request.name).filename().string());
      });
    };
    for (const std::string& source : project_.support) {
      if (!is_included(source) && source != test.path && stem_of(source) != "unity") add(source);
    }
    for (const std::string& helper : options_.helpers) {
      if (const std::string source = fs::path(helper).replace_extension(".c"); fs::exists(source))
        add(source);
    }
    if (project_.uses_exceptions) add(best_match("CException.c", project_.sources));
    return modules;
  }

  // Only to learn where their headers are looked for.
  void read_modules() {
    std::set<std::pair<std::string, Words>> distinct;
    for (const Test& test : tests_) {
      for (const std::string& source : modules_of(test))
        distinct.emplace(source, for_libclang(flags_with_mocks(test, source)));
    }
    const std::vector modules(distinct.begin(), distinct.end());
    in_parallel(modules.size(), [&](size_t index) {
      const std::string& source = modules[index].first;
      const Words& flags = modules[index].second;
      cache_.get("module " + context_ + digest_of(flags) + source, [&] {
        const clang::Unit unit(source, flags, {},
                               CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_KeepGoing);
        return Cache::Entry{.inputs = files_read(unit), .folders = other_folders(lookups_of(unit), flags)};
      });
    });
  }

  std::string response_file(const Words& words) {
    std::string text;
    for (const std::string& word : words)
      text += '"' + replaced(replaced(word, "\\", "\\\\"), "\"", "\\\"") + "\"\n";
    std::string path = folder_ + "/flags/" + digest_of(words);
    if (written_.insert(path).second) write_if_changed(path, text);
    return path;
  }

  [[nodiscard]] Words flags_with_mocks(const Test& test, const std::string& source) const {
    Words flags;
    for (const Mock* mock : test.mocks) {
      if (!mock->replacement_folder.empty()) flags.push_back("-I" + mock->replacement_folder);
    }
    std::ranges::sort(flags);
    flags.push_back("-I" + test.mock_folder);
    append(flags, flags_for(test, source));
    return flags;
  }

  Object object_for(const Test& test, const std::string& source, const Words& more) {
    Words flags = flags_with_mocks(test, source);
    append(flags, more);
    return {source, response_file(flags)};
  }

  void add_object(Program& program, Object object, std::string_view role) {
    object.role = role;
    const std::string name =
        as_target(stem_of(object.source)) + '_' + digest_of({object.source, object.flags_file});
    plan_.objects.emplace(name, object);
    if (std::ranges::count(program.objects, name) == 0) program.objects.push_back(name);
  }

  [[nodiscard]] std::string program_name(const std::string& path) const {
    const auto is_namesake = [&](const std::string& other) {
      return as_target(stem_of(other)) == as_target(stem_of(path));
    };
    if (std::ranges::count_if(project_.tests, is_namesake) == 1) return as_target(stem_of(path));
    return as_target(fs::path(path).lexically_relative(fs::current_path()).replace_extension());
  }

  Program program_for(const Test& test) {
    // They are for <manx/detail/ceedling_test.h>.
    Words own_flags;
    if (std::ranges::count(test.requests, RequestKind::no_tests, &Request::kind) != 0)
      own_flags.push_back("-DMANX_SEEMS_TO_HAVE_NO_TESTS=" + quote(test.path));
    if (std::ranges::count(test.requests, RequestKind::renames_lines, &Request::kind) != 0)
      own_flags.emplace_back("-DMANX_RENAMES_LINES");
    if (!options_.fails_uncaught) own_flags.emplace_back("-DMANX_LEAVES_EXCEPTIONS");
    const Words link = link_flags(project_, test.path);
    Program program{program_name(test.path), object_for(test, test.path, own_flags), response_file(link)};
    std::ranges::copy_if(link, std::back_inserter(program.linked_files), [](const std::string& word) {
      return word.starts_with('/') && fs::is_regular_file(word);
    });
    const Words modules = modules_of(test);
    for (const std::string& source : modules) {
      if (project_.test_folders.contains(fs::path(source).parent_path()) ||
          std::ranges::count(project_.support, source) != 0) {
        add_object(program, object_for(test, source, {}), "support");
      } else {
        // Ceedling compiles from the project's folder, and tests of assertions expect that in __FILE__.
        add_object(program, object_for(test, source, {"-fmacro-prefix-map=" + full_path(".") + "/="}),
                   "module");
      }
    }
    for (const Mock* mock : test.mocks)
      add_object(program, object_for(test, mock->source(), {"-w"}), "generated");
    if (project_.uses_exceptions && best_match("CException.c", modules).empty())
      add_object(program, object_for(test, toolchain_.sources + "/compat/cexception.c", {"-w"}), "generated");
    return program;
  }

  const Project& project_;
  const Toolchain& toolchain_;
  const std::string& folder_;
  MockOptions options_;
  Cache cache_;
  Namesakes namesakes_;
  std::string namesakes_flag_;
  std::string context_;
  std::vector<Test> tests_;
  std::map<std::string, Mock> mocks_;
  std::set<std::string> written_;
  Plan plan_;
};

}  // namespace

Plan make_plan(const Project& project, const Toolchain& toolchain, const std::string& folder) {
  return Planner(project, toolchain, folder).make();
}

}  // namespace manx::ceedling
