// documents.hpp: GraphWalker's two file formats, each read into the shape of its JSON.
//
// Each model, vertex and edge gets a member "@line", which holds its line in the file.
#pragma once
#include <nlohmann/json.hpp>
#include <string_view>

namespace manx::model {

constexpr std::string_view give_graphwalker = "give a file as GraphWalker Studio or yEd saves it";

// Each throws InputError.
nlohmann::json parse_walker_json(std::string_view text, std::string_view file);
nlohmann::json parse_graphml(std::string_view text, std::string_view file);

}  // namespace manx::model
