#pragma once

#include <set>

#include "core/path.hpp"
#include "io/tree_view.hpp"

namespace scrutineer::io {

/// A tree that does not list some files. They can still be opened.
class WithoutTree : public TreeView {
 public:
  WithoutTree(std::shared_ptr<const Tree> tree, std::set<std::string> paths)
      : TreeView(std::move(tree)), paths_(std::move(paths)) {}

  std::vector<Entry> list(const std::string& folder) const override {
    std::vector<Entry> entries = TreeView::list(folder);
    std::erase_if(entries,
                  [&](const Entry& entry) { return paths_.contains(join_path(folder, entry.name)); });
    return entries;
  }

 private:
  std::set<std::string> paths_;
};

}  // namespace scrutineer::io
