#include "report/node_tree.hpp"

#include <map>
#include <span>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace scrutineer::report {
namespace {

/// Deeper nodes are listed flat: browsers limit nesting, and a phone runs out of width.
constexpr uint32_t deepest_branch = 24;

/// By node path, worst first.
using Faults = std::map<std::string_view, std::vector<const Finding*>>;

Faults faults_in(const Portrait::Model& model, const TargetReport& target) {
  Faults faults;
  for (const Finding& finding : target.findings) {
    const Location& at = finding.location;
    const std::string& file = at.inner.empty() ? at.path : at.inner;
    if (!at.node.empty() && (file == model.file || file.ends_with("/" + model.file))) {
      faults[at.node].push_back(&finding);
    }
  }
  return faults;
}

struct Marks {
  std::span<const Finding* const> findings;
  bool leads_to_fault = false;
};

std::vector<Marks> mark(const Portrait::Model& model, const Faults& faults) {
  struct Ancestor {
    size_t index;
    size_t path_length;
  };
  std::vector<Marks> marks(model.nodes.size());
  std::vector<Ancestor> ancestors;
  std::string path;
  for (size_t index = 0; index < model.nodes.size(); ++index) {
    const Portrait::Node& node = model.nodes[index];
    ancestors.resize(node.depth);
    // A node's path leaves out the root.
    path.resize(node.depth > 1 ? ancestors.back().path_length : 0);
    path.append(node.depth > 1 ? "/" : "").append(node.name);
    if (const auto found = faults.find(path); found != faults.end()) {
      marks[index].findings = found->second;
      for (const Ancestor& ancestor : ancestors) marks[ancestor.index].leads_to_fault = true;
    }
    ancestors.push_back({index, path.size()});
  }
  return marks;
}

std::string label_of(const Portrait::Node& node, const Marks& marks) {
  std::string label = node.is_mesh ? html_text(node.name) : "<b>" + html_text(node.name) + "</b>";
  if (node.triangles > 0) label += " <small>" + grouped(static_cast<double>(node.triangles)) + "</small>";
  const RuleInfo* previous = nullptr;
  for (const Finding* finding : marks.findings) {
    if (std::exchange(previous, finding->rule) == finding->rule) continue;
    label += formatted(R"( <span class="badge {}" title="{}">{}</span>)", level_name(finding->level),
                       html_text(finding->message), html_text(finding->rule->id));
  }
  return label;
}

std::string tree_of(const Portrait::Model& model, const Faults& faults) {
  const std::vector<Marks> marks = mark(model, faults);
  std::string html;
  uint32_t open_branches = 0;
  for (size_t index = 0; index < model.nodes.size(); ++index) {
    const Portrait::Node& node = model.nodes[index];
    const uint32_t next_depth = index + 1 < model.nodes.size() ? model.nodes[index + 1].depth : 0;
    if (next_depth > node.depth && node.depth < deepest_branch) {
      html += formatted("<details{}><summary>{}</summary>",
                        node.depth == 0 || marks[index].leads_to_fault ? " open" : "",
                        label_of(node, marks[index]));
      ++open_branches;
    } else {
      html += "<p>" + label_of(node, marks[index]) + "</p>";
    }
    for (; open_branches > next_depth; --open_branches) html += "</details>";
  }
  return formatted(
      "<details{}><summary>{} <small>{}{}</small></summary>"
      "<div class=\"tree\">{}</div></details>\n",
      faults.empty() ? "" : " open", html_text(model.file), counted(model.nodes.size(), "node"),
      faults.empty() ? "" : formatted(", {} with findings", faults.size()), html);
}

}  // namespace

std::string node_trees(const Portrait& portrait, const TargetReport& target) {
  std::string trees;
  for (const Portrait::Model& model : portrait.models) {
    const Faults faults = faults_in(model, target);
    if (trees.empty() || !faults.empty()) trees += tree_of(model, faults);
  }
  if (trees.empty()) return "";
  return "<section class=\"wide\"><h3>Nodes</h3>" + trees +
         "<p class=\"legend\">Nulls are bold. Numbers are triangles, with those below.</p></section>\n";
}

}  // namespace scrutineer::report
