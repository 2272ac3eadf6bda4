takt_suite(limits)
add_dependencies(test-limits takt-cli)
target_compile_definitions(test-limits PRIVATE TAKT_CLI="$<TARGET_FILE:takt-cli>")
