#include "engine/forms.hpp"

#include <algorithm>

#include "core/format.hpp"

namespace scrutineer::engine {
namespace {

void shift_positions(expr::Term& node, size_t by) {
  node.position += by;
  for (expr::Term& operand : node.operands) shift_positions(operand, by);
}

template <typename... Terms>
expr::Term combined(const Toml& source, expr::Op op, Terms... operands) {
  expr::Term node{.op = op, .depth = 1 + std::max({operands.depth...})};
  if (node.depth > expr::deepest_term) source.fail(formatted("{} is too long.", source.key));
  (node.operands.push_back(std::move(operands)), ...);
  node.position = node.operands[0].position;
  return node;
}

expr::Term fixed_text(std::string_view text) { return {.op = expr::Op::text, .text = text}; }

}  // namespace

expr::Term FormReader::parse(const Toml& text, expr::Term (*parser)(std::string_view)) {
  const size_t start = end_;
  end_ += text.text().size() + 1;
  texts_.emplace_back(&text, start);
  try {
    expr::Term node = parser(text.text());
    if (start > 0) shift_positions(node, start);
    return node;
  } catch (const expr::Error& error) {
    throw expr::Error(error.what(), start + error.position);
  }
}

std::pair<const Toml*, size_t> FormReader::locate(size_t position) const {
  const auto found =
      std::find_if(texts_.rbegin(), texts_.rend(), [&](const auto& text) { return text.second <= position; });
  return {found->first, position - found->second};
}

expr::Term FormReader::joined(const Toml& list, expr::Op op) {
  if (list.items().empty()) list.fail(formatted("{} needs at least one condition.", list.key));
  expr::Term whole = condition(list.items()[0]);
  for (const Toml& item : list.items().subspan(1))
    whole = combined(list, op, std::move(whole), condition(item));
  return whole;
}

expr::Term FormReader::cases(std::span<const Toml>& rest, bool are_sentences) {
  const Toml& first = rest.front();
  std::vector<expr::Term> conditions;
  std::vector<expr::Term> results;
  while (results.size() == conditions.size()) {
    if (rest.empty() || rest[0].kind != Toml::Kind::table || rest[0].find("add") != nullptr)
      first.fail("these cases need a last one without `when`, for where none of the others holds.");
    const Toml& one = rest[0];
    rest = rest.subspan(1);
    are_sentences ? one.allow_only({"when", "say", "add"}) : one.allow_only({"when", "is", "say"});
    const Toml* say = one.find("say");
    if ((say == nullptr) == (one.find("is") == nullptr))
      one.fail(are_sentences ? "a sentence needs `say` or `add`." : "a case needs either `is` or `say`.");
    if (const Toml* when = one.find("when")) conditions.push_back(condition(*when));
    results.push_back(say != nullptr ? message(*say) : value(one.required("is")));
  }
  expr::Term whole = std::move(results.back());
  for (size_t i = conditions.size(); i-- > 0;)
    whole = combined(first, expr::Op::condition, std::move(conditions[i]), std::move(results[i]),
                     std::move(whole));
  return whole;
}

expr::Term FormReader::value(const Toml& source) {
  if (source.kind == Toml::Kind::table) {
    source.allow_only({"all", "any"});
    if (source.table().size() != 1) source.fail(formatted("{} needs either `all` or `any`.", source.key));
    const Toml& list = source.table()[0];
    return joined(list, list.key == "all" ? expr::Op::logical_and : expr::Op::logical_or);
  }
  if (source.kind != Toml::Kind::array) return parse(source, expr::parse_expression);
  std::span<const Toml> rest = source.items();
  if (rest.empty() || rest[0].kind != Toml::Kind::table) {
    source.fail(formatted(
        "a list here holds cases, each with `when` and `is`. For conditions, write {0}.all or {0}.any.",
        source.key));
  }
  expr::Term whole = cases(rest, false);
  if (!rest.empty()) rest[0].fail("this case is never reached, since the one above it has no `when`.");
  return whole;
}

expr::Term FormReader::condition(const Toml& source) {
  return source.kind == Toml::Kind::array ? joined(source, expr::Op::logical_and) : value(source);
}

expr::Term FormReader::requirement(const Toml& rule) {
  const Toml* require = rule.find("require");
  const Toml* forbid = rule.find("forbid");
  if (forbid == nullptr) return condition(rule.required("require"));
  expr::Term avoided = combined(*forbid, expr::Op::logical_not, joined(*forbid, expr::Op::logical_or));
  if (require == nullptr) return avoided;
  return combined(*require, expr::Op::logical_and, condition(*require), std::move(avoided));
}

expr::Term FormReader::message(const Toml& source) {
  using expr::Op;
  if (source.kind != Toml::Kind::array) return parse(source, expr::parse_template);
  std::span<const Toml> rest = source.items();
  if (rest.empty()) source.fail(formatted("{} needs at least one sentence.", source.key));
  std::optional<expr::Term> whole;
  const auto spaced = [&](expr::Term sentence) {
    return whole ? combined(source, Op::interpolation, fixed_text(" "), std::move(sentence)) : sentence;
  };
  while (!rest.empty()) {
    const Toml& item = rest[0];
    expr::Term part;
    if (item.kind != Toml::Kind::table) {
      part = spaced(parse(item, expr::parse_template));
      rest = rest.subspan(1);
    } else if (const Toml* added = item.find("add")) {
      item.allow_only({"when", "add"});
      if (!whole) item.fail("`add` needs a sentence above it, which is always said.");
      expr::Term when = condition(item.required("when"));
      part = combined(source, Op::condition, std::move(when), spaced(message(*added)), fixed_text(""));
      rest = rest.subspan(1);
    } else {
      part = spaced(cases(rest, true));
    }
    whole = whole ? combined(source, Op::interpolation, std::move(*whole), std::move(part)) : std::move(part);
  }
  return std::move(*whole);
}

}  // namespace scrutineer::engine
