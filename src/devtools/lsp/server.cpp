#include "devtools/lsp/server.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "devtools/language/features.h"
#include "devtools/language/language_service.h"
#include "devtools/lsp/hover_text.h"
#include "devtools/lsp/json.h"
#include "devtools/lsp/uri.h"
#include "session/format_text.h"

namespace cantrip::devtools::lsp {
namespace {

enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  not_initialized = -32002,
  request_failed = -32803,
};

// The result of a request, or else its error.
struct Reply {
  Reply(Json result = nullptr) : json(std::move(result)) {}
  Reply(ErrorCode code, std::string_view message) : is_error(true) {
    json["code"] = static_cast<int>(code);
    json["message"] = message;
  }
  Reply(const Error& error)
      : Reply(ErrorCode::request_failed, Error{error.place, error.message}.describe()) {}

  Json json;
  bool is_error = false;
};

Reply bad_parameter(std::string_view name) {
  return {ErrorCode::invalid_params,
          session::format_text("the parameter '{}' is missing or malformed", name)};
}

std::string to_text(Json message) {
  message["jsonrpc"] = "2.0";
  // A file's name or text need not be UTF-8.
  return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string response(const Json& id, Reply reply) {
  Json message;
  message["id"] = id;
  message[reply.is_error ? "error" : "result"] = std::move(reply.json);
  return to_text(std::move(message));
}

}  // namespace

class Server::Connection {
 public:
  Connection(session::FileSystem& fs, std::string root) : fs_(fs), service_(fs, std::move(root)) {}

  std::vector<std::string> handle(std::string_view text) {
    const Json message = Json::parse(text, nullptr, false);
    if (message.is_discarded()) return {reject("the message is not valid JSON")};
    const Json& id = member(message, {"id"});
    const bool has_id = id.is_number_integer() || id.is_string();
    const std::optional<std::string> method = read_string(member(message, {"method"}));
    if (!method && (message.contains("result") || message.contains("error"))) return {};
    if (!method || (message.contains("id") && !has_id)) {
      return {response(has_id ? id : Json(),
                       {ErrorCode::invalid_request,
                        "a request needs a method, and an id that is an integer or a string"})};
    }
    Reply reply = dispatch(*method, member(message, {"params"}));
    if (has_id) {
      outbox_.insert(outbox_.begin(), response(id, std::move(reply)));
    } else if (reply.is_error &&
               reply.json["code"] == static_cast<int>(ErrorCode::invalid_params)) {
      // A notification cannot be answered.
      tell_user("window/logMessage",
                session::format_text("{}: {}", *method, reply.json["message"].get<std::string>()));
    }
    return std::exchange(outbox_, {});
  }

  bool has_exited() const { return has_exited_; }
  bool was_shut_down() const { return was_shut_down_; }

 private:
  // The parameters of a method, with those that many methods share taken out.
  struct Request {
    const Json& params;
    std::string uri;
    std::string file;
    language::Position position;
    language::Range range;
  };
  enum class Needs { nothing, file, position, range };
  struct Method {
    Needs needs;
    Reply (Connection::*run)(const Request&);
  };

  Reply dispatch(const std::string& name, const Json& params) {
    static const std::map<std::string_view, Method> methods = {
        {"cantrip/program", {Needs::file, &Connection::program}},
        {"initialize", {Needs::nothing, &Connection::initialize}},
        {"shutdown", {Needs::nothing, &Connection::shut_down}},
        {"textDocument/codeAction", {Needs::range, &Connection::code_actions}},
        {"textDocument/colorPresentation", {Needs::range, &Connection::color_presentation}},
        {"textDocument/completion", {Needs::position, &Connection::completion}},
        {"textDocument/definition", {Needs::position, &Connection::definition}},
        {"textDocument/didChange", {Needs::file, &Connection::did_change}},
        {"textDocument/didClose", {Needs::file, &Connection::did_close}},
        {"textDocument/didOpen", {Needs::file, &Connection::did_open}},
        {"textDocument/didSave", {Needs::nothing, &Connection::did_change_files}},
        {"textDocument/documentColor", {Needs::file, &Connection::colors}},
        {"textDocument/documentHighlight", {Needs::position, &Connection::occurrences}},
        {"textDocument/documentSymbol", {Needs::file, &Connection::symbols}},
        {"textDocument/formatting", {Needs::file, &Connection::format}},
        {"textDocument/hover", {Needs::position, &Connection::hover}},
        {"textDocument/inlayHint", {Needs::range, &Connection::inlay_hints}},
        {"textDocument/prepareRename", {Needs::position, &Connection::prepare_rename}},
        {"textDocument/rangeFormatting", {Needs::range, &Connection::format}},
        {"textDocument/references", {Needs::position, &Connection::references}},
        {"textDocument/rename", {Needs::position, &Connection::rename}},
        {"textDocument/semanticTokens/full", {Needs::file, &Connection::semantic_tokens}},
        {"textDocument/signatureHelp", {Needs::position, &Connection::signature_help}},
        {"workspace/didChangeWatchedFiles", {Needs::nothing, &Connection::did_change_files}},
        {"workspace/symbol", {Needs::nothing, &Connection::workspace_symbols}},
    };
    has_exited_ |= name == "exit";
    if (was_shut_down_) return {ErrorCode::invalid_request, "the server has been shut down"};
    if (!is_initialized_ && name != "initialize") {
      return {ErrorCode::not_initialized, "the first request must be 'initialize'"};
    }
    const auto found = methods.find(name);
    if (found == methods.end()) {
      return {ErrorCode::method_not_found,
              session::format_text("there is no method {}", excerpt(name))};
    }
    const auto [needs, run] = found->second;
    Request request{params};
    if (needs != Needs::nothing) {
      request.uri = read_string(member(params, {"textDocument", "uri"})).value_or("");
      const std::string path = path_of_uri(request.uri);
      if (path.empty() || path.find('\0') != std::string::npos) {
        return bad_parameter("textDocument");
      }
      request.file = fs_.real_path(path);
    }
    const auto position = read_position(member(params, {"position"}));
    const auto range = read_range(member(params, {"range"}));
    if (needs == Needs::position && !position) return bad_parameter("position");
    if (needs == Needs::range && !range) return bad_parameter("range");
    request.position = position.value_or(language::Position{});
    request.range = range.value_or(language::Range{{}, {INT32_MAX, 0}});
    return (this->*run)(request);
  }

  Reply initialize(const Request& request) {
    if (std::exchange(is_initialized_, true)) {
      return {ErrorCode::invalid_request, "the server has already been initialized"};
    }
    const Json& formats =
        member(request.params, {"capabilities", "textDocument", "hover", "contentFormat"});
    style_ = {.is_markdown = std::find(formats.begin(), formats.end(), "markdown") != formats.end(),
              .has_images = member(request.params, {"initializationOptions", "images"}) == true};
    Json result;
    result["capabilities"] = capabilities();
    result["serverInfo"]["name"] = "cantrip";
    return result;
  }

  Reply shut_down(const Request& /*request*/) {
    was_shut_down_ = true;
    return {};
  }

  Reply did_open(const Request& request) {
    std::optional<std::string> text = read_string(member(request.params, {"textDocument", "text"}));
    if (!text) return bad_parameter("text");
    uris_[request.file] = request.uri;
    service_.open(request.file, std::move(*text));
    return publish_diagnostics();
  }

  Reply did_change(const Request& request) {
    if (!service_.is_open(request.file)) return {ErrorCode::invalid_params, "the file is not open"};
    const Json& changes = member(request.params, {"contentChanges"});
    if (!changes.is_array()) return bad_parameter("contentChanges");
    for (const Json& change : changes) {
      const std::optional<std::string> text = read_string(member(change, {"text"}));
      const Json& given = member(change, {"range"});
      const std::optional<language::Range> range = read_range(given);
      if (!text || (!range && !given.is_null())) return bad_parameter("contentChanges");
      service_.edit(request.file, range, *text);
    }
    return publish_diagnostics();
  }

  Reply did_close(const Request& request) {
    service_.close(request.file);
    return publish_diagnostics();
  }

  Reply did_change_files(const Request& /*request*/) {
    service_.rescan();
    return publish_diagnostics();
  }

  // An edit in one file can cause or settle a warning in another, so every file in use is checked.
  // A list is sent if it has changed, or if it is not empty, since editors move or drop old marks.
  Reply publish_diagnostics() {
    std::map<std::string, Json> lists;
    for (const std::string& uri : std::exchange(uris_with_diagnostics_, {})) {
      lists[uri] = Json::array();
    }
    for (const std::string& file : service_.files_in_use()) {
      const std::vector<language::Diagnostic> diagnostics = service_.diagnostics(file);
      if (diagnostics.empty()) continue;
      lists[uris_with_diagnostics_.emplace_back(uri_of(file))] = encode(diagnostics);
    }
    for (auto& [uri, list] : lists) {
      Json params;
      params["uri"] = uri;
      params["diagnostics"] = std::move(list);
      notify("textDocument/publishDiagnostics", std::move(params));
    }
    return {};
  }

  Reply code_actions(const Request& request) {
    Json actions = Json::array();
    for (const language::QuickFix& fix : service_.quick_fixes(request.file, request.range)) {
      Json& action = actions.emplace_back();
      action["title"] = fix.title;
      action["kind"] = "quickfix";
      action["diagnostics"].push_back(encode(fix.diagnostic));
      action["edit"] = workspace_edit({fix.edit});
    }
    return actions;
  }

  Reply completion(const Request& request) {
    return encode(service_.completions(request.file, request.position));
  }

  Reply signature_help(const Request& request) {
    const auto help = service_.signature_help(request.file, request.position);
    return help ? encode(*help) : Json();
  }

  Reply hover(const Request& request) {
    const std::optional<language::Hover> hover = service_.hover(request.file, request.position);
    if (!hover) return {};
    Json result;
    result["range"] = encode(hover->range);
    result["contents"]["kind"] = style_.is_markdown ? "markdown" : "plaintext";
    result["contents"]["value"] = hover_text(*hover, style_);
    return result;
  }

  Reply definition(const Request& request) {
    return locations(service_.definitions(request.file, request.position));
  }

  Reply references(const Request& request) {
    const bool with_definition = member(request.params, {"context", "includeDeclaration"}) == true;
    return locations(service_.references(request.file, request.position, with_definition));
  }

  Reply occurrences(const Request& request) {
    Json result = Json::array();
    for (const language::Range& range : service_.occurrences(request.file, request.position)) {
      result.emplace_back()["range"] = encode(range);
    }
    return result;
  }

  Reply prepare_rename(const Request& request) {
    const Result<language::Range> range = service_.name_to_rename(request.file, request.position);
    return range ? Reply(encode(*range)) : Reply(range.error());
  }

  Reply rename(const Request& request) {
    const std::optional<std::string> name = read_string(member(request.params, {"newName"}));
    if (!name) return bad_parameter("newName");
    const Result<language::Renaming> renaming =
        service_.rename(request.file, request.position, *name);
    if (!renaming) return renaming.error();
    if (!renaming->caution.empty()) tell_user("window/showMessage", renaming->caution);
    return workspace_edit(renaming->edits);
  }

  Reply symbols(const Request& request) { return encode(service_.outline(request.file)); }

  Reply workspace_symbols(const Request& request) {
    const std::optional<std::string> query = read_string(member(request.params, {"query"}));
    if (!query) return bad_parameter("query");
    Json result = Json::array();
    for (const std::string& file : service_.files_in_use()) {
      add_matches(result, file, service_.outline(file), to_lower(*query));
    }
    return result;
  }

  void add_matches(Json& result, const std::string& file,
                   const std::vector<language::OutlineItem>& items,
                   const std::string& query) const {
    for (const language::OutlineItem& item : items) {
      if (to_lower(item.name).find(query) != std::string::npos) {
        Json& symbol = result.emplace_back();
        symbol["name"] = item.name;
        symbol["kind"] = symbol_kind(item.kind);
        symbol["location"] = location({file, item.name_range});
      }
      add_matches(result, file, item.children, query);
    }
  }

  Reply semantic_tokens(const Request& request) {
    return encode_semantic_tokens(service_.highlights(request.file));
  }

  Reply inlay_hints(const Request& request) {
    std::vector<language::Note> notes = service_.notes(request.file);
    std::erase_if(notes, [&](const language::Note& note) {
      return note.position.line < request.range.begin.line ||
             note.position.line > request.range.end.line;
    });
    return encode(notes);
  }

  Reply program(const Request& request) {
    const language::ProgramSummary summary = service_.program(request.file);
    Json result = encode(summary);
    result["uri"] = uri_of(summary.path);
    return result;
  }

  Reply colors(const Request& request) { return encode(service_.swatches(request.file)); }

  Reply color_presentation(const Request& request) {
    const std::optional<uint32_t> rgb = read_color(member(request.params, {"color"}));
    if (!rgb) return bad_parameter("color");
    Json result;
    result.emplace_back()["label"] = std::to_string(language::nearest_color_number(*rgb));
    return result;
  }

  Reply format(const Request& request) {
    constexpr int widest_step = 16;
    const Json& options = member(request.params, {"options"});
    const int width =
        std::clamp(read_count(member(options, {"tabSize"})).value_or(1), 1, widest_step);
    const std::string step =
        member(options, {"insertSpaces"}) == false ? "\t" : std::string(width, ' ');
    Result<std::vector<language::TextEdit>> edits = service_.format(request.file, step);
    if (!edits) return edits.error();
    std::erase_if(*edits, [&](const language::TextEdit& edit) {
      const language::Position start{edit.location.range.begin.line, 0};
      return start.line < request.range.begin.line || start >= request.range.end;
    });
    return encode(*edits);
  }

  // A file that has been open keeps the URI that the client used, which may lead through a link.
  std::string uri_of(const std::string& file) const {
    const auto known = uris_.find(file);
    return known != uris_.end() ? known->second : uri_of_path(file);
  }

  Json location(const language::Location& at) const {
    Json json;
    json["uri"] = uri_of(at.file);
    json["range"] = encode(at.range);
    return json;
  }

  Json locations(const std::vector<language::Location>& list) const {
    Json json = Json::array();
    for (const language::Location& each : list) json.push_back(location(each));
    return json;
  }

  Json workspace_edit(const std::vector<language::TextEdit>& edits) const {
    Json json;
    Json& changes = json["changes"] = Json::object();
    for (const language::TextEdit& edit : edits) {
      changes[uri_of(edit.location.file)].push_back(encode(edit));
    }
    return json;
  }

  void notify(std::string_view method, Json params) {
    Json message;
    message["method"] = method;
    message["params"] = std::move(params);
    outbox_.push_back(to_text(std::move(message)));
  }

  void tell_user(std::string_view method, const std::string& text) {
    constexpr int warning = 2;
    Json params;
    params["type"] = warning;
    params["message"] = text;
    notify(method, std::move(params));
  }

  session::FileSystem& fs_;
  language::LanguageService service_;
  HoverStyle style_;
  std::map<std::string, std::string> uris_;  // by real path
  std::vector<std::string> uris_with_diagnostics_;
  std::vector<std::string> outbox_;
  bool is_initialized_ = false;
  bool was_shut_down_ = false;
  bool has_exited_ = false;
};

Server::Server(session::FileSystem& fs, std::string root)
    : connection_(std::make_unique<Connection>(fs, std::move(root))) {}
Server::~Server() = default;

std::vector<std::string> Server::handle(std::string_view message) {
  return connection_->handle(message);
}

std::string Server::reject(std::string_view reason) {
  return response(nullptr, {ErrorCode::parse_error, reason});
}

bool Server::has_exited() const { return connection_->has_exited(); }
bool Server::was_shut_down() const { return connection_->was_shut_down(); }

}  // namespace cantrip::devtools::lsp
