#include "page/parts.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <cmath>

#include "support/text.hpp"

namespace manx::pages {

Html filter_form(const Filter& filter) {
  // The browser must not fill the form in again after Back, since the address does.
  constexpr std::string_view form =
      R"html(<form class="filter" data-rows="{{rows}}" data-noun="{{noun}}" autocomplete="off" hidden>
<input type="search" name="text" aria-label="Search" placeholder="Search, or give a @tag">
{{#choices}}<select name="{{name}}" aria-label="{{any}}"><option value="">{{any}}</option>
{{#options}}<option value="{{value}}">{{label}}</option>{{/options}}</select>
{{/choices}}<output name="count"></output></form>
)html";
  Rows choices;
  for (const Choice& choice : filter.choices) {
    Rows options;
    for (const auto& [value, label] : choice.options) options.push_back({{"value", value}, {"label", label}});
    choices.push_back({{"name", choice.name}, {"any", choice.any}, {"options", std::move(options)}});
  }
  return render(form, {{"rows", filter.rows}, {"noun", filter.noun}, {"choices", std::move(choices)}});
}

Html time_html(std::chrono::system_clock::time_point time) {
  return {fmt::format(R"(<time datetime="{0:%FT%T}Z">{0:%F %T} UTC</time>)", fmt::gmtime(time))};
}

std::string duration_text(double seconds) {
  if (seconds <= 0) return "0 s";
  if (seconds < 0.9995e-3) return fmt::format("{:.0f} µs", seconds * 1e6);
  if (seconds < 0.9995) return fmt::format("{:.3g} ms", seconds * 1e3);
  if (seconds < 59.95) return fmt::format("{:.3g} s", seconds);
  const long long whole = std::llround(seconds);
  return whole < 3600 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                      : fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string count_text(uint64_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string log_text(std::string_view text) {
  // Results hold text that is printable already, so the codes are sought in that form.
  constexpr std::string_view opening = "\\x1b[";
  const std::string whole = printable(text);
  std::string plain;
  size_t copied = 0;
  for (size_t at = whole.find(opening); at != npos; at = whole.find(opening, at + 1)) {
    const size_t last = whole.find_first_not_of("0123456789;:", at + opening.size());
    // GCC follows each colour with K, which clears the rest of the line.
    if (last == npos || (whole[last] != 'm' && whole[last] != 'K')) continue;
    plain.append(whole, copied, at - copied);
    copied = last + 1;
  }
  return plain.append(whole, copied);
}

}  // namespace manx::pages
