#include "csp/names/lookup.hpp"
#include "csp/language/expansion.hpp"

namespace scrutineer::csp {
namespace {

bool fails(const Answer& answer) { return answer.match != Match::found && answer.unknown == nullptr; }

}  // namespace

void Record::add(Lookup lookup) {
  Seen& seen = looked_up_[{lookup.site.place.data(), lookup.noun}];
  const bool is_failure = fails(lookup.answer);
  if (is_failure && !seen.failed.insert(lookup.name).second) return;
  if (is_failure && seen.failed.size() > 1) {
    ++seen.lookup->more;
    return;
  }
  if (is_failure) claim_identity(lookup);
  if (seen.lookup == nullptr) {
    seen.lookup = &lookups.emplace_back(std::move(lookup));
  } else if (is_failure || (seen.failed.empty() && lookup.answer.unknown != nullptr)) {
    *seen.lookup = std::move(lookup);
  }
}

/// Baselines know a key's first wrong name by the key alone.
void Record::claim_identity(Lookup& lookup) {
  if (!failed_keys_.insert({lookup.site.within.data(), lookup.noun}).second)
    lookup.site.identity += "/" + lookup.name;
}

const Diagnostic* Record::add(Diagnostic diagnostic) {
  if (!diagnosed_.emplace(diagnostic.site.place.data(), diagnostic.kind, diagnostic.name).second)
    return nullptr;
  return &diagnostics.emplace_back(std::move(diagnostic));
}

void Record::add(IncludeLine line) {
  IncludeLine*& known = included_[{line.site.place.data(), line.include->name}];
  if (known == nullptr) {
    known = &includes.emplace_back(std::move(line));
  } else if (line.include->missing && !known->include->missing) {
    // A file that several skins include may name a file that only some of them have.
    *known = std::move(line);
  }
}

}  // namespace scrutineer::csp
