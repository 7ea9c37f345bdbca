#include "tools/story/steps/expression.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "support/text.hpp"

namespace manx::story {
namespace {

constexpr std::string_view whole_regex = R"(-?\d+)";
constexpr std::string_view real_regex = R"([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[Ee][-+]?\d+)?)";

// Turns a Cucumber expression into a regular expression with one group for each parameter.
class Translator {
 public:
  Translator(std::string_view source, Place place, const OwnTypes& own_types)
      : source_(source), rest_(source), place_(place), own_types_(own_types) {}

  std::string translate(std::vector<bool>& is_quoted) {
    std::string regex;
    while (!rest_.empty()) {
      if (take('{')) {
        regex += parameter(is_quoted);
      } else if (at_blank()) {
        regex += literal();
      } else {
        regex += alternatives();
      }
    }
    return regex;
  }

 private:
  [[nodiscard]] InputError bad(std::string_view cause, std::string_view next) const {
    return {place_, fmt::format("the sentence \"{}\" {}", abridge(source_), cause), next};
  }

  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] bool at_blank() const { return contains(" \t\n", rest_.substr(0, 1)); }

  std::string literal() {
    if (take('\\') && (rest_.empty() || !contains("(){}/\\ \t\n", rest_.substr(0, 1))))
      throw bad("has a backslash that escapes nothing", R"(in C, write "\\\\" for a plain one)");
    const std::string byte(rest_.substr(0, 1));
    rest_.remove_prefix(1);
    return RE2::QuoteMeta(byte);
  }

  std::string parameter(std::vector<bool>& is_quoted) {
    static const std::map<std::string_view, std::string_view> types = {
        {"int", whole_regex},
        {"byte", whole_regex},
        {"short", whole_regex},
        {"long", whole_regex},
        {"biginteger", whole_regex},
        {"float", real_regex},
        {"double", real_regex},
        {"bigdecimal", real_regex},
        {"hex", "0[xX][[:xdigit:]]+"},
        {"word", R"(\S+)"},
        {"", ".*"},
        {"string", R"("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"}};
    const size_t close = rest_.find('}');
    if (close == std::string_view::npos)
      throw bad("has a { with no }", R"(in C, write "\\{" for a plain one)");
    const std::string_view name = rest_.substr(0, close);
    std::string regex;
    if (const auto type = types.find(name); type != types.end()) {
      regex = type->second;
    } else if (own_types_) {
      regex = own_types_(name, is_quoted.size());
    }
    if (regex.empty()) {
      throw bad(fmt::format("has the unknown type {{{}}}", abridge(name)),
                "use {int}, {float}, {hex}, {word}, {string} or {}, or the name of an enum parameter in an "
                "image built with -g");
    }
    rest_.remove_prefix(close + 1);
    is_quoted.push_back(name == "string");
    return fmt::format("({})", regex);
  }

  std::string optional() {
    constexpr std::string_view advice = R"(in C, write "\\(" for a plain parenthesis)";
    std::string regex;
    while (!take(')')) {
      if (rest_.empty()) throw bad("has a ( with no )", advice);
      if (contains("({/", rest_.substr(0, 1)))
        throw bad(fmt::format("has a {} in its optional text", rest_[0]), advice);
      regex += literal();
    }
    if (regex.empty()) throw bad("has empty optional text", advice);
    return fmt::format("(?:{})?", regex);
  }

  // One word, which slashes may part.
  std::string alternatives() {
    std::vector<std::string> choices(1);
    std::vector<bool> has_text(1);
    while (!rest_.empty() && !at_blank() && !rest_.starts_with('{')) {
      if (take('/')) {
        choices.emplace_back();
        has_text.push_back(false);
      } else if (take('(')) {
        choices.back() += optional();
      } else {
        choices.back() += literal();
        has_text.back() = true;
      }
    }
    if (choices.size() > 1 && std::count(has_text.begin(), has_text.end(), false) != 0)
      throw bad("has an empty alternative", R"(in C, write "\\/" for a plain slash)");
    return fmt::format("(?:{})", fmt::join(choices, "|"));
  }

  std::string_view source_;
  std::string_view rest_;
  Place place_;
  const OwnTypes& own_types_;
};

std::string without_quotes(std::string_view quoted) {
  std::string text;
  for (size_t at = 1; at + 1 < quoted.size(); ++at) {
    const bool is_escape = quoted[at] == '\\';
    if (is_escape && quoted[at + 1] != '"' && quoted[at + 1] != '\'') text += '\\';
    text += quoted[is_escape ? ++at : at];
  }
  return text;
}

}  // namespace

Expression::Expression(std::string_view source, Place place, const OwnTypes& own_types) {
  RE2::Options options(RE2::Quiet);
  options.set_dot_nl(true);
  regex_ = std::make_shared<RE2>(source.starts_with('^')
                                     ? std::string(source)
                                     : Translator(source, place, own_types).translate(is_quoted_),
                                 options);
  if (!regex_->ok()) {
    throw InputError(place,
                     fmt::format("the sentence \"{}\" cannot be read: {}", abridge(source), regex_->error()),
                     "one that starts with ^ is a regular expression, in RE2's syntax");
  }
  is_quoted_.resize(static_cast<size_t>(regex_->NumberOfCapturingGroups()));
}

std::optional<std::vector<std::string>> Expression::match(const std::string& text) const {
  // Most sentences do not match, and asking for no groups finds that much faster.
  if (!RE2::FullMatch(text, *regex_)) return std::nullopt;
  std::vector<re2::StringPiece> groups(value_count() + 1);
  regex_->Match(text, 0, text.size(), RE2::ANCHOR_BOTH, groups.data(), static_cast<int>(groups.size()));
  std::vector<std::string> values;
  for (size_t index = 0; index < value_count(); ++index) {
    const std::string_view group(groups[index + 1].data(), groups[index + 1].size());
    values.push_back(is_quoted_[index] ? without_quotes(group) : std::string(group));
  }
  return values;
}

}  // namespace manx::story
