#include "format/mock_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <manx/detail/mock_wire.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "format/check_text.hpp"
#include "format/typed_values.hpp"
#include "format/values.hpp"
#include "image/symbol_names.hpp"
#include "support/shown_path.hpp"
#include "support/text.hpp"

namespace manx {
namespace {

std::string calls_text(uint64_t count) { return count == 0 ? "no call" : count_of(count, "call"); }

// Without its parameters, and as the test spells it.
std::string function_name(std::string name) {
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (size_t at = 0; (at = name.find(unnamed)) != npos;) name.erase(at, unnamed.size());
  if (name.starts_with("__wrap_")) name.erase(0, name.find('p') + 2);
  name = name.substr(0, name.find_first_of("([."));
  return printable(name.substr(0, name.find("_0static")));
}

}  // namespace

bool is_mock_failure(const CheckEvent& event) {
  return event.values.size() >= 2 && event.values[0].kind == MANX_KIND_OTHER;
}

class MockText::Message {
 public:
  Message(MockText& text, const CheckEvent& event, const Test& test)
      : text_(text),
        test_(test),
        report_(decode_words<wire::MockReport<uint64_t>>(event.values[0].bytes, text.elf_.word_bytes())),
        load_offset_(report_.site - event.site),
        arguments_(event.values[1].bytes),
        check_{.check = event.check, .values = {event.values.begin() + 2, event.values.end()}} {
    if (report_.callee == 0) return;
    const Address callee = report_.callee - load_offset_;
    function_ = function_name(text.debug_info_.frames_of_call(callee).back().function);
    parameters_ = text.types_->arguments_at(text.elf_.code_address(callee) - 1).value_or(ValueType());
    const auto found = std::ranges::find(parameters_.fields, 8 * report_.offset, &ValueField::first_bit);
    parameter_ =
        found != parameters_.fields.end() ? *found : ValueField{fmt::format("(at byte {})", report_.offset)};
  }

  FailureData describe() {
    FailureData failure = describe_problem();
    if (report_.callee == 0) return failure;
    failure.details.push_back({"call", call_text()});
    StackFrame caller = text_.debug_info_.frames_of_call(report_.caller - load_offset_).front();
    caller.function = written_name(caller.function).value_or(caller.function);
    failure.details.push_back({"made", manx::describe(caller)});
    if (parameters_.kind == ValueType::Kind::unknown)
      failure.details.push_back(
          {"note", "the arguments' names and types are unknown: build the fake with -g"});
    return failure;
  }

 private:
  FailureData describe_problem() {
    switch (report_.problem) {
      case MANX_MOCK_WRONG_ARGUMENT:
        return describe_argument();
      case MANX_MOCK_NULL_TARGET:
        return {fmt::format("cannot write through {}, which is null or too small", parameter_.name)};
      case MANX_MOCK_UNEXPECTED:
        return {report_.max_calls != 0 ? "no expectation is left for this call"
                                       : "this call has no expectation"};
      case MANX_MOCK_TOO_OFTEN:
        if (report_.max_calls == 0) return {function_ + " was called"};
        return {"called too often", calls_text(report_.calls + 1), wanted_calls()};
      case MANX_MOCK_TOO_EARLY:
        return out_of_order("called too early", "awaited");
      case MANX_MOCK_TOO_LATE:
        return out_of_order("called too late", "after");
      case MANX_MOCK_MISSING:
        return {"a call is missing", calls_text(report_.calls), wanted_calls()};
      case MANX_MOCK_MISSING_AT_FAULT:
        return {"a call is missing at the expected fault",
                calls_text(report_.calls),
                wanted_calls(),
                {{"next", "if the call is to follow the fault, expect it after that check"}}};
      case MANX_MOCK_BAD_COUNT:
        if (report_.calls > report_.max_calls)
          return {fmt::format("it has {} for {}", count_of(report_.calls, "result"),
                              calls_text(report_.max_calls))};
        return {"no number of calls fits its counts"};
      case MANX_MOCK_MISFIT:
        return {fmt::format("the value {} does not fit in {}",
                            static_cast<int64_t>(uint64_t{report_.min_calls} << 32 | report_.calls),
                            report_.max_calls == 1 ? "a bool" : fmt::format("{} bits", report_.max_calls))};
      case MANX_MOCK_FRACTION:
        return {"a value for an integer has a fraction, or is too large"};
      case MANX_MOCK_NO_ROOM:
        return {fmt::format("the {} bytes for expectations are used up", report_.max_calls),
                {},
                {},
                {{"next", fmt::format("give them more with FAKE_EXPECT_MEMORY(bytes); at file scope{}",
                                      text_.elf_.address_of("manx_unity_stop")
                                          ? ", or with CMOCK_MEM_SIZE for CMock's interface"
                                          : "")}}};
      default:
        return {"an expectation failed"};
    }
  }

  [[nodiscard]] std::string wanted_calls() const {
    const uint64_t unlimited = UINT64_MAX >> (64 - 8 * text_.elf_.word_bytes());
    if (report_.min_calls == report_.max_calls) return calls_text(report_.max_calls);
    if (report_.max_calls == unlimited) return "at least " + calls_text(report_.min_calls);
    if (report_.min_calls == 0) return "at most " + calls_text(report_.max_calls);
    return fmt::format("{} to {} calls", report_.min_calls, report_.max_calls);
  }

  FailureData out_of_order(std::string summary, std::string_view label) {
    FailureData failure{std::move(summary)};
    if (report_.other_site == 0) return failure;
    const CallSite other = text_.sites_.find(report_.other_site - load_offset_, "", &test_);
    failure.details.push_back({label, std::string(trim(fmt::format("{} ({}:{})", other.call,
                                                                   shown_path(other.file), other.line)))});
    return failure;
  }

  [[nodiscard]] std::string call_text() const {
    if (parameters_.kind == ValueType::Kind::unknown) return function_ + "(...)";
    std::vector<std::string> parts;
    for (const ValueField& field : parameters_.fields) {
      if (field.name != "manx_none")
        parts.push_back(field.name + " = " + show_typed(field.type, bytes_of_field(field, arguments_), true));
    }
    return fmt::format("{}({})", function_, fmt::join(parts, ", "));
  }

  // The rule's own, or else what the parameter suggests. Failing that, any small value is a number.
  [[nodiscard]] ValueType compared_type(bool is_element, size_t size) const {
    const std::optional<RuleType> own = text_.types_->type_of_rule(report_.parameter - load_offset_);
    if (own && own->type.size == size) return own->type;
    const ValueType& given =
        is_element && parameter_.type.element ? *parameter_.type.element : parameter_.type;
    if (given.size == size && (!is_element || parameter_.type.element)) return given;
    return {size <= sizeof(uint64_t) ? ValueType::Kind::integer : ValueType::Kind::unknown, size};
  }

  [[nodiscard]] bool is_whole_referent(const ValueType& type) const {
    if (parameter_.type.kind == ValueType::Kind::reference && parameter_.type.element)
      return parameter_.type.element->name == type.name && parameter_.type.element->size == type.size;
    return parameter_.type.name.starts_with("Borrowed<" + type.name + ">");
  }

  FailureData describe_argument() {
    std::string path = parameter_.name;
    const std::span<const Value> values = check_.values;
    const bool is_element = check_.check == MANX_IS_ARRAY && values.size() >= 3;
    std::vector<Value> operands(values.begin() + (is_element ? 1 : 0), values.end());
    std::erase_if(operands, [](const Value& value) { return value.kind == MANX_KIND_NEXT; });
    const bool is_pair = (is_element || check_.check < MANX_IS_TRUE) && operands.size() == 2;

    FailureData failure;
    if (check_.check == MANX_IS_TRUE) {
      failure = {"", show_refused_argument(), "a value that the predicate accepts"};
    } else if (is_pair && (operands[0].kind == MANX_KIND_NULL) != (operands[1].kind == MANX_KIND_NULL) &&
               is_element) {
      const auto show_pointer = [](const Value& value) {
        return value.kind == MANX_KIND_NULL ? "NULL" : "not NULL";
      };
      failure = {"", show_pointer(operands[0]), show_pointer(operands[1])};
    } else if (is_pair && operands[0].kind == MANX_KIND_BYTES && operands[1].kind == MANX_KIND_BYTES &&
               operands[0].bytes.size() == operands[1].bytes.size()) {
      const ValueType type = compared_type(is_element, operands[0].bytes.size());
      if (is_element && !is_whole_referent(type)) path += fmt::format("[{}]", integer_of(values[0]));
      // Only a class's own operator parts its operands, and then any field may be the one that counts.
      failure = operands.size() + (is_element ? 1 : 0) == values.size()
                    ? describe_difference(type, operands[0].bytes, operands[1].bytes, path)
                    : describe_objects(type, operands);
    } else {
      const ValueType& type = parameter_.type.kind == ValueType::Kind::reference && parameter_.type.element
                                  ? *parameter_.type.element
                                  : parameter_.type;
      failure = describe_values(check_, type.enumerators);
    }
    failure.summary = "wrong argument " + path;
    return failure;
  }

  [[nodiscard]] std::string show_refused_argument() const {
    const std::vector<Value>& printed = check_.values;
    if (printed.empty()) return show_typed(parameter_.type, bytes_of_field(parameter_, arguments_));
    if (printed.size() != 1 || printed[0].kind != MANX_KIND_BYTES) return show_printed(printed);
    return show_typed(compared_type(true, printed[0].bytes.size()), printed[0].bytes);
  }

  // The check's own wording supplies the relation.
  [[nodiscard]] FailureData describe_objects(const ValueType& type,
                                             const std::vector<Value>& operands) const {
    FailureData failure = describe_values({.check = check_.check == MANX_IS_ARRAY ? MANX_IS_EQ : check_.check,
                                           .values = {{MANX_KIND_TEXT, "a"}, {MANX_KIND_TEXT, ""}}});
    failure.actual = show_typed(type, operands[0].bytes);
    failure.expected = failure.expected.value_or("") + show_typed(type, operands[1].bytes);
    return failure;
  }

  static FailureData describe_difference(const ValueType& type, std::string_view actual,
                                         std::string_view expected, std::string& path) {
    const std::optional<Difference> difference = first_difference(type, actual, expected);
    if (!difference) {
      return {"",
              show_typed(type, actual),
              show_typed(type, expected),
              {{"note", actual == expected ? "NaN equals nothing"
                                           : "they differ only in padding, which counts for CMock's "
                                             "interface, and without `manx link`"}}};
    }
    FailureData failure{"", difference->actual, difference->expected};
    if (!difference->path.empty()) {
      failure.details = {{"in", show_typed(type, actual)}, {"wanted", show_typed(type, expected)}};
    } else if (type.kind == ValueType::Kind::pointer && failure.actual != "NULL" &&
               failure.expected != "NULL") {
      failure.details = {
          {"note", "addresses are compared. For the data, use ARG_POINTS_TO, ARG_ARRAY or ARG_STR"}};
    }
    path += difference->path;
    return failure;
  }

  MockText& text_;
  const Test& test_;
  wire::MockReport<uint64_t> report_;
  uint64_t load_offset_;
  std::string_view arguments_;
  CheckEvent check_;  // of the argument that is wrong
  std::string function_;
  ValueType parameters_;
  ValueField parameter_;
};

FailureData MockText::describe(const CheckEvent& event, const CallSite& site, const Test& test) {
  if (!types_) types_.emplace(elf_);
  FailureData failure = Message(*this, event, test).describe();
  if (!site.call.empty()) failure.summary = site.call + ": " + failure.summary;
  failure.check = "call";
  return failure;
}

}  // namespace manx
