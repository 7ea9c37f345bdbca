#include "tools/ceedling/mocks/mock_files.hpp"

#include <fmt/args.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "support/text.hpp"
#include "tools/ceedling/mocks/comparisons.hpp"
#include "tools/ceedling/source/parsed.hpp"

namespace manx::ceedling {
namespace {

// ManxCMock has a bit for each of this many.
constexpr size_t max_pointer_rules = 16;

std::string comma_list(Words parts) {
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, ", "));
}

// In its patterns, {f} is the function, {mock} the address of its table, {call} the struct of its arguments
// and {result} the type of its result. {And} is "AndReturn" if it has one.
class FunctionWriter {
 public:
  FunctionWriter(const MockedFunction& function, const MockOptions& options, const Comparisons& comparisons,
                 MockFiles& files)
      : function_(function),
        arguments_(function.arguments),
        options_(options),
        comparisons_(comparisons),
        files_(files),
        has_result_(function.result != "void") {}

  void write() {
    write_types();
    write_table();
    write_mock();
    write_expect();
    if (options_.has("array")) write_expect_with_array();
    if (options_.has("expect_any_args") && !arguments_.empty())
      write_with_result("ExpectAnyArgs", "manx_cmock_expect_any");
    if (options_.has("ignore") || options_.has("ignore_stateless")) {
      write_with_result("Ignore", "manx_cmock_ignore");
      declare("#define {f}_StopIgnore() manx_cmock_stop_ignoring({mock})");
    }
    if (options_.has("cexception")) write_throw();
    if (options_.has("callback")) write_callbacks();
    for (size_t index = 0; index < arguments_.size(); ++index) {
      if (options_.has("ignore_arg")) {
        declare("#define {f}_IgnoreArg_{0}() manx_cmock_ignore_argument({mock}, __LINE__, {1})",
                arguments_[index].name, index);
      }
      if (options_.has("return_thru_ptr") && comparisons_.can_be_written(arguments_[index]))
        write_through(arguments_[index]);
    }
    write_inner_names();
    files_.header += '\n';
    files_.source += '\n';
  }

 private:
  template <class... Values>
  [[nodiscard]] std::string text(std::string_view pattern, const Values&... values) const {
    const std::string& name = function_.name;
    fmt::dynamic_format_arg_store<fmt::format_context> all;
    (all.push_back(values), ...);
    all.push_back(fmt::arg("f", name));
    all.push_back(fmt::arg("mock", "&manx_mock_of_" + name));
    all.push_back(fmt::arg("call", "struct manx_call_of_" + name));
    all.push_back(fmt::arg("result", "manx_result_of_" + name));
    all.push_back(fmt::arg("And", has_result_ ? "AndReturn" : ""));
    return fmt::vformat(pattern, all);
  }
  template <class... Values>
  void declare(std::string_view pattern, const Values&... values) {
    files_.header += text(pattern, values...) + '\n';
  }
  template <class... Values>
  void define(std::string_view pattern, const Values&... values) {
    files_.source += text(pattern, values...) + '\n';
  }

  // In `pattern`, {0} is the argument's number, {1} its name and {2} its type.
  [[nodiscard]] Words each(std::string_view pattern) const {
    Words parts;
    for (const Argument& argument : arguments_)
      parts.push_back(text(pattern, parts.size(), argument.name, argument.type));
    return parts;
  }

  [[nodiscard]] std::string if_result(std::string_view pattern) const {
    return has_result_ ? text(pattern) : "";
  }
  [[nodiscard]] std::string address_of_call() const { return arguments_.empty() ? "0" : "&manx_call"; }
  [[nodiscard]] std::string address_of_result() const { return has_result_ ? "&manx_result" : "0"; }

  [[nodiscard]] std::string gather_arguments() const {
    if (arguments_.empty()) return "";
    std::string lines = text("  {call} manx_call = {{{0}}};\n", comma_list(each("manx_{0}")));
    // CMock compares padding, which only a copy of the bytes keeps.
    const Words copies =
        each("  __builtin_memcpy((void*)&manx_call.{1}, (const void*)&manx_{0}, sizeof manx_{0});\n");
    for (size_t index = 0; index < arguments_.size(); ++index)
      lines += arguments_[index].is_struct ? copies[index] : "";
    return lines;
  }

  void write_types() {
    if (!arguments_.empty())
      declare("{call} {{ {0} }};", fmt::format("{}", fmt::join(each("{2} {1};"), " ")));
    // The type of a call has no qualifiers.
    if (has_result_) declare("typedef __typeof__((({0} (*)(void))0)()) {result};", function_.result);
    declare("extern const ManxCMock manx_mock_of_{f};");
  }

  Rule write_own_rule(const Argument& argument) {
    const std::string name = text("manx_compare_{f}_{0}", argument.name);
    define(
        "static ManxUnityBool {0}(const ManxRule* manx_rule, const void* manx_argument, const void* "
        "manx_site) {{\n"
        "  {1} manx_e = *({1}*)manx_rule->data;\n  {1} manx_a = *({1}*)manx_argument;\n"
        "  const size_t manx_depth = manx_rule->bytes;\n  UNITY_SET_DETAILS(\"{f}\", \"{2}\");\n  {3}\n"
        "  UNITY_CLR_DETAILS();\n  return 1;\n}}",
        name, argument.type, argument.name, comparisons_.statements_for(argument));
    return {name, std::to_string(comparisons_.usual_depth(argument))};
  }

  void write_table() {
    Words parameters;
    unsigned pointers = 0;
    for (const Argument& argument : arguments_) {
      std::optional<Rule> rule = comparisons_.rule_for(argument);
      if (!rule || (rule->takes_pointer && parameters.size() >= max_pointer_rules))
        rule = write_own_rule(argument);
      if (rule->takes_pointer) pointers |= 1U << parameters.size();
      parameters.push_back(
          text("{{{0}, offsetof({call}, {1}), {2}}}", rule->function, argument.name, rule->size));
    }
    const std::string call_bytes = arguments_.empty() ? "0" : text("sizeof({call})");
    const std::string result_bytes = has_result_ ? text("sizeof({result})") : "0";
    define("MANX_STATIC_ASSERT({0} + {1} <= UINT16_MAX, \"the arguments of {f} are too large to mock\");",
           call_bytes, result_bytes);
    define("const ManxCMock manx_mock_of_{f} = {{&manx_module, {0}, {1}, {2}, {3}, manx_options, {{{4}}}}};",
           call_bytes, result_bytes, pointers, parameters.size(), comma_list(parameters));
  }

  void write_mock() {
    if (!options_.weak.empty()) define("{0} {1};", function_.prototype(), options_.weak);
    // The empty statement keeps the call from being a jump, which would lose the mock's name.
    define("{0} {{\n{1}{2}  manx_cmock_call({mock}, {3}, {4}, __builtin_return_address(0));\n  {5};\n}}",
           function_.prototype(),
           // The runner looks for this variable, to name the arguments.
           arguments_.empty() ? "  struct { char manx_none; } manx_call;\n" : gather_arguments(),
           if_result("  {result} manx_result;\n"), address_of_call(), address_of_result(),
           has_result_ ? "return manx_result" : "__asm__ volatile(\"\")");
  }

  // A test that uses the form for the other kind of function fails.
  void write_wrong_form(std::string_view verb) {
    declare("#define {f}_{0}{1}(...) TEST_FAIL_MESSAGE(\"{f} needs _{0}{And}\")", verb,
            has_result_ ? "" : "AndReturn");
  }

  void write_expecting_function(std::string_view verb, const std::string& parameters, const Words& depths) {
    const std::string head =
        text("void {f}_CMock{0}{And}({1})", verb,
             comma_list({"UNITY_LINE_TYPE manx_line", parameters, if_result("{result} manx_result")}));
    declare("MANX_AT_SITE {0};", head);
    define("{0} {{\n{1}  manx_cmock_expect({mock}, manx_line, __builtin_return_address(0), {2}, {3});", head,
           gather_arguments(), address_of_call(), address_of_result());
    for (size_t index = 0; index < depths.size(); ++index) {
      if (!depths[index].empty())
        define("  manx_cmock_set_depth({mock}, {0}, (int){1});", index, depths[index]);
    }
    define("}}");
  }

  // To CMock 2.7 a string has a depth too. Only data has one that matters.
  [[nodiscard]] bool takes_depth(const Argument& argument) const {
    return argument.has_elements() && (options_.is_2_7 || argument.shape != Argument::Shape::string);
  }
  [[nodiscard]] bool uses_depth(const Argument& argument) const {
    const std::optional<Rule> rule = comparisons_.rule_for(argument);
    return options_.has("array") && takes_depth(argument) && (!rule || rule->takes_pointer);
  }

  void write_expect() {
    Words depths;
    for (const Argument& argument : arguments_)
      depths.push_back(uses_depth(argument) && argument.size_argument
                           ? fmt::format("manx_{}", *argument.size_argument)
                           : "");
    write_expecting_function("Expect", function_.parameters(), depths);
    const bool takes_values = has_result_ || !arguments_.empty();
    declare("#define {f}_Expect{And}({0}) MANX_CMOCK_AT({f}_CMockExpect{And}(__LINE__{1}))",
            takes_values ? "..." : "", takes_values ? ", __VA_ARGS__" : "");
    write_wrong_form("Expect");
  }

  void write_expect_with_array() {
    Words parameters;
    Words depths;
    Words short_form;
    Words passed;
    for (const Argument& argument : arguments_) {
      const std::string name = fmt::format("manx_{}", depths.size());
      const bool is_paired = options_.is_2_7 && argument.size_argument;
      const std::string depth = takes_depth(argument) ? name + "_depth" : "";
      parameters.insert(parameters.end(), {argument.type + ' ' + name, depth.empty() ? "" : "int " + depth});
      depths.push_back(uses_depth(argument) ? depth : "");
      short_form.insert(short_form.end(), {name, is_paired ? "" : depth});
      passed.insert(passed.end(),
                    {name, is_paired ? fmt::format("(manx_{})", *argument.size_argument) : depth});
    }
    if (std::ranges::none_of(arguments_, [&](const Argument& argument) { return takes_depth(argument); }))
      return;
    write_expecting_function("ExpectWithArray", comma_list(parameters), depths);
    declare(
        "#define {f}_ExpectWithArrayExtended{And}(...) MANX_CMOCK_AT({f}_CMockExpectWithArray{And}(__LINE__, "
        "__VA_ARGS__))");
    declare("#define {f}_ExpectWithArray{And}({0}) {f}_ExpectWithArrayExtended{And}({1})",
            comma_list({comma_list(short_form), if_result("manx_result")}),
            comma_list({comma_list(passed), if_result("manx_result")}));
    write_wrong_form("ExpectWithArray");
    write_wrong_form("ExpectWithArrayExtended");
  }

  void write_with_result(std::string_view verb, std::string_view function) {
    declare(has_result_ ? "#define {f}_{0}AndReturn(...) MANX_CMOCK_WITH({1}, {mock}, {result}, __VA_ARGS__)"
                        : "#define {f}_{0}() MANX_CMOCK_AT({1}({mock}, 0))",
            verb, function);
    write_wrong_form(verb);
  }

  void write_throw() {
    const std::string values = comma_list(each("manx_{0}"));
    declare("#define {f}_ExpectAndThrow({0}) ({f}_Expect{And}({1}), MANX_CMOCK_THROW({mock}, manx_thrown))",
            comma_list({values, "manx_thrown"}), comma_list({values, if_result("({result}){{0}}")}));
  }

  void write_callbacks() {
    const std::string parameters =
        comma_list({function_.parameters(), options_.counts_callbacks ? "int manx_count" : ""});
    declare("typedef {0} (*CMOCK_{f}_CALLBACK)({1});", has_result_ ? text("{result}") : "void",
            parameters.empty() ? "void" : parameters);
    const std::string call = text("((CMOCK_{f}_CALLBACK)manx_callback)({0})",
                                  comma_list({comma_list(each("(({call}*)manx_call)->{1}")),
                                              options_.counts_callbacks ? "manx_count" : ""}));
    // Being inline, it is compiled only for a test that uses it.
    declare(
        "static __inline__ void manx_call_back_{f}(void (*manx_callback)(void), const void* manx_call, int "
        "manx_count, "
        "void* manx_out) {{\n  {0};\n}}",
        has_result_ ? text("{result} manx_result = {0};\n  __builtin_memcpy(manx_out, &manx_result, sizeof "
                           "manx_result)",
                           call)
                    : call);
    for (const int checks_first : {0, 1}) {
      declare(
          "#define {f}_{0}(callback) manx_cmock_stub({mock}, (void "
          "(*)(void))__extension__(CMOCK_{f}_CALLBACK){{callback}}, "
          "manx_call_back_{f}, {1})",
          checks_first != 0 ? "AddCallback" : "Stub", checks_first);
    }
    declare("#define {f}_StubWithCallback {f}_{0}", options_.checks_before_callback ? "AddCallback" : "Stub");
    declare("#define {f}_CallCount() manx_cmock_count({mock})");
  }

  void write_through(const Argument& argument) {
    declare("extern const ManxParameter manx_{f}_writes_{0};", argument.name);
    define("const ManxParameter manx_{f}_writes_{0} = {{manx_write_through, offsetof({call}, {0}), 1}};",
           argument.name);
    declare(
        "#define {f}_ReturnMemThruPtr_{0}(manx_data, manx_bytes) "
        "MANX_CMOCK_AT(manx_cmock_write({mock}, __LINE__, &manx_{f}_writes_{0}, manx_data, manx_bytes))",
        argument.name);
    declare(
        "#define {f}_ReturnArrayThruPtr_{0}(manx_data, manx_count) {f}_ReturnMemThruPtr_{0}(manx_data, "
        "(manx_count) * sizeof(*(manx_data)))",
        argument.name);
    // The parameter's type gives the size, if it has one.
    declare("#define {f}_ReturnThruPtr_{0}(manx_data) {f}_ReturnMemThruPtr_{0}(manx_data, sizeof({1}))",
            argument.name,
            argument.pointee_bytes > 0 && !argument.pointee.empty() && argument.written != "void*"
                ? argument.pointee
                : "*(manx_data)");
  }

  // Some tests call what CMock's macros stand for. Its line is left out, since each call has a site.
  void write_inner_names() {
    const auto forward = [&](const std::string& verb, bool has_line, bool has_values) {
      declare("#define {f}_CMock{0}({1}) {f}_{0}({2})", verb,
              comma_list({has_line ? "manx_line" : "", has_values ? "..." : ""}),
              has_values ? "__VA_ARGS__" : "");
    };
    forward(text("Ignore{And}"), has_result_ && !options_.has("ignore_stateless"), has_result_);
    forward("StopIgnore", false, false);
    if (options_.has("expect_any_args")) forward(text("ExpectAnyArgs{And}"), true, has_result_);
    if (options_.has("cexception")) forward("ExpectAndThrow", true, true);
    for (const Argument& argument : arguments_) {
      if (options_.has("ignore_arg")) forward("IgnoreArg_" + argument.name, true, false);
      if (options_.has("return_thru_ptr")) forward("ReturnMemThruPtr_" + argument.name, true, true);
    }
  }

  const MockedFunction& function_;
  const std::vector<Argument>& arguments_;
  const MockOptions& options_;
  const Comparisons& comparisons_;
  MockFiles& files_;
  bool has_result_;
};

std::string options_in_c(const MockOptions& options) {
  std::string text = "0";
  if (options.is_ordered) text += " | MANX_CMOCK_ORDERED";
  if (!options.fails_on_unexpected) text += " | MANX_CMOCK_LENIENT";
  if (options.has("ignore_stateless")) text += " | MANX_CMOCK_STATELESS";
  if (options.is_2_7) text += " | MANX_CMOCK_2_7";
  if (options.counts_callbacks) text += " | MANX_CMOCK_COUNTS";
  return text;
}

}  // namespace

MockFiles write_mock_files(const std::string& path, const std::string& original, const MockedHeader& header,
                           const MockOptions& options) {
  constexpr std::string_view mark = "/* Written by `manx ceedling`, which will replace any edit. */\n";
  std::string name = std::filesystem::path(path).stem();
  std::ranges::replace_if(name, [](char c) { return !is_word_byte(c); }, '_');
  const std::string layer = "#include <manx/detail/cmock_layer.h>\n";
  MockFiles files;
  // Many projects define static as nothing, to reach their modules' own functions.
  files.header = fmt::format(
      "{0}#ifndef MANX_MOCK_{1}\n#define MANX_MOCK_{1}\n{3}{2}#pragma GCC system_header\n"
      "#pragma push_macro(\"static\")\n#undef static\n{4}\n"
      "void {1}_Init(void);\nvoid {1}_Destroy(void);\nvoid {1}_Verify(void);\n\n",
      mark, name, options.lines_around(original), layer,
      options.has("cexception") ? "#define MANX_CMOCK_THROWS\n" + layer : "");
  files.source =
      fmt::format("{}{}{}{}{}#undef static\n\nMANX_CMOCK_MODULE({})\nenum {{ manx_options = {} }};\n\n", mark,
                  library_includes, include_lines(options.before_header), include_lines({path}),
                  include_lines(options.after_header), name, options_in_c(options));
  const Comparisons comparisons(options, header);
  for (const MockedFunction& function : header.functions)
    FunctionWriter(function, options, comparisons, files).write();
  files.header += "#pragma pop_macro(\"static\")\n#endif\n";
  return files;
}

}  // namespace manx::ceedling
