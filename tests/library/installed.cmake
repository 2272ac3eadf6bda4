# Installs the library into a scratch folder, and builds and runs the examples and the manual's programs against it.
set(scratch ${BUILD}/tests/library/installed)
file(REMOVE_RECURSE ${scratch})
file(COPY ${SOURCE}/resources/examples/cpp DESTINATION ${scratch})
set(programs barbershop job_shop machine_repair)

file(READ ${SOURCE}/docs/library.md page)
while(page MATCHES "```cpp\n([^`]*)```(.*)")
  set(page "${CMAKE_MATCH_2}")
  list(LENGTH programs number)
  list(APPEND programs manual_${number})
  file(WRITE ${scratch}/cpp/manual_${number}.cpp "${CMAKE_MATCH_1}")
  file(APPEND ${scratch}/cpp/CMakeLists.txt "add_executable(manual_${number} manual_${number}.cpp)\n"
                                            "target_link_libraries(manual_${number} takt::engine)\n")
endwhile()
if(NOT number)
  message(FATAL_ERROR "docs/library.md has no programs")
endif()

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${SOURCE}/resources/examples COMMAND_ERROR_IS_FATAL ANY)
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --component library --prefix ${scratch}/prefix)
run(${CMAKE_COMMAND} -S ${scratch}/cpp -B ${scratch}/build -DCMAKE_PREFIX_PATH=${scratch}/prefix
    -DCMAKE_CXX_COMPILER=${COMPILER} -G Ninja)
run(${CMAKE_COMMAND} --build ${scratch}/build --parallel 2)
foreach(program IN LISTS programs)
  run(${scratch}/build/${program})
endforeach()
