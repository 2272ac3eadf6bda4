add_executable(baseline baseline.cpp)
add_executable(baseline-real real.cpp)

add_executable(bench-engine commands.cpp main.cpp models.cpp)
set_target_properties(bench-engine PROPERTIES UNITY_BUILD ON)
target_link_libraries(bench-engine PRIVATE takt::engine)
target_compile_options(bench-engine PRIVATE -O0)
target_compile_definitions(bench-engine PRIVATE TAKT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                TAKT_BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_dependencies(bench-engine baseline baseline-real takt-cli)
