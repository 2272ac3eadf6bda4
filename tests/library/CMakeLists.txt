# Programs rely on the library to destroy coroutines properly, so it is always tested under ASan and UBSan: its own
# sources are compiled again for that. Only a build with TSan, which cannot be combined with them, goes without.
file(GLOB library_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/library/*.cpp)
add_library(checked_library OBJECT ${library_sources})
set_target_properties(checked_library PROPERTIES UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(checked_library PUBLIC takt::engine)
target_compile_options(checked_library PUBLIC -O0)
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_compile_options(checked_library PUBLIC -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_link_options(checked_library PUBLIC -fsanitize=address,undefined)
endif()

takt_suite(library checked_library)

foreach(example barbershop job_shop machine_repair)
  add_executable(example-${example} ${PROJECT_SOURCE_DIR}/resources/examples/cpp/${example}.cpp)
  target_link_libraries(example-${example} PRIVATE checked_library)
  add_dependencies(test-library example-${example})
endforeach()

if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  add_test(NAME library-installed
           COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                   -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/installed.cmake)
endif()
