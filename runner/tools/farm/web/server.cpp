// server.cpp: `manx farm serve`. It only reads, and only this machine can reach it.
#include <fmt/format.h>
#include <httplib.h>

#include <filesystem>

#include "history/format.hpp"
#include "support/text.hpp"
#include "system/descriptor.hpp"
#include "system/files.hpp"
#include "system/interruption.hpp"
#include "tools/farm/commands.hpp"
#include "tools/farm/folder.hpp"
#include "tools/farm/web/farm_pages.hpp"

namespace manx::farm {
namespace {

namespace fs = std::filesystem;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* plain_text = "text/plain; charset=utf-8";

struct ServeOptions {
  std::string out = folder::usual;
  int port = 8372;
};

// Any web site can make its own name lead to this machine, but the browser then still sends that name.
bool asks_for_loopback(const httplib::Request& request) {
  const std::string host = lower_case(request.get_header_value("Host"));
  const std::string name = host.ends_with(']') ? host : host.substr(0, host.rfind(':'));
  return name == loopback || name == "localhost" || name == "[::1]";
}

// Only what a run left, and nothing that a link leads out to. It is never sent as a page.
bool send_file(const std::string& out, const std::string& address, httplib::Response& response) {
  std::error_code missing;
  const std::string path = fs::canonical(out + address, missing);
  if (missing || !(path.starts_with(out + "runs/") || path == out + "junit.xml") ||
      !fs::is_regular_file(path, missing))
    return false;
  const auto file = std::make_shared<Descriptor>(open_to_read(path));
  if (!*file) return false;
  const uint64_t size = status_of(*file).value_or(FileStatus()).size;
  const char* type =
      path.ends_with(".gz") || contains(address, "/images/") ? "application/octet-stream" : plain_text;
  const auto send_part = [file](size_t offset, size_t length, httplib::DataSink& sink) {
    const std::string block = read_at(*file, offset, std::min<size_t>(length, 65536));
    return !block.empty() && sink.write(block.data(), block.size());
  };
  size == 0 ? response.set_content("", type)
            : response.set_content_provider(static_cast<size_t>(size), type, send_part);
  return true;
}

void answer_request(const std::string& out, const httplib::Request& request, httplib::Response& response) {
  const auto refuse = [&](int status, std::string_view why) {
    response.status = status;
    response.set_content(fmt::format("{}\n", why), plain_text);
  };
  if (!asks_for_loopback(request)) return refuse(403, "ask for localhost");
  if (request.method != "GET" && request.method != "HEAD") return refuse(405, "these pages can only be read");
  // httplib trusts a range, and its Brotli takes longer than the whole page may.
  auto& plain = const_cast<httplib::Request&>(request);
  plain.ranges.clear();
  plain.headers.erase("Accept-Encoding");
  const std::string address = (request.path.ends_with('/') ? request.path + "index.html" : request.path)
                                  .substr(request.path.empty() ? 0 : 1);
  const bool is_script = address.ends_with(".js");
  const auto send = [&](const std::string& text) {
    response.set_content(text, is_script ? "text/javascript" : "text/html; charset=utf-8");
  };
  try {
    // The files of the pages may be older than the history.
    if (!address.ends_with(".html") && !address.ends_with(".html.js") && send_file(out, address, response))
      return;
    if (!fs::exists(out + folder::history)) {
      const PageContent content = FarmPages::notice("The farm has not run yet");
      return send(address == news_file ? news_script("", false)
                  : is_script          ? update_script(content)
                                       : whole_page(content, address, ""));
    }
    const auto database = history::open_history(out + folder::history, history::Database::Access::read);
    // One page sees one state of a run that goes on.
    database->execute("BEGIN");
    const std::optional<std::string> file = FarmPages(*database, out, true).file_at(address);
    file ? send(*file) : refuse(404, "there is no such page");
  } catch (const std::exception& error) {
    if (!address.ends_with(".html")) return refuse(503, error.what());
    response.status = 503;
    send(whole_page(FarmPages::notice("The results cannot be read", error.what()), address, "error"));
  }
}

ExitCode serve_farm(const ServeOptions& options) {
  if (!fs::is_directory(options.out))
    throw InputError({options.out}, "there is no such folder",
                     "give the one that 'manx farm run' has as its --out");
  const std::string out = fs::canonical(options.out) / "";
  if (fs::exists(out + folder::history))
    history::open_history(out + folder::history, history::Database::Access::read);
  handle_signals();
  httplib::Server server;
  // The library's own choice would let a second server share the port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_keep_alive_max_count(1);
  // Without the last, any web site could load a page's update as a script of its own.
  server.set_default_headers({{"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"},
                              {"Cross-Origin-Resource-Policy", "same-origin"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    answer_request(out, request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const int port = options.port == 0 ? server.bind_to_any_port(loopback) : options.port;
  if (port < 0 || (options.port != 0 && !server.bind_to_port(loopback, port)))
    throw RigError(fmt::format("cannot listen on port {}: {}", options.port, system_reason()),
                   "choose another with --port");
  print_output(fmt::format("serving {} at http://{}:{}/\n", printable(options.out), loopback, port));
  std::atomic<bool> has_ended = false;
  const std::jthread listener([&] {
    server.listen_after_bind();
    has_ended = true;
  });
  while (!has_ended) {
    was_interrupted() ? server.stop() : void(wait_readable({}, Clock::now() + 1s));
    std::this_thread::sleep_for(5ms);
  }
  if (!was_interrupted()) throw RigError("the server stopped listening", "start it again");
  return exit_interrupted;
}

}  // namespace

Command serve_subcommand() {
  const auto options = std::make_shared<ServeOptions>();
  const auto take_port = [options](const std::string& text) {
    options->port = static_cast<int>(read_number(text, "--port", 0, 65535));
  };
  return {"serve",
          "Show a farm's results as live pages, to this machine only",
          "manx farm serve results --port 8372",
          {text_option("[DIR]", "", "The folder of the results (farm-results)", options->out),
           text_option("--out", "DIR", "", options->out),
           {"--port", "N", "The TCP port to listen on; 0 for any that is free (8372)", take_port}},
          [options] { return serve_farm(*options); }};
}

}  // namespace manx::farm
