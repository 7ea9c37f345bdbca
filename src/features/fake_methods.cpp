// fake_methods.cpp: the fakes of C++ objects, one for each method of each object that a test uses.
//
// They lie in the fakes' memory and not in the object, which may be gone before the test is over.
#include "fake_store.hpp"

using namespace manx::fakes;
using manx::features::Failure;

namespace {

// Its last call follows. Only such a fake has no `function`.
struct MethodFake {
  ManxFake fake;
  ManxFakeState state;
  const bool* owner;
};

const ManxFake* find_method(const bool* owner) {
  const ManxFake* fake = first_used();
  while (fake != nullptr &&
         (fake->function != nullptr || reinterpret_cast<const MethodFake*>(fake)->owner != owner))
    fake = fake->state->next_used;
  return fake;
}

const ManxFake* find_or_add_method(bool* is_known, const char* name, size_t call_bytes, size_t call_alignment,
                                   size_t result_bytes) {
  const Lock lock;
  // A new object may lie where an earlier one did.
  if (const ManxFake* known = *is_known ? find_method(is_known) : nullptr) return known;
  auto* const method =
      static_cast<MethodFake*>(take_for_setting(sizeof(MethodFake) + call_alignment - 1 + call_bytes));
  if (method == nullptr) return nullptr;
  ManxFake& fake = method->fake;
  fake.name = name;
  fake.state = &method->state;
  fake.last_call = reinterpret_cast<void*>(align_up(reinterpret_cast<uintptr_t>(method + 1), call_alignment));
  fake.call_bytes = call_bytes;
  fake.call_alignment = call_alignment;
  fake.result_bytes = result_bytes;
  method->owner = is_known;
  *is_known = true;
  use(&fake);
  return &fake;
}

}  // namespace

const ManxFake* manx_fake_of_method(bool* is_known, const char* name, size_t call_bytes,
                                    size_t call_alignment, size_t result_bytes) {
  if (const ManxFake* fake = find_or_add_method(is_known, name, call_bytes, call_alignment, result_bytes))
    return fake;
  blame_memory(Failure() << name << " cannot be faked for one more object").end_test(nullptr);
}

void manx_fake_lacks_result(const ManxFake* fake, const void* caller) {
  (Failure() << fake->name << " has no result, and its type has no default. Give it one with RETURNS")
      .end_test(caller);
}
