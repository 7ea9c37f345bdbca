#include "tools/paths/source/program_reader.hpp"

#include <atomic>
#include <future>
#include <optional>

#include "support/parallel.hpp"
#include "support/shown_path.hpp"
#include "system/notices.hpp"
#include "tools/clang/real_path.hpp"
#include "tools/instrument/skipped_code.hpp"
#include "tools/paths/source/body_reader.hpp"
#include "tools/paths/source/call_form.hpp"
#include "tools/paths/source/declarations.hpp"
#include "tools/paths/source/initializers.hpp"
#include "tools/paths/source/mark_finder.hpp"

namespace manx::paths {
namespace {

bool has_body(CXCursor function) {
  if (clang_isCursorDefinition(function) == 0 || clang_CXXMethod_isDefaulted(function) != 0) return false;
  const std::vector<CXCursor> parts = clang::children(function);
  return !parts.empty() && clang_isStatement(kind_of(parts.back())) != 0;
}

class UnitReader {
 public:
  UnitReader(const clang::Unit& unit, const clang::Parsing& parsing, const std::set<std::string>& wanted)
      : unit_(unit), parsing_(parsing), wanted_(wanted) {
    read_scope(unit.root());
  }

  Program take() { return std::move(program_); }

  Program take_with_marks(bool may_be_for_another_form = false) {
    for (const auto& [file, about] : files_) {
      const bool has_functions = std::ranges::count(program_.functions, about.path, &Function::file) != 0;
      if (about.is_own || has_functions)
        attach_marks(unit_, file, about.path, program_.functions, about.is_own, may_be_for_another_form);
      if (about.is_own) program_.files.insert(about.path);
    }
    for (const std::string& file : wanted_) {
      if (unit_.file_named(file) != nullptr) program_.files.insert(file);
    }
    return std::move(program_);
  }

 private:
  struct SeenFile {
    std::string path;
    bool is_own = false;
  };

  const SeenFile& file_of(CXCursor cursor) {
    CXFile file = nullptr;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, nullptr, nullptr, nullptr);
    return see_file(file);
  }

  const SeenFile& see_file(CXFile file) {
    const auto [entry, is_new] = files_.try_emplace(file);
    if (!is_new || file == nullptr) return entry->second;
    const std::string path = clang::real_path(clang::take(clang_getFileName(file)));
    const bool is_companion =
        wanted_.contains(parsing_.file) &&
        std::filesystem::path(path).stem() == std::filesystem::path(parsing_.file).stem() &&
        clang_Location_isInSystemHeader(clang_getLocationForOffset(unit_.get(), file, 0)) == 0;
    return entry->second = {path, wanted_.contains(path) || is_companion};
  }

  void read_scope(CXCursor scope) {
    for (const CXCursor part : clang::children(scope)) {
      // An #if may hide all that a header has.
      if (kind_of(part) == CXCursor_InclusionDirective) see_file(clang_getIncludedFile(part));
      if (clang_isDeclaration(kind_of(part)) != 0 && (is_class(scope) || file_of(part).is_own))
        read_declaration(part, "");
    }
  }

  void read_declaration(CXCursor cursor, const std::string& around) {
    const CXCursorKind kind = kind_of(cursor);
    if (is_class(cursor)) {
      add_class(cursor);
    } else if (kind == CXCursor_LambdaExpr || (is_function(cursor) && has_body(cursor))) {
      add_function(cursor, around);
    } else if (kind == CXCursor_VarDecl || kind == CXCursor_FieldDecl) {
      add_lambdas_in(cursor, qualified_name_of(cursor));
      add_decisions_in(cursor, qualified_name_of(cursor));
    } else if (kind == CXCursor_FriendDecl) {
      for (const CXCursor part : clang::children(cursor)) read_declaration(part, "");
    } else if (kind == CXCursor_Namespace || kind == CXCursor_LinkageSpec || kind == CXCursor_UnexposedDecl) {
      // It may be a structured binding.
      if (kind == CXCursor_UnexposedDecl) add_decisions_in(cursor, "");
      read_scope(cursor);
    }
    if (!parsing_.is_cpp || !is_function(cursor)) return;
    for (const CXCursor part : clang::children(cursor)) {
      if (kind_of(part) != CXCursor_ParmDecl) continue;
      add_lambdas_in(part, qualified_name_of(cursor));
      add_decisions_in(part, qualified_name_of(cursor));
    }
  }

  // In C the first value of a static variable is a constant.
  void add_decisions_in(CXCursor declaration, const std::string& name) {
    if (!parsing_.is_cpp) return;
    for (const CXCursor decision : decisions_in_initializer(declaration)) {
      program_.unread.push_back(
          {file_of(decision).path, lines_of(decision).first, 1, name,
           "a decision in an initializer or a default argument has no probes, so move it into a function"});
    }
  }

  // Of a variable's first value, or a default argument.
  void add_lambdas_in(CXCursor declaration, const std::string& around) {
    if (!parsing_.is_cpp) return;
    for (const CXCursor lambda : outermost_within(declaration, CXCursor_LambdaExpr))
      add_function(lambda, around);
  }

  void add_class(CXCursor cursor) {
    if (!parsing_.is_cpp || clang_isCursorDefinition(cursor) == 0 ||
        !classes_seen_.insert(id_of(cursor)).second)
      return;
    Class type = read_class(cursor);
    type.file = file_of(cursor).path;
    if (!type.members.empty() || !type.members_of_bases.empty()) program_.classes.push_back(std::move(type));
    read_scope(cursor);
  }

  void add_function(CXCursor cursor, const std::string& around) {
    const bool is_lambda = kind_of(cursor) == CXCursor_LambdaExpr;
    const CXCursor scope = clang_getCursorSemanticParent(cursor);
    const clang::Location start = clang::locate(clang_getRangeStart(clang_getCursorExtent(cursor)));
    Function function{.id = id_of(cursor),
                      .class_id = !is_lambda && is_class(scope) ? id_of(scope) : "",
                      .name = is_lambda ? around + "::lambda" : qualified_name_of(cursor),
                      .short_name = short_name_of(cursor),
                      .file = file_of(cursor).path,
                      .line = clang::locate(cursor).line,
                      .column = start.column,
                      .lines = lines_of(cursor),
                      .is_lambda = is_lambda,
                      .is_template = is_in_template(is_lambda ? scope : cursor),
                      .parameters = parameters_of(cursor)};
    function.signature = parsing_.is_cpp ? function.name + parameter_list_of(cursor) : function.name;
    function.may_be_constexpr = parsing_.is_cpp && (is_lambda || is_constexpr(cursor));
    function.call_form = call_form_of(cursor, parsing_.is_cpp);
    const std::vector<CXCursor> inner = BodyReader(function, cursor).read();
    const std::string name = function.name;
    const size_t index = program_.functions.size();
    program_.functions.push_back(std::move(function));
    for (const CXCursor declaration :
         parsing_.is_cpp ? declarations_off_paths(cursor) : std::vector<CXCursor>())
      add_decisions_in(declaration, name);
    for (const CXCursor definition : inner) read_declaration(definition, name);
    // What its lambdas call must be tested before it too.
    for (const Function& within : std::span(program_.functions).subspan(index + 1))
      program_.functions[index].calls.insert(within.calls.begin(), within.calls.end());
    if (!is_lambda && is_class(scope) && clang_Location_isInSystemHeader(clang_getCursorLocation(scope)) == 0)
      add_class(clang_getCursorDefinition(scope));
  }

  const clang::Unit& unit_;
  const clang::Parsing& parsing_;
  const std::set<std::string>& wanted_;
  std::map<CXFile, SeenFile> files_;
  std::set<std::string> classes_seen_;
  Program program_;
};

// A header's code comes once from each source that includes it.
template <class Item, class Key>
void sort_and_keep_one_of_each(std::vector<Item>& items, const Key& key) {
  std::ranges::stable_sort(items, {}, key);
  items.erase(
      std::unique(items.begin(), items.end(), [&](const Item& a, const Item& b) { return key(a) == key(b); }),
      items.end());
}

void add_part(Program part, Program& program) {
  std::ranges::move(part.functions, std::back_inserter(program.functions));
  std::ranges::move(part.classes, std::back_inserter(program.classes));
  std::ranges::move(part.unread, std::back_inserter(program.unread));
  program.files.merge(part.files);
}

Program only_in(const std::set<std::string>& files, Program program) {
  std::erase_if(program.functions, [&](const Function& it) { return !files.contains(it.file); });
  std::erase_if(program.unread, [&](const UnreadCode& it) { return !files.contains(it.file); });
  return program;
}

void sort_classes(Program& program) {
  sort_and_keep_one_of_each(program.classes,
                            [](const Class& it) { return std::tie(it.file, it.line, it.name); });
}

}  // namespace

Program read_unit(const clang::Unit& unit, const clang::Parsing& parsing,
                  const std::set<std::string>& files) {
  return only_in(files, UnitReader(unit, parsing, files).take());
}

Program read_marked_unit(const clang::Unit& unit, const clang::Parsing& parsing,
                         const std::set<std::string>& files) {
  return only_in(files, UnitReader(unit, parsing, files).take_with_marks(true));
}

void add_missing_files(Program& program, const std::set<std::string>& files,
                       const CompileCommands& commands) {
  for (const std::string& file : files) {
    if (program.files.contains(file)) continue;
    std::optional<clang::Unit> unit;
    clang::Parsing parsing;
    try {
      parsing = commands.parsing_alone(file);
      unit.emplace(parsing.file, parsing.flags, "");
    } catch (const InputError&) {
      if (const auto lines = instrument::lines_with_statements(file); !lines.empty()) {
        program.unread.push_back(
            {file, lines.front().number, lines.size(), "",
             "nothing that is read includes its file, and libclang cannot read it alone"});
      }
      continue;
    }
    const std::set<std::string> wanted{file};
    Program part = UnitReader(*unit, parsing, wanted).take_with_marks();
    std::erase_if(part.functions, [&](const Function& it) { return program.files.contains(it.file); });
    add_part(std::move(part), program);
  }
  std::ranges::stable_sort(program.functions, {}, &Function::place);
  sort_classes(program);
  sort_and_keep_one_of_each(program.unread, [](const UnreadCode& it) {
    return std::tie(it.file, it.line, it.function, it.reason);
  });
}

Program read_program(const std::set<std::string>& files, const CompileCommands& commands,
                     const std::set<std::string>& others) {
  std::set<std::string> wanted = files;
  wanted.insert(others.begin(), others.end());
  std::vector<clang::Parsing> parsings;
  for (const std::string& file : files) parsings.push_back(commands.parsing_of(file));
  sort_and_keep_one_of_each(parsings, [](const clang::Parsing& parsing) { return std::tie(parsing.file); });

  std::vector<std::packaged_task<Program()>> tasks;
  for (const clang::Parsing& parsing : parsings) {
    tasks.emplace_back([&] {
      const clang::Unit unit(
          parsing.file, parsing.flags,
          "build it first, and check that Clang can read it with the flags in compile_commands.json");
      return UnitReader(unit, parsing, wanted).take_with_marks();
    });
  }
  Progress progress(tasks.size());
  std::atomic<size_t> done = 0;
  run_in_parallel(tasks.size(), 0, [&](size_t index) {
    progress.show(done, shown_path(parsings[index].file));
    tasks[index]();
    ++done;
  });

  Program program;
  for (std::packaged_task<Program()>& task : tasks) add_part(task.get_future().get(), program);
  sort_and_keep_one_of_each(program.functions, [](const Function& it) { return it.place(); });
  sort_classes(program);
  return program;
}

}  // namespace manx::paths
