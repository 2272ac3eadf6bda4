find_package(CLI11 REQUIRED)

add_library(takt_commands STATIC)
takt_sources(takt_commands)
target_link_libraries(takt_commands PUBLIC takt::engine PRIVATE CLI11::CLI11)
target_compile_definitions(takt_commands PRIVATE TAKT_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and CLI11 takes twice as long to compile at a higher level.
target_compile_options(takt_commands PRIVATE $<$<CONFIG:Release>:-O1>)
