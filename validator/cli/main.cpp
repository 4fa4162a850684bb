#include "cli/program.hpp"
#include "io/platform.hpp"

int main(int argc, char** argv) { return scrutineer::cli::run(scrutineer::io::start_process(argc, argv)); }
