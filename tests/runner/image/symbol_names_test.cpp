#include "image/symbol_names.hpp"

#include <manx/test.h>

TEST(symbol_names, give_back_what_the_user_wrote) {
  const auto name = [](std::string_view function) {
    return manx::written_name(function).value_or("nothing");
  };
  CHECK_EQ(name(__func__), "symbol_names.give_back_what_the_user_wrote");
  CHECK_EQ(name(manx::symbol_of({"led", "dims", true}) + ".constprop.0"), "led.dims");
  CHECK_EQ(name("app::" + manx::symbol_of({"led", "dims", true}) + "(int, char const*)"), "led.dims");
  CHECK_EQ(name("manx_0teardown_led"), "TEARDOWN(led)");
  CHECK_EQ(name("manx_main"), "nothing");
  CHECK(manx::parse_test_symbol(manx::symbol_of({"led", "dims", true}))->is_body);
  CHECK_FALSE(manx::parse_test_symbol(manx::symbol_of({"led", "body"}))->is_body);
}
