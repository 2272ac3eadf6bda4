takt_suite(studies takt_ui)
add_dependencies(test-studies takt takt-cli)
target_compile_definitions(test-studies PRIVATE TAKT_PROGRAM="$<TARGET_FILE:takt>" TAKT_CLI="$<TARGET_FILE:takt-cli>")
