#include "page/shell.hpp"

#include "page/markup.hpp"
#include "page/shared_script.hpp"
#include "page/shared_style.hpp"

namespace manx::pages {
namespace {

constexpr std::string_view head_template = R"html(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'{{#loads}} 'self' file:{{/loads}}{{#connects}}; connect-src 'self'{{/connects}}">
<title>{{title}}</title>
<style>{{style}}</style>
<script>{{script}}</script>
</head>
)html";

}  // namespace

std::string page_head(const Shell& shell) {
  return render(head_template, {{"title", shell.title},
                                {"style", Html{std::string(shared_style).append(shell.style)}},
                                {"script", Html{std::string(shared_script)}},
                                {"connects", shell.asks_server},
                                {"loads", shell.loads_scripts}})
      .markup;
}

}  // namespace manx::pages
