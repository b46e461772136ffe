cmake_minimum_required(VERSION 3.18)
project(mine LANGUAGES NONE)
enable_testing()

find_program(CLCONFORM clconform REQUIRED)
# In a driver's own project, add: --icd $<TARGET_FILE:mydriver>
add_test(NAME clconform
         COMMAND ${CLCONFORM} --profile quick --filter select --baseline ${PROJECT_SOURCE_DIR}/known.csv
                 --out ${PROJECT_BINARY_DIR}/clconform-out)
# It uses every core, and has timeouts of its own.
set_tests_properties(clconform PROPERTIES RUN_SERIAL ON TIMEOUT 1800)
