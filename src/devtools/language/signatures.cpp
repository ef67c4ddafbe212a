#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "devtools/language/features.h"

namespace cantrip::devtools::language {
namespace {

std::string_view comment_text(std::string_view comment) {
  if (comment.starts_with("--[[") && comment.ends_with("]]")) {
    return trim(comment.substr(4, comment.size() - 6));
  }
  comment.remove_prefix(std::min(comment.find_first_not_of("-/"), comment.size()));
  return trim(comment);
}

}  // namespace

std::string Signature::text() const {
  std::string list;
  for (const std::string& parameter : parameters) {
    list += concat(list.empty() ? "" : ", ", parameter);
  }
  return concat(name, '(', list, ')');
}

std::vector<Signature> signatures_of(const api::ApiFunction& function) {
  std::vector<Signature> signatures;
  for (std::string_view form : function.forms()) {
    Signature signature{std::string(function.name), {}, std::string(function.help)};
    while (!form.empty()) {
      const std::string_view parameter = form.substr(0, form.find(','));
      signature.parameters.emplace_back(trim(parameter));
      form.remove_prefix(std::min(parameter.size() + 1, form.size()));
    }
    signatures.push_back(std::move(signature));
  }
  return signatures;
}

Signature signature_of(const Analysis& analysis, const lang::Reference& definition) {
  const lang::Function& function = *function_of(&definition);
  Signature signature{
      analysis.to_utf8(function.name.empty() ? definition.symbol->name : function.name),
      {},
      comment_on(analysis, definition)};
  for (const lang::Local* parameter : function.parameters) {
    const bool is_implicit = parameter->span.begin == parameter->span.end;
    if (!is_implicit) signature.parameters.push_back(analysis.to_utf8(parameter->name));
  }
  if (function.is_vararg) signature.parameters.emplace_back("...");
  return signature;
}

std::string comment_on(const Analysis& analysis, const lang::Reference& definition) {
  const std::vector<lang::Span>& comments = analysis.tree().comments;
  const auto after = std::partition_point(comments.begin(), comments.end(), [&](const auto& each) {
    return each.begin < definition.span.begin;
  });
  const auto file_of = [&](const lang::Span& span) {
    return analysis.source().place(span.line).file;
  };
  const lang::Span line = analysis.line_around(definition.span.begin);

  auto first = after;
  for (int below = line.begin; first != comments.begin(); --first) {
    const lang::Span& comment = first[-1];
    const int start = analysis.line_around(comment.begin).begin;
    const bool is_just_above = analysis.line_around(comment.end).end + 1 == below &&
                               trim(analysis.code({comment.end, below})).empty() &&
                               trim(analysis.code({start, comment.begin})).empty();
    if (!is_just_above || trim(analysis.code(comment)) == "-->8" ||
        file_of(comment) != file_of(definition.span)) {
      break;
    }
    below = start;
  }
  const bool is_beside = first == after && after != comments.end() && after->begin < line.end;
  std::string text;
  for (auto comment = first; comment != (is_beside ? after + 1 : after); ++comment) {
    text += concat(comment_text(analysis.code(*comment)), '\n');
  }
  return analysis.to_utf8(trim(text));
}

std::optional<SignatureHelp> help_with_call(const Analysis& analysis, int cursor) {
  const auto site = analysis.index().call_at(cursor);
  if (!site) return std::nullopt;
  const lang::Call& call = *site->call;
  // Someone who is writing the body of a function has no use for the call that it is passed to.
  for (const lang::Expression* argument : call.arguments) {
    if (argument->kind == lang::Kind::function && argument->span.contains(cursor)) {
      return std::nullopt;
    }
  }
  const lang::Expression& callee = call.method != nullptr ? *call.method : *call.callee;
  const lang::Symbol* symbol = analysis.index().symbol_of(callee);
  if (symbol == nullptr) return std::nullopt;

  SignatureHelp help{.parameter = site->argument};
  if (const api::ApiFunction* function = api_function_of(symbol)) {
    help.forms = signatures_of(*function);
  } else {
    const auto& mentions = symbol->references;
    const auto mention = std::find_if(mentions.begin(), mentions.end(),
                                      [&](const auto* each) { return each->node == &callee; });
    const lang::Reference* definition = analysis.definition_of(**mention);
    const lang::Function* defined = function_of(definition);
    if (defined == nullptr) return std::nullopt;
    help.forms = {signature_of(analysis, *definition)};
    // A colon passes the object as the first argument, and declares `self` as the first parameter.
    std::vector<std::string>& parameters = help.forms.front().parameters;
    const bool hides_self = defined->name.find(':') != std::string::npos;
    if (hides_self && call.method == nullptr) parameters.insert(parameters.begin(), "self");
    if (!hides_self && call.method != nullptr) ++help.parameter;
  }
  // The longest form is listed first, and it is the one that more arguments may still be added to.
  const std::vector<std::string>& parameters = help.forms.front().parameters;
  if (!parameters.empty() && parameters.back() == "...") {
    help.parameter = std::min(help.parameter, parameters.size() - 1);
  }
  return help;
}

}  // namespace cantrip::devtools::language
