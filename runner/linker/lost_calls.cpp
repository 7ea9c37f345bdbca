#include "linker/lost_calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <utility>

#include "linker/compiler_output.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace manx::linking {
namespace {

std::set<std::string> built_ins_among(const Fakes& fakes, LinkLine& line) {
  std::string question;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    // A compiler merges the calls that end the program, but keeps one on every path.
    const bool ends_program = contains(" abort exit _exit _Exit ", ' ' + fake.name + ' ');
    if (!symbol.starts_with("_Z") && !fake.spares_own_file && !ends_program)
      question += fmt::format("#if __has_builtin({0})\n<{0}>\n#endif\n", fake.name);
  }
  if (question.empty()) return {};
  Words command = line.compiler();
  command.insert(command.end(), {"-E", "-P", "-x", "c", line.write_copy("question.c", question)});
  const CapturedRun answer = run_captured(command);
  if (answer.status != 0)
    throw InputError({}, "the compiler does not say which functions it knows:\n" + answer.output,
                     "link with GCC or Clang");
  std::set<std::string> symbols;
  for (const auto& [symbol, fake] : fakes.by_symbol) {
    if (contains(answer.output, '<' + fake.name + '>')) symbols.insert(symbol);
  }
  return symbols;
}

bool treats_as_built_in(const CompiledUnit& unit, const std::string& name) {
  // Only an optimiser drops an allocation.
  if (!unit.is_optimised && (name == "malloc" || name == "calloc")) return false;
  bool has_built_ins = true;
  for (const std::string& option : unit.options) {
    if (option == "-fno-builtin-" + name) return false;
    if (option == "-fno-builtin" || option == "-ffreestanding") has_built_ins = false;
    if (option == "-fbuiltin" || option == "-fhosted") has_built_ins = true;
  }
  return has_built_ins;
}

bool calls_local_aliases(const CompiledUnit& unit) {
  const auto last = std::find_if(unit.options.rbegin(), unit.options.rend(), [](const std::string& option) {
    return option.ends_with("semantic-interposition");
  });
  return last != unit.options.rend() && last->starts_with("-fno-");
}

bool is_assembly(const ObjectFile& code) {
  // A compiler names its source in a symbol, even with -fno-ident.
  return code.compiler.empty() && std::ranges::none_of(code.symbols, [](const ObjectSymbol& symbol) {
           return symbol.section == "*" && is_source_file(symbol.name) &&
                  !lower_case(symbol.name).ends_with(".s");
         });
}

}  // namespace

class LostCalls::File {
  // What is known of one source file before it was optimised.
  struct View {
    CompiledUnit unit;
    bool has_every_body = false;
    std::optional<std::set<std::string>> called;  // by symbol, if even the calls of built-ins are known
    std::set<std::string> pure;
    std::optional<std::set<std::string, std::less<>>> macros;
  };

  struct Loss {
    InputError refusal;
    Words cure;                // empty if no option helps
    Words second_cure;         // for a file that does not compile or link with the first
    std::string doubted_call;  // a function's symbol, if nothing is lost unless the file calls it
  };

 public:
  File(LostCalls& all, const ObjectFile& original, const ObjectFile& code, const TrialImage& image)
      : all_(all),
        original_(original),
        code_(code),
        image_(image),
        title_(title_of(original)),
        units_(read_units(code)),
        command_(all.commands_.find(original, units_)) {
    is_from_clang_ = units_.empty() ? contains(code.compiler, "clang") : units_.front().is_from_clang;
  }

  std::optional<ObjectFile> keep_calls() {
    const std::vector<Loss> losses = losses_of(code_, units_, {});
    if (losses.empty()) return std::nullopt;
    for (const Loss& loss : losses) {
      if (loss.cure.empty() || !has_command()) throw InputError(loss.refusal);
    }
    Words options = options_for(losses, &Loss::cure);
    std::optional<ObjectFile> copy = compile_with(options);
    if (copy && !needs_copy(losses, *copy) && losses_of(*copy, read_units(*copy), options).empty())
      return std::nullopt;
    if (const Words second = options_for(losses, &Loss::second_cure);
        second != options && (!copy || may_not_link(*copy))) {
      std::optional<ObjectFile> other = compile_with(second);
      if (other && losses_of(*other, read_units(*other), second).empty()) {
        copy = std::move(other);
        options = second;
      }
    }
    if (!copy) throw InputError(losses.front().refusal);
    const std::vector<Loss> left = losses_of(*copy, read_units(*copy), options);
    if (!left.empty()) throw InputError(left.front().refusal);
    if (!needs_copy(losses, *copy)) return std::nullopt;
    // A function that was made weak for the compiler must still win over another file's weak one.
    for (ObjectSymbol& symbol : copy->symbols) {
      if (symbol.is_weak && code_.defines(symbol.name)) symbol.is_weak = code_.global(symbol.name)->is_weak;
    }
    return copy;
  }

 private:
  static Words options_for(const std::vector<Loss>& losses, Words Loss::* cure) {
    Words options{"-g", "-grecord-gcc-switches", "-gno-split-dwarf", "-fno-lto"};
    for (const Loss& loss : losses) {
      for (const std::string& option : loss.*cure) {
        if (std::ranges::find(options, option) == options.end()) options.push_back(option);
      }
    }
    return options;
  }

  std::optional<ObjectFile> compile_with(const Words& options) {
    std::optional<ObjectFile> copy = all_.recompiler_.compile_with(options, *command_, original_);
    for (const CompileCommand& rival : command_->rivals) {
      const std::optional<ObjectFile> other = all_.recompiler_.compile_with(options, rival, original_);
      if (!copy || !other || other->loaded_hash != copy->loaded_hash) return std::nullopt;
    }
    return copy;
  }

  // A file that turns out not to make the calls in doubt is tested as the build optimised it.
  [[nodiscard]] bool needs_copy(const std::vector<Loss>& losses, const ObjectFile& copy) const {
    const auto is_unused = [](const ObjectSymbol* function) {
      return function == nullptr || function->uses_by_code + function->uses_by_data == 0;
    };
    return !std::ranges::all_of(losses, [&](const Loss& loss) {
      return !loss.doubted_call.empty() && is_unused(code_.global(loss.doubted_call)) &&
             is_unused(copy.global(loss.doubted_call));
    });
  }

  // At -O0 a file calls its inline functions of C99, which may have no definition, and keeps its dead code.
  [[nodiscard]] bool may_not_link(const ObjectFile& copy) const {
    return std::ranges::any_of(copy.symbols, [&](const ObjectSymbol& symbol) {
      const std::string& name = symbol.name;
      const bool is_helper = name.starts_with("__") || contains(" memcpy memmove memset ", ' ' + name + ' ');
      return !symbol.is_local && (!symbol.is_defined() || contains(name, "manx_impure")) && !is_helper &&
             code_.global(name) == nullptr && all_.fakes_.find(name) == nullptr && !image_.has(name);
    });
  }

  // A command that was put together must give the same code from the same lines, or the source is another.
  bool has_command() {
    if (!command_ || command_->is_from_the_build || std::exchange(is_command_tried_, true))
      return command_.has_value();
    const std::optional<ObjectFile> again = all_.recompiler_.compile_with({}, *command_, original_);
    const std::vector<CompiledUnit> units = again ? read_units(*again) : std::vector<CompiledUnit>();
    const auto names = [](const ObjectFile& object) {
      std::set<std::string> all;
      // GCC makes up a name with a dot for link-time optimisation.
      for (const auto& global : object.globals) {
        if (!contains(global.first, ".")) all.insert(global.first);
      }
      return all;
    };
    if (units.size() != 1 || again->loaded_hash != code_.loaded_hash || names(*again) != names(code_) ||
        units.front().lines_hash != units_.front().lines_hash)
      command_.reset();
    return command_.has_value();
  }

  std::optional<std::string> ask(Words options, const Words& question) {
    options.insert(options.end(), question.begin(), question.end());
    return all_.recompiler_.output_with(options, *command_, original_);
  }

  // Clang cannot tell the macros that a file uses from those that it only has.
  std::optional<std::set<std::string, std::less<>>> macros_with(const Words& options) {
    const bool has_only_own_fakes = std::ranges::all_of(
        all_.fakes_.by_symbol, [&](const auto& fake) { return is_fake_here(fake.second); });
    if (has_only_own_fakes) return read_replacing_macros("");
    const auto text = command_ ? ask(options, {"-E", "-P", is_from_clang_ ? "-dM" : "-dU"}) : std::nullopt;
    if (!text) return std::nullopt;

    if (options.empty() && !is_from_clang_ && may_have_folded_calls())
      repeated_words_ = read_repeated_words(*text);
    auto macros = read_replacing_macros(*text);
    // A command that lacks a -D may show a macro where the object has the call.
    for (const auto& [symbol, fake] : all_.fakes_.by_symbol) {
      if (macros.contains(fake.name) && code_.global(symbol) != nullptr && !has_command())
        macros.erase(fake.name);
    }
    return macros;
  }

  // GCC's front end folds calls of constexpr and pure functions, and the debug information has no trace of
  // them.
  [[nodiscard]] bool may_have_folded_calls() const {
    return units_.empty() || (units_.front().is_cpp && units_.front().is_optimised) ||
           std::ranges::any_of(all_.fakes_.by_symbol, [](const auto& fake) { return fake.second.is_pure; });
  }

  void add_constexpr_bodies(CompiledUnit& unit) {
    const auto may_be_folded = [&](const auto& fake) {
      return code_.global(fake.first) == nullptr && repeated_words_.contains(fake.second.name);
    };
    if (!unit.is_cpp || !unit.is_optimised || std::ranges::none_of(all_.fakes_.by_symbol, may_be_folded) ||
        !has_command())
      return;
    const auto copy =
        all_.recompiler_.compile_with({"-O0", "-g", "-gno-split-dwarf", "-fno-lto"}, *command_, original_);
    for (CompiledUnit& plain : copy ? read_units(*copy) : std::vector<CompiledUnit>())
      std::ranges::move(plain.bodies, std::back_inserter(unit.bodies));
  }

  std::optional<View> view_from_clang(const Words& options) {
    Words question{"-S", "-emit-llvm", "-g0", "-Xclang", "-disable-llvm-passes"};
    for (const std::string& symbol : all_.built_ins_)
      question.push_back("-fno-builtin-" + all_.fakes_.find(symbol)->name);
    const std::optional<std::string> text = ask(options, question);
    if (!text) return std::nullopt;
    UnoptimisedCode code = read_llvm_functions(*text);
    View view{{.options = command_->words, .bodies = std::move(code.bodies)},
              true,
              std::move(code.declared),
              std::move(code.pure)};
    for (const Body& body : view.unit.bodies) view.called->insert(body.symbol);
    view.unit.options.insert(view.unit.options.end(), options.begin(), options.end());
    view.unit.is_optimised = options_optimise(view.unit.options);
    return view;
  }

  std::vector<View> views_of(std::vector<CompiledUnit> units, const Words& options) {
    if (is_from_clang_ && has_command()) {
      if (std::optional<View> view = view_from_clang(options)) return {std::move(*view)};
    } else if ((units.empty() || units.front().options.empty()) && has_command()) {
      const auto copy = all_.recompiler_.compile_with(
          {"-g", "-grecord-gcc-switches", "-gno-split-dwarf", "-fno-lto"}, *command_, original_);
      if (copy) units = read_units(*copy);
    }
    if (units.empty()) units.emplace_back();
    std::vector<View> views;
    for (CompiledUnit& unit : units) {
      const bool has_every_body = unit.describes_functions && !(unit.is_from_clang && unit.is_optimised);
      views.push_back({std::move(unit), has_every_body});
    }
    return views;
  }

  std::vector<Loss> losses_of(const ObjectFile& code, std::vector<CompiledUnit> units, const Words& options) {
    losses_.clear();
    std::vector<View> views = views_of(std::move(units), options);
    const auto macros = macros_with(options);
    for (View& view : views) view.macros = macros;
    is_copy_ = !options.empty();
    if (!is_copy_) add_constexpr_bodies(views.front().unit);
    for (const ObjectSymbol& symbol : code.symbols) {
      if (symbol.is_function && symbol.is_defined())
        views.front().unit.bodies.push_back({name_of_symbol(symbol.name), symbol.name, symbol.is_local});
      if (!symbol.is_defined()) check_fortified(symbol.name);
    }
    for (const View& view : views) {
      for (const Body& body : view.unit.bodies) check_body(body, view, code);
      for (const auto& [symbol, fake] : all_.fakes_.by_symbol) {
        if (!fake.spares_own_file) check_unseen_calls(symbol, fake, view, code);
      }
    }
    return std::move(losses_);
  }

  [[nodiscard]] bool is_fake_here(const Fake& fake) const {
    return code_.defines(fake.name + std::string(fake_suffix));
  }

  Loss& add_loss(Place place, const std::string& cause, const std::string& next, const Words& cure) {
    return losses_.emplace_back(Loss{InputError(place, cause, next), cure, cure});
  }

  void check_fortified(const std::string& symbol) {
    if (!symbol.starts_with("__") || !(symbol.ends_with("_chk") || symbol.ends_with("_2"))) return;
    const Fake* fake = all_.fakes_.find(symbol.substr(2, symbol.rfind('_') - 2));
    if (fake == nullptr || fake->spares_own_file) return;
    add_loss({title_},
             fmt::format("this file calls {} in place of {}, and misses its fake", symbol, fake->name),
             "compile it with -U_FORTIFY_SOURCE" + or_spare(*fake), unfortified());
  }

  static Words unfortified(Words options = {}) {
    options.insert(options.end(), {"-U_FORTIFY_SOURCE", "-Wp,-U_FORTIFY_SOURCE"});
    return options;
  }

  // GCC may optimise single functions even at -O0. It keeps every call of one that a shared library could
  // replace.
  bool has_lost_own_calls(const ObjectSymbol& function) {
    if (is_from_clang_ || !image_.runs_code_of(code_, function.name) || !has_command()) return false;
    if (!interposable_)
      interposable_ = all_.recompiler_.compile_with(
          {"-O0", "-fno-lto", "-fPIC", "-fsemantic-interposition", "-fvisibility=default"}, *command_,
          original_);
    const ObjectSymbol* kept = interposable_ ? interposable_->global(function.name) : nullptr;
    return kept != nullptr && kept->uses_by_code > function.uses_by_code;
  }

  void check_body(const Body& body, const View& view, const ObjectFile& code) {
    const auto named = all_.symbols_by_name_.find(body.name);
    const bool has_symbol = !body.is_local && all_.fakes_.find(body.symbol) != nullptr;
    if (!has_symbol && named == all_.symbols_by_name_.end()) return;
    const std::string& symbol = has_symbol ? body.symbol : named->second;
    const Fake& fake = *all_.fakes_.find(symbol);
    if (fake.spares_own_file || is_fake_here(fake)) return;
    const Place place = body.file.empty() ? Place{title_} : Place{body.file, body.line};
    const ObjectSymbol* own = code.defines(symbol) ? code.global(symbol) : nullptr;
    if (own != nullptr && own->is_weak && body.symbol == symbol + ".localalias" && !view.unit.is_optimised) {
      add_loss({title_},
               fmt::format("{} is both weak and inline, so this file's calls would miss the fake", fake.name),
               "define it without inline" + or_spare(fake), {});
    } else if (body.is_local) {
      // An optimiser's copy of the function itself has its name and a suffix. So has a fortified one.
      if (contains(body.symbol, ".") && own != nullptr) return;
      add_loss(place,
               fmt::format("{} is static in {}, so the fake does not replace it", fake.name,
                           body.file.empty() ? "this file" : title_),
               "give it external linkage there, or fake a function that it calls" + or_spare(fake),
               view.unit.is_optimised ? unfortified({"-O0"}) : Words());
    } else if (!has_symbol) {
      // Two functions of C++ are overloads.
      if (!symbol.starts_with("_Z") || body.symbol == body.name) all_.doubts_.other_language[symbol] = title_;
    } else if (own == nullptr || own->is_inline) {
      if (!view.unit.is_optimised && !body.is_inlined && code.global(symbol) != nullptr) return;
      add_loss(place, fmt::format("{} is inline in {}, so its calls would miss the fake", fake.name, title_),
               "compile that file with -O0, and without always_inline" + or_spare(fake),
               unfortified({"-O0"}));
    } else if (body.is_inlined && !view.unit.is_optimised && image_.runs_code_of(code_, symbol)) {
      add_loss(
          place,
          fmt::format("an attribute inlines {} in {}, so its calls would miss the fake", fake.name, title_),
          "leave always_inline and flatten out of this build" + or_spare(fake), {});
    } else if (body.is_inlined || (!own->is_weak && view.unit.is_optimised)) {
      // The function may also call itself.
      if (!image_.runs_code_of(code_, symbol) && !(fake.calls_real && has_command())) return;
      Loss& loss = add_loss(
          place,
          fmt::format("{} {} the real {}, so a call from that file may miss the fake", title_,
                      view.unit.describes_functions || view.has_every_body ? "is optimised and has"
                                                                           : "may be optimised, and has",
                      fake.name),
          "compile that file with -g -O0, or define the function as __attribute__((weak)) and not inline" +
              or_spare(fake),
          {"-O0"});
      loss.doubted_call = symbol;
      // Clang turns a call of itself into a loop even in a weak function.
      if (!(is_from_clang_ && fake.calls_real))
        loss.second_cure = {"-include" + all_.recompiler_.header_with("#pragma weak " + symbol + '\n')};
    }
    if (own != nullptr && !own->is_weak && calls_local_aliases(view.unit)) {
      add_loss({title_},
               fmt::format("this file calls its own {} by another name, and would miss the fake", fake.name),
               "compile it with -fsemantic-interposition" + or_spare(fake), {"-fsemantic-interposition"});
    } else if (own != nullptr && !own->is_weak && !view.unit.is_optimised && has_lost_own_calls(*own)) {
      add_loss(place,
               fmt::format("an attribute or a pragma optimises {}, and has removed a call of {}", title_,
                           fake.name),
               "leave it out of this build, or define the function as __attribute__((weak))" + or_spare(fake),
               {});
    }
  }

  void check_pure_calls(const std::string& symbol, const Fake& fake, const View& view,
                        const ObjectSymbol* used, const std::string& or_spare_library) {
    const bool may_call = used != nullptr
                              ? !used->is_defined() || used->uses_by_code != 0 || is_fake_here(fake)
                              : view.unit.declared.contains(fake.name);
    const bool is_called = view.pure.contains(symbol) || (fake.is_pure && may_call);
    // Even -O0 drops a call whose result is unused, so the copy is also to lose the attribute.
    const bool may_be_dropped = is_called || (fake.is_pure && repeated_words_.contains(fake.name));
    if (!(view.unit.is_optimised && is_called) && !(may_be_dropped && !is_copy_ && has_command())) return;
    Loss& loss = add_loss(
        {title_},
        fmt::format(
            "{} is declared pure or const, so the optimiser may have merged this file's calls of its fake",
            fake.name),
        "compile it with -g -O0" + or_spare_library, {"-O0"});
    loss.cure = {"-O0", "-Dpure=manx_impure", "-D__pure__=manx_impure", "-D__const__=manx_impure"};
    // If only the name was seen, the copy tells whether the file calls it.
    if (!is_called) loss.doubted_call = symbol;
  }

  void check_unseen_calls(const std::string& symbol, const Fake& fake, const View& view,
                          const ObjectFile& code) {
    if (view.macros && view.macros->contains(fake.name) && !is_fake_here(fake)) {
      add_loss({title_},
               fmt::format("in this file {} is a macro, so its calls would miss the fake", fake.name),
               "compile the file so that it is a function" + or_spare(fake), unfortified({"-O0"}));
    }
    const std::string or_spare_library =
        original_.member.empty() && original_.kind != ObjectFile::Kind::shared
            ? or_spare(fake)
            : fmt::format("; or, for a library that you cannot compile, add FAKE_SPARES_LIBRARY(\"{}\");",
                          std::filesystem::path(original_.path).filename().string());
    if (all_.built_ins_.contains(symbol) && treats_as_built_in(view.unit, fake.name) &&
        (!view.called || view.called->contains(symbol))) {
      add_loss({title_},
               fmt::format("the compiler knows {}, so it may have replaced a call of the fake in this file",
                           fake.name),
               fmt::format("compile it with -g -fno-builtin-{}{}{}", fake.name,
                           is_from_clang_ ? " -grecord-command-line" : "", or_spare_library),
               unfortified({"-fno-builtin-" + fake.name}));
    }
    const ObjectSymbol* used = code.global(symbol);
    check_pure_calls(symbol, fake, view, used, or_spare_library);
    // A file that has the symbol has no static function of that name.
    if (used != nullptr || (view.has_every_body && view.macros)) return;
    all_.doubts_.unread[symbol] = {
        title_,
        fmt::format("compile it with -g -grecord-gcc-switches, and keep its source{}", or_spare_library)};
    if (view.has_every_body) return;
    const bool is_prebuilt = original_.kind == ObjectFile::Kind::shared ||
                             (!original_.member.empty() && !all_.fakes_.compilers.contains(code.compiler));
    if (!is_prebuilt && (fake.header.empty() || image_.has(fake_symbol(symbol)))) {
      add_loss({title_},
               fmt::format("without {}, Manx cannot tell whether {} was inlined in this file, where its fake "
                           "would miss the call",
                           view.unit.describes_functions ? "its source and its command" : "debug information",
                           fake.name),
               fmt::format("compile it with -g{}{}",
                           is_from_clang_ ? " -grecord-command-line, or with -g -O0" : "", or_spare_library),
               {});
    }
  }

  LostCalls& all_;
  const ObjectFile& original_;
  const ObjectFile& code_;
  const TrialImage& image_;
  std::string title_;
  std::vector<CompiledUnit> units_;
  std::optional<CompileCommand> command_;
  std::optional<ObjectFile> interposable_;
  std::set<std::string, std::less<>> repeated_words_;
  bool is_copy_ = false;  // of the object that is being checked
  bool is_command_tried_ = false;
  bool is_from_clang_ = false;

  std::vector<Loss> losses_;
};

LostCalls::LostCalls(const Fakes& fakes, LinkLine& line, CompileCommands& commands, Recompiler& recompiler)
    : fakes_(fakes), commands_(commands), recompiler_(recompiler), built_ins_(built_ins_among(fakes, line)) {
  for (const auto& [symbol, fake] : fakes.by_symbol)
    symbols_by_name_[symbol.starts_with("_Z") ? name_of_symbol(symbol) : fake.name] = symbol;
}

std::optional<ObjectFile> LostCalls::keep_calls_of(const ObjectFile& original, const ObjectFile& code,
                                                   const TrialImage& image) {
  if (fakes_.spare(original) || (code.kind != ObjectFile::Kind::shared && is_assembly(code)) ||
      !image.runs_code_of(code))
    return std::nullopt;
  return File(*this, original, code, image).keep_calls();
}

}  // namespace manx::linking
