#include "session/hooks.hpp"
#include <algorithm>
#include <map>
#include <utility>

namespace manx {

namespace {

constexpr std::string_view pass_over_name = "pass_over";

}  // namespace

Address Hooks::pass_over_entry(const Image& image) {
  const auto found = image.hooks().find(pass_over_name);
  return found != image.hooks().end() ? found->second : 0;
}

Hooks::Hooks(const Image& image, const std::set<std::string>& wanted) {
  std::map<std::string_view, Address> left = image.hooks();
  const auto take = [&](std::string_view name) {
    const auto node = left.extract(name);
    return node ? node.mapped() : 0;
  };
  left.erase(pass_over_name);
  more_steps_ = take("more_steps");
  if (left.empty()) return;
  open_ = take("open");
  close_ = take("close");
  origin_ = image.function_of(Test{.entry = open_}) & ~Address{3};
  stack_ = take("stack");
  const Address coverage = take("coverage");
  const Address heap = take("heap");
  const Address mock = take("mock");
  const Address tasks = take("tasks");

  // From the outermost. What the others allocate is no leak of the test's, nor is their stack its stack.
  if (coverage != 0 && wanted.contains("coverage")) always_.push_back(coverage);
  for (const auto& hook : left) always_.push_back(hook.second);
  if (heap != 0) always_.push_back(heap);
  // It destroys the objects that the test gave it, which would be leaks.
  if (mock != 0) always_.push_back(mock);
  // The tasks that it waits for still use the fakes and the heap.
  if (tasks != 0) always_.push_back(tasks);
  if (stack_ != 0 && wanted.contains("stack")) always_.push_back(std::exchange(stack_, 0));
  if (always_.size() >= MANX_WIRE_HOOKS)
    throw InputError({image.path()}, "the image has too many hooks", "build it with this runner's Manx");
}

std::string Hooks::arguments(const Test& test, bool has_arguments, bool is_scenario) const {
  const auto offset = [&](Address entry) { return entry != 0 ? static_cast<int32_t>(entry - origin_) : 0; };
  wire::Hooks hooks{offset(test.suite->setup),
                    offset(test.suite->teardown),
                    offset(close_),
                    {},
                    has_arguments,
                    is_scenario};
  int32_t* next = std::ranges::transform(always_, hooks.features, offset).out;
  if (adds_stack(test)) *next = offset(stack_);
  return std::string(bytes_of(hooks));
}

}  // namespace manx
