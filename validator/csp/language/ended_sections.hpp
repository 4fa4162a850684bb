#pragma once

#include <functional>
#include <utility>

#include "csp/language/expansion.hpp"
#include "csp/lua/sandbox.hpp"

namespace scrutineer::csp {

/// Answers `read(path)` in an expression.
using Reader = std::function<std::optional<std::vector<std::string>>(std::string_view path)>;

/// The sections so far, not yet numbered, as expressions see them.
class EndedSections : public HostFunctions {
 public:
  explicit EndedSections(Reader reader) : reader_(std::move(reader)) {}

  /// Throws Stop.
  void add(Section section);
  std::vector<Section> take() { return std::move(sections_); }

  std::optional<Texts> find(std::string_view section, std::string_view key,
                            std::string_view item) const override;
  size_t count(std::string_view section, std::string_view key) const override;
  size_t set(std::string_view section, std::string_view key, const std::optional<Texts>& value) override;
  std::optional<Texts> read(std::string_view path) const override;
  size_t search_cost() const override { return 20 + sections_.size() + key_count_ / 4; }

 private:
  const Reader reader_;
  std::vector<Section> sections_;
  size_t key_count_ = 0;
};

}  // namespace scrutineer::csp
