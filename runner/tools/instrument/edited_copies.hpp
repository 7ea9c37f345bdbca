// edited_copies.hpp: writes the files of a unit with their edits, and gives the command that compiles them.
//
// GCC cannot be told to read one file in place of another. So each file that leads to an edited one is copied
// too, with its #include lines changed. A #line gives every copy the name and the lines of its original.
#pragma once
#include <filesystem>
#include <string_view>

#include "tools/instrument/parsed_unit.hpp"

namespace manx::instrument {

// `prelude` comes before all of the unit's own code. The result's object lies in `folder`, and has the name
// of the original. Throws InputError.
CompileEntry write_edited_copies(const UnitFiles& unit, const FileEdits& edits, std::string_view prelude,
                                 const std::filesystem::path& folder);

}  // namespace manx::instrument
