// json_reports.hpp: what --json writes. docs/usage-models.md lists the members.
#pragma once
#include "tools/model/certify/certificate.hpp"

namespace manx::model {

std::string analysis_json(const Model& model, const Analysis& analysis);
std::string certificate_json(const Model& model, const Certificate& certificate);
std::string error_json(const std::string& error);

}  // namespace manx::model
