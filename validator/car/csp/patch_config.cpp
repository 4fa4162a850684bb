#include "car/csp/patch_config.hpp"

#include "car/csp/setup.hpp"

namespace scrutineer::model {

PatchConfig load_patch_config(const Car& car, const File& main_file, const PatchConventions& schema) {
  const csp::Config* config = car.csp == nullptr ? nullptr : car.csp->config_of(main_file, schema);
  if (config == nullptr) return {};
  PatchConfig written{.inserted_models = config->inserted_models};
  for (const File* file : config->expansion.files) {
    if (const Script* script = car.script(*file, Script::Dialect::patch)) written.scripts.push_back(script);
  }
  return written;
}

}  // namespace scrutineer::model
