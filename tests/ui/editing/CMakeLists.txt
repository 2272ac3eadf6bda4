takt_suite(editing takt_ui)
add_dependencies(test-editing takt)
target_compile_definitions(test-editing PRIVATE TAKT_PROGRAM="$<TARGET_FILE:takt>")
