#include "generate/generation.hpp"

#include <manx/test.h>

#include <cmath>
#include <set>

#include "generate/shrinker.hpp"
#include "plan/literals.hpp"
#include "tests/support/command.hpp"
#include "tests/support/errors.hpp"

using namespace manx;

namespace {

using Texts = std::vector<std::string>;

// Its parameters are a, b and so on.
class Subject {
 public:
  Subject(std::initializer_list<std::pair<ManxKind, size_t>> kinds, std::string_view options = "")
      : options_(parse_test_options(options, {})) {
    for (const auto& [kind, size] : kinds)
      parameters.push_back({std::string_view("abc").substr(parameters.size(), 1), "T", kind, size});
    const Test test{.options = &options_, .parameters = &parameters};
    for (const Parameter& parameter : parameters) domains.emplace_back(test, parameter);
  }

  [[nodiscard]] Texts texts(const Case& values) const {
    Texts all;
    for (size_t index = 0; index < values.size(); ++index)
      all.push_back(domains[index].text_of(values[index]));
    return all;
  }

  [[nodiscard]] std::string first(size_t count) const {
    Sampler sampler(domains, 1, 0);
    std::string text;
    while (count-- != 0) text += texts(sampler.next())[0] + (count != 0 ? " " : "");
    return text;
  }

  // The first case that fails, shrunk.
  Texts smallest(bool (*fails)(const Texts&)) const {
    Sampler sampler(domains, 1, 100);
    Case best = sampler.next();
    for (int count = 0; count < 10'000 && !fails(texts(best)); ++count) best = sampler.next();
    for (Trials trials = shrink(domains, best); trials.trial() != nullptr;) {
      const bool has_failed = fails(texts(*trials.trial()));
      if (has_failed) best = *trials.trial();
      trials.answer(has_failed);
    }
    return texts(best);
  }

  std::vector<Parameter> parameters;
  std::vector<Domain> domains;

 private:
  TestOptions options_;
};

}  // namespace

TEST(generation, starts_at_the_boundaries) {
  CHECK_EQ(Subject({{MANX_KIND_SIGNED, 1}}).first(7), "0 -128 127 1 -1 -127 126");
  CHECK_EQ(Subject({{MANX_KIND_UNSIGNED, 8}}).first(3), "0 18446744073709551615 1");
  CHECK_EQ(Subject({{MANX_KIND_SIGNED, 4}}, "a=-5..-2,0x10").first(5), "-5 -2 16 -4 -3");
  CHECK_EQ(Subject({{MANX_KIND_FLOAT, 4}}).first(8), "0 -inf inf 1 -1 -3.4028235e+38 3.4028235e+38 nan");
  CHECK_EQ(Subject({{MANX_KIND_STRING, 4}}, "a=fast,slow").first(2), R"("fast" "slow")");
  CHECK_EQ(Subject({{MANX_KIND_BYTES, 8}}, "a=1..2").first(3), "hex:00 hex:0000 hex:ffff");
}

TEST(generation, makes_only_values_of_the_classes_that_a_list_can_hold) {
  const Subject subjects[] = {
      {{{MANX_KIND_SIGNED, 2}, {MANX_KIND_SIGNED, 2}, {MANX_KIND_DOUBLE, 8}},
       "a=-9..-3,700..800 b=0..5 c=-0.5..1e9"},
      {{{MANX_KIND_SIGNED_128, 16}, {MANX_KIND_UNSIGNED_128, 16}, {MANX_KIND_BOOL, 1}}},
      {{{MANX_KIND_STRING, 8}, {MANX_KIND_BYTES, 16}, {MANX_KIND_FLOAT, 4}}, "b=3,9..20 c=-inf..inf"}};
  for (const Subject& subject : subjects) {
    Sampler sampler(subject.domains, 5, 50);
    std::set<Texts> seen;
    for (int count = 0; count < 2000; ++count) {
      const Case values = sampler.next();
      const Texts texts = *seen.insert(subject.texts(values)).first;
      for (size_t index = 0; index < values.size(); ++index) {
        REQUIRE(subject.domains[index].class_of(values[index].rank) != nullptr);
        const std::string bytes = read_literal(texts[index], subject.parameters[index]);
        if (subject.domains[index].has_length()) REQUIRE_EQ(bytes, values[index].bytes);
      }
    }
    CHECK_GT(seen.size(), 1700);
  }
}

TEST(generation, shrinks_numbers_to_their_threshold) {
  CHECK_EQ(Subject({{MANX_KIND_SIGNED, 8}}).smallest([](const Texts& t) {
    return std::stoll(t[0]) < -5'000'000'001;
  }),
           Texts{"-5000000002"});
  CHECK_EQ(Subject({{MANX_KIND_DOUBLE, 8}}).smallest([](const Texts& t) {
    return strtod(t[0].c_str(), nullptr) >= 36.6;
  }),
           Texts{"36.6"});
  CHECK_EQ(Subject({{MANX_KIND_SIGNED, 4}}, "a=50..90").smallest([](const Texts& t) { return t[0] != "50"; }),
           Texts{"51"});
}

TEST(generation, shrinks_equal_arguments_together) {
  const Subject pair({{MANX_KIND_UNSIGNED, 4}, {MANX_KIND_UNSIGNED, 4}});
  CHECK_EQ(pair.smallest([](const Texts& t) { return t[0] == t[1] && std::stoul(t[0]) > 99; }),
           Texts{"100", "100"});
}

TEST(generation, shrinks_strings_within_their_lengths) {
  const Subject bytes({{MANX_KIND_BYTES, 8}}, "a=3..40");
  CHECK_EQ(bytes.smallest([](const Texts& t) { return t[0].starts_with("hex:7e"); }), Texts{"hex:7e0000"});
}

TEST_WITH(generation, refuses_a_class, (const char*, options), (const char*, cause)) {
  CHECK(tests::has(
      tests::error_of([&] { Subject({{MANX_KIND_UNSIGNED, 1}, {MANX_KIND_BYTES, 8}}, options); }), cause));
}
CASE(generation, refuses_a_class, "a=0..256", "'0..256' is out of range");
CASE(generation, refuses_a_class, "a=9..1", "runs downwards");
CASE(generation, refuses_a_class, "a=0..MAX", "is not a whole number");
CASE(generation, refuses_a_class, "b=0..999999999", "is too long");
