add_executable(bench-library main.cpp)
target_link_libraries(bench-library PRIVATE takt::engine)

if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_test(NAME library-memory COMMAND bench-library --million)
endif()
