#include "tools/farm/jobs/order.hpp"

#include <nlohmann/json.hpp>

#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/output_file.hpp"

namespace manx::farm {
namespace {

using OrderJson = nlohmann::json;

// Paths and arguments may be any bytes, which JSON's strings cannot hold.
std::string bytes_in(const OrderJson& quoted) { return unquote(quoted.get<std::string>()).value(); }

}  // namespace

std::string order_line(const Order& order) {
  OrderJson parts = OrderJson::array();
  for (const Part& part : order.parts) {
    OrderJson values = OrderJson::array();
    for (const auto& [key, series] : part.earlier.series) {
      for (const EarlierValue& value : series)
        values.push_back({key.first, key.second, value.run, value.least, value.most, value.unit});
    }
    parts.push_back({part.board, quote(part.image), part.plan, std::move(values), part.earlier.this_run});
  }
  return OrderJson{MANX_VERSION,
                   quote(order.farm_text),
                   quote(order.limits_text),
                   quote(order.farm_folder),
                   quote(order.run_folder),
                   order.subject,
                   order.is_second_try,
                   parts}
             .dump() +
         '\n';
}

Order read_order(std::string_view line) {
  const OrderJson fields = OrderJson::parse(line, nullptr, false);
  if (!fields.is_array() || fields.empty() || fields[0] != MANX_VERSION)
    throw InputError({}, "the job's order is not from Manx " MANX_VERSION,
                     "install one release on every node");
  Order order{bytes_in(fields.at(1)), bytes_in(fields.at(2)), bytes_in(fields.at(3)),
              bytes_in(fields.at(4)), fields.at(5),           fields.at(6)};
  for (const OrderJson& part : fields.at(7)) {
    order.parts.push_back({part.at(0), bytes_in(part.at(1)), part.at(2), {part.at(4).get<int64_t>()}});
    for (const OrderJson& value : part.at(3)) {
      order.parts.back()
          .earlier.series[{value.at(0).get<std::string>(), value.at(1).get<std::string>()}]
          .push_back({value.at(2), value.at(3), value.at(4), value.at(5)});
    }
  }
  return order;
}

std::string plan_text(const Plan& plan, const Indexes& chosen, const Image& image) {
  const auto call = [&](const Test* test, const std::string& name, const std::string& arguments) {
    return OrderJson{test - image.tests().data(), quote(name), quote(arguments)};
  };
  OrderJson jobs = OrderJson::array();
  for (const size_t index : chosen) {
    const Job& job = plan[index];
    OrderJson calls = OrderJson::array({call(job.test, job.own_name, job.arguments)});
    calls[0].push_back(job.tags);
    for (const Step& step : job.steps) calls.push_back(call(step.test, step.name, step.arguments));
    jobs.push_back(std::move(calls));
  }
  return jobs.dump();
}

Plan read_plan(std::string_view text, const Image& image) {
  Plan plan;
  for (const OrderJson& calls : OrderJson::parse(text)) {
    std::vector<Step> steps;
    for (const OrderJson& call : calls)
      steps.push_back({&image.tests().at(call.at(0)), bytes_in(call.at(1)), bytes_in(call.at(2))});
    plan.push_back({.test = steps.at(0).test,
                    .own_name = steps[0].name,
                    .arguments = steps[0].arguments,
                    .steps = {steps.begin() + 1, steps.end()}});
    for (const OrderJson& tag : calls.at(0).at(3)) plan.back().tags.push_back(intern(tag.get<std::string>()));
  }
  return plan;
}

void send_note(const Note& note) {
  const std::string text = printable(note.text);
  write_all(stdout_fd, '!' + OrderJson{note.kind, note.part, text}.dump() + '\n');
}

std::optional<Note> read_note(std::string_view line) {
  const OrderJson fields =
      line.starts_with("![") ? OrderJson::parse(line.substr(1), nullptr, false) : OrderJson();
  if (!fields.is_array()) return std::nullopt;
  return Note{fields.at(0), fields.at(1), fields.at(2)};
}

}  // namespace manx::farm
