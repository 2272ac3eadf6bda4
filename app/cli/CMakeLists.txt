add_executable(takt-cli main.cpp)
target_link_libraries(takt-cli PRIVATE takt_commands)
