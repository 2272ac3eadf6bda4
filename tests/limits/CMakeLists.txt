# A sanitizer cannot start under a cap on the address space.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  takt_suite(limits)
  add_library(many-cores MODULE ../support/many_cores.cpp)
  add_dependencies(test-limits takt-cli many-cores)
  target_compile_definitions(test-limits PRIVATE TAKT_CLI="$<TARGET_FILE:takt-cli>"
                                                 MANY_CORES="$<TARGET_FILE:many-cores>")
endif()
