#include "tools/ceedling/mocks/options.hpp"

#include <algorithm>
#include <filesystem>

#include "support/text.hpp"
#include "tools/ceedling/project/expansion.hpp"
#include "tools/ceedling/project/file_finder.hpp"
#include "tools/ceedling/source/parsed.hpp"

namespace manx::ceedling {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<const char*, std::string_view> standard_types[] = {
    {"INT", "int,long,int32,int32_t,INT32_T,bool,bool_t,BOOL,BOOL_T"},
    {"INT8", "char,int8,int8_t,INT8_T"},
    {"INT16", "short,int16,int16_t,INT16_T"},
    {"HEX32", "unsigned int,unsigned long,uint32,uint32_t,UINT32,UINT32_T"},
    {"HEX16", "unsigned short,uint16,uint16_t,UINT16,UINT16_T"},
    {"HEX8", "unsigned char,uint8,uint8_t,UINT8,UINT8_T"},
    {"HEX8_ARRAY", "void*"},
    {"STRING", "char*,pCHAR,cstring,CSTRING"},
    {"FLOAT", "float,double"}};

std::vector<std::pair<std::string, std::string>> read_treat_as(const Setting& own) {
  std::vector<std::pair<std::string, std::string>> all;
  for (const auto& [assertion, types] : standard_types) {
    for (const std::string_view type : split(types, ",")) all.emplace_back(type, own[type].text(assertion));
  }
  for (const Setting& entry : own.entries()) all.emplace_back(entry.key, entry.name());
  return all;
}

}  // namespace

MockOptions::MockOptions(const Project& project) {
  const Setting& cmock = project.settings["cmock"];
  is_2_7 = project.release == Release::v1_1;
  prefix = cmock["mock_prefix"].text("Mock");
  suffix = cmock["mock_suffix"].text();
  if (prefix.empty() && suffix.empty())
    cmock["mock_prefix"].refuse("a mock would have the name of its header", "give a prefix or a suffix");
  extension = project.header_extension;
  for (const Setting* plugin : cmock["plugins"].leaves()) {
    plugins.insert(plugin->choice({"expect", "ignore", "ignore_stateless", "ignore_arg", "expect_any_args",
                                   "array", "callback", "cexception", "return_thru_ptr"}));
  }
  if (project.release == Release::v0_31 && project.uses_exceptions) plugins.insert("cexception");

  fails_uncaught = project.release == Release::v0_31 && has("cexception");
  for (const Setting* plugin : project.settings["test_runner"]["plugins"].leaves())
    fails_uncaught |= plugin->name() == "cexception";

  is_ordered = cmock["enforce_strict_ordering"].is_true(true);
  fails_on_unexpected = cmock["fail_on_unexpected_calls"].is_true(true);
  if (!fails_on_unexpected && !has("ignore"))
    cmock["fail_on_unexpected_calls"].refuse("turning this off needs the plugin :ignore",
                                             "add it to :plugins");
  mocks_externs = cmock["treat_externs"].choice({"exclude", "include"}) == "include";
  mocks_inlines = cmock["treat_inlines"].choice({"exclude", "include"}) == "include";
  const Setting& mode = project.settings["project"]["use_test_preprocessor"];
  reads_expanded_text = mode.is_boolean()
                            ? mode.is_true()
                            : contains("mocks all", mode.choice({"none", "tests", "mocks", "all"}));
  needs_prototypes = cmock["when_no_prototypes"].name() == "error";
  compares_unknown_bytes = cmock["memcmp_if_unknown"].is_true(true);
  counts_callbacks = cmock["callback_include_count"].is_true(true);
  checks_before_callback = cmock["callback_after_arg_check"].is_true();
  const std::string rule = cmock["when_ptr"].choice({"compare_data", "compare_ptr", "smart"});
  if (rule != "compare_data") when_ptr = rule == "smart" ? PointerRule::smart : PointerRule::compare_ptr;
  if (when_ptr == PointerRule::compare_ptr && has("array"))
    cmock["when_ptr"].refuse("the plugin :array compares data, and not only pointers", "use :smart");
  weak = cmock["weak"].text();

  treat_as = read_treat_as(cmock["treat_as"]);
  for (const Setting& entry : cmock["treat_as_array"].entries()) treat_as_array[entry.key] = entry.text();
  treat_as_void = cmock["treat_as_void"].texts();
  treat_as_void.emplace_back("void");
  size_types = cmock["array_size_type"].texts();
  size_types.insert(size_types.end(), {"int", "size_t"});
  size_names = cmock["array_size_name"].text("size|len");
  size_name = ruby_regex(size_names, cmock["array_size_name"]);
  for (const Setting* pattern : cmock["strippables"].leaves())
    strippables.push_back(ruby_regex("(^|\\W)(?:" + pattern->text() + ")(?=$|\\W)", *pattern));

  before_original = cmock["includes"].texts();
  for (const char* key : {"unity_helper_path", "unity_helper"}) {
    for (const Setting* helper : cmock[key].leaves()) {
      if (helper->is_boolean()) continue;
      helpers.push_back(full_path(expanded(*helper)));
      if (!fs::exists(helpers.back()))
        helper->refuse("there is no file " + helper->text(), "correct the path");
      if (std::ranges::count(before_original, fs::path(helpers.back()).filename().string()) == 0)
        before_original.push_back(helpers.back());
    }
  }
  std::ranges::copy(cmock["includes_h_pre_orig_header"].texts(), std::back_inserter(before_original));
  after_original = cmock["includes_h_post_orig_header"].texts();
  if (has("cexception")) after_original.emplace_back("CException.h");
  before_header = cmock["includes_c_pre_header"].texts();
  after_header = cmock["includes_c_post_header"].texts();
  include_format = cmock["orig_header_include_fmt"].text("#include \"%s\"");
}

std::string MockOptions::original_of(const std::string& name) const {
  const std::string file = fs::path(name).filename();
  const std::string ending = suffix + extension;
  if (file.size() <= prefix.size() + ending.size() || !file.starts_with(prefix) || !file.ends_with(ending))
    return "";
  return fs::path(name).replace_filename(
      file.substr(prefix.size(), file.size() - prefix.size() - ending.size()) + extension);
}

std::string MockOptions::mock_of(const std::string& header) const {
  return prefix + fs::path(header).stem().string() + suffix + extension;
}

std::string MockOptions::lines_around(const std::string& original) const {
  // A format of the user's is meant for the header's name.
  const bool is_usual = include_format == "#include \"%s\"";
  return "#include \"unity.h\"\n" + include_lines(before_original) +
         replaced(include_format, "%s", is_usual ? original : fs::path(original).filename().string()) + '\n' +
         include_lines(after_original);
}

}  // namespace manx::ceedling
