// image_reader.hpp: adds to a program what only the images show.
//
// The sources were each read with one command. The images may compile them with other macros too, or include
// them in a test, and their compiler may take code that libclang does not.
#pragma once
#include <deque>

#include "tools/instrument/built_image.hpp"
#include "tools/paths/source/program.hpp"

namespace manx::paths {

// `files` are the real paths of all that is under test. Throws InputError or RigError.
void add_from_images(Program& program, const std::set<std::string>& files,
                     const std::deque<instrument::BuiltImage>& images);

}  // namespace manx::paths
