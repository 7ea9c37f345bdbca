#include "tools/model/graphwalker/scripts.hpp"

#include <duktape.h>
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "events/events.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/output_file.hpp"
#include "system/processes.hpp"

namespace manx::model {
namespace {

constexpr int max_seconds_of_script = 1;
constexpr int max_seconds_of_scripts = 20;

// Evaluates to a function that runs one script on saved variables, and returns whether its value is true, as
// one digit, and the variables after it. Chance and time are taken away: a seed must give the same cases.
constexpr const char* scope_prelude = R"js((function (scope, encode, decode, keys, evaluate) {
  delete scope.Duktape;
  delete scope.Date;
  delete scope.performance;
  Math.random = function () { throw new Error("Math.random cannot be used: give the edges weights"); };
  function variables() {
    return keys(scope).filter(function (name) { return typeof scope[name] != "function"; }).sort();
  }
  return function (script, saved) {
    var values = decode("jx", saved);
    variables().forEach(function (name) { delete scope[name]; });
    keys(values).forEach(function (name) { scope[name] = values[name]; });
    var digit = evaluate(script) ? "1" : "0";
    values = {};
    variables().forEach(function (name) { values[name] = scope[name]; });
    saved = encode("jx", values);
    if (saved.indexOf("{_func:true}") >= 0) throw new Error("a variable may hold only data");
    return digit + saved;
  };
})(this, Duktape.enc, Duktape.dec, Object.keys, eval))js";

// Debian's Duktape cannot be interrupted, so a timer that counts processor time ends the program. No output
// is open yet. With no `refusal`, the timer stops.
void set_script_timer(const char* refusal) {
  limit_processor_time(refusal != nullptr ? max_seconds_of_script : 0, refusal, exit_usage);
}

void release_script_block(void* total, void* block) {
  *static_cast<size_t*>(total) -= malloc_usable_size(block);
  free(block);
}

void* resize_script_block(void* total, void* block, size_t size) {
  size_t& bytes = *static_cast<size_t*>(total);
  const size_t earlier = malloc_usable_size(block);
  if (size > earlier && bytes + (size - earlier) > max_script_bytes) return nullptr;
  void* moved = realloc(block, std::max<size_t>(size, 1));
  if (moved != nullptr) bytes += malloc_usable_size(moved) - earlier;
  return moved;
}

void* new_script_block(void* total, size_t size) { return resize_script_block(total, nullptr, size); }

// Duktape aborts if it fails outside a protected call, as it does when memory is short.
duk_ret_t push_scope(duk_context* heap, void* /*nothing*/) {
  duk_push_thread_new_globalenv(heap);
  if (duk_context* scope = duk_get_context(heap, -1); duk_peval_string(scope, scope_prelude) != 0) {
    duk_xmove_top(heap, scope, 1);
    return duk_throw(heap);
  }
  return 1;
}

duk_ret_t call_script(duk_context* scope, void* texts) {
  duk_dup(scope, 0);
  for (const std::string_view text : *static_cast<std::array<std::string_view, 2>*>(texts))
    duk_push_lstring(scope, text.data(), text.size());
  duk_call(scope, 2);
  return 1;
}

InputError script_error(const Script& script, std::string_view cause) {
  if (contains(cause, "alloc failed")) {
    return {script.place,
            fmt::format("scripts are over the limit of {} MiB of memory", max_script_bytes >> 20),
            "keep less in the variables"};
  }
  return {script.place, fmt::format("the script {} failed: {}", quote(abridge(script.text)), abridge(cause)),
          "scripts are ECMAScript 5, with 'var' for 'let', and have only the variables that actions set"};
}

}  // namespace

Scripts::Scripts(size_t scope_count) : scopes_(scope_count) {
  variables_.number_of(std::vector<Index>(scope_count, saved_.number_of("{}")));
}

Scripts::~Scripts() { duk_destroy_heap(heap_); }

duk_context* Scripts::scope_of(const Script& script) {
  if (heap_ == nullptr)
    heap_ =
        duk_create_heap(new_script_block, resize_script_block, release_script_block, &heap_bytes_, nullptr);
  duk_context*& scope = scopes_[script.scope];
  if (scope != nullptr) return scope;
  if (heap_ == nullptr || duk_check_stack(heap_, 2) == 0 ||
      duk_safe_call(heap_, push_scope, nullptr, 0, 1) != 0)
    throw script_error(script, "alloc failed");
  return scope = duk_get_context(heap_, -1);
}

Scripts::Outcome Scripts::run(const Script& script, Index saved) {
  if (const auto known = outcomes_.find({&script, saved}); known != outcomes_.end()) return known->second;
  duk_context* scope = scope_of(script);
  const InputError endless(
      script.place,
      fmt::format("the script {} does not end within the limit of {} s, or {} s for all scripts",
                  quote(abridge(script.text)), max_seconds_of_script, max_seconds_of_scripts),
      "look for an endless loop");
  if (time_spent_ > max_seconds_of_scripts * CLOCKS_PER_SEC) throw InputError(endless);
  const std::string refusal = endless.what() + std::string("\n");
  std::array<std::string_view, 2> texts{script.text, saved_[saved]};
  const std::clock_t start = std::clock();
  set_script_timer(refusal.c_str());
  const bool has_failed = duk_safe_call(scope, call_script, &texts, 0, 1) != 0;
  const std::string answer = duk_safe_to_string(scope, -1);
  duk_pop(scope);
  set_script_timer(nullptr);
  time_spent_ += std::clock() - start;
  if (has_failed || answer.empty()) throw script_error(script, answer);
  const size_t known_count = saved_.size();
  const Outcome outcome{saved_.number_of(answer.substr(1)), answer[0] == '1'};
  if (saved_.size() != known_count) saved_bytes_ += answer.size();
  return outcomes_[{&script, saved}] = outcome;
}

Index Scripts::after(std::span<const Script> actions, Index variables) {
  if (actions.empty()) return variables;
  std::vector<Index> saved = variables_[variables];
  for (const Script& action : actions) saved[action.scope] = run(action, saved[action.scope]).saved;
  return variables_.number_of(saved);
}

bool Scripts::holds(const Script& guard, Index variables) {
  return run(guard, variables_[variables][guard.scope]).is_true;
}

std::string Scripts::describe(Index variables) const {
  std::string text;
  for (const Index saved : variables_[variables]) text += saved == 0 ? "" : saved_[saved];
  return abridge(text);
}

}  // namespace manx::model
