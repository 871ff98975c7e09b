cmake_minimum_required(VERSION 3.18)
project(keystep VERSION 0.5.0 LANGUAGES C)

option(BUILD_TESTING "Build the tests (needs cmocka)" ON)
option(KEYSTEP_BENCH "Build the benchmarks too (needs libevent)" OFF)
option(KEYSTEP_FUZZ "Build the fuzzers too (needs clang and KEYSTEP_SANITIZE)" OFF)
option(KEYSTEP_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(KEYSTEP_STRICT "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2
                    -Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla)
# Each floating-point operation must round as it does on x86-64: none fused, and none in x87 registers.
add_compile_options(-ffp-contract=off)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86" AND NOT EMSCRIPTEN)
  add_compile_options(-msse2 -mfpmath=sse)
endif()
if(EMSCRIPTEN)
  # Events and files give sizes in 64 bits, which fit a size_t wherever they measure something in
  # memory. A limit, which need not, goes through size_saturated.
  add_compile_options(-Wno-shorten-64-to-32)
  # -O3 is no quicker there, and makes the page larger.
  add_compile_options(-O2 -flto -mbulk-memory)
  add_link_options(-O2 -flto -mbulk-memory)
endif()
# Events carry __FILE__, which must not tell where the program was built.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(KEYSTEP_STRICT)
  add_compile_options(-Werror)
endif()
if(KEYSTEP_SANITIZE)
  # Sanitizers cannot see inside an arena, so this build gives every block its own malloc.
  add_compile_definitions(KEYSTEP_ARENA_MODE=ARENA_PASS_THROUGH)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

# The engine is many small modules, so inlining across them is worth a tenth of its time. Linking that
# way is slow, so only the program and the benchmarks do; gcc can keep plain code too, for the tests.
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT KEYSTEP_SANITIZE)
  add_compile_options(-flto $<$<BOOL:${BUILD_TESTING}>:-ffat-lto-objects>)
  add_link_options($<IF:$<BOOL:$<TARGET_PROPERTY:IS_TIMED>>,-flto=auto,-fno-lto>)
endif()

if(KEYSTEP_FUZZ)
  # Tracing each comparison takes a third of the time, and helps only to guess binary numbers.
  add_compile_options(-g -UNDEBUG -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  file(GLOB binary_readers core/persistence/*.c core/rdb/*.c)
  set_source_files_properties(${binary_readers} PROPERTIES COMPILE_OPTIONS
                                                           -fsanitize-coverage=trace-cmp)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# A layer is a library whose headers only the layers above it can see: views -> sim -> core.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  if(EMSCRIPTEN) # a page has no terminal, command line or socket
    list(FILTER sources EXCLUDE REGEX "/views/(terminal|cli|serve)/[^/]*$")
  endif()
  add_library(keystep_${name} STATIC ${sources})
  target_include_directories(keystep_${name} PUBLIC ${PROJECT_SOURCE_DIR}/${name})
  target_link_libraries(keystep_${name} PUBLIC ${ARGN})
endfunction()

if(EMSCRIPTEN)
  # Where views/web/libraries has put them.
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/libraries/include)
  link_directories(${PROJECT_BINARY_DIR}/libraries/lib)
  add_layer(core lzf xxhash)
  add_layer(sim keystep_core md4c unistring)
  add_layer(views keystep_sim jansson)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(LZF REQUIRED IMPORTED_TARGET liblzf)
  pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
  add_layer(core m PkgConfig::LZF PkgConfig::XXHASH)

  pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)
  find_library(UNISTRING_LIBRARY unistring REQUIRED)
  find_path(UNISTRING_INCLUDE_DIR unistr.h REQUIRED)
  add_layer(sim keystep_core PkgConfig::MD4C ${UNISTRING_LIBRARY})
  target_include_directories(keystep_sim SYSTEM PUBLIC ${UNISTRING_INCLUDE_DIR})

  # Its libraries only: its compiler flags would lower the POSIX level that is set above.
  pkg_check_modules(NCURSES REQUIRED ncursesw)
  pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
  find_package(Threads REQUIRED)
  add_layer(views keystep_sim ${NCURSES_LINK_LIBRARIES} PkgConfig::JANSSON Threads::Threads)
  target_include_directories(keystep_views SYSTEM PUBLIC ${NCURSES_INCLUDE_DIRS})
endif()

file(GLOB_RECURSE lessons CONFIGURE_DEPENDS lessons/*.md)
add_custom_command(
  OUTPUT lesson_texts.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=lesson_texts.c -P ${PROJECT_SOURCE_DIR}/lessons/embed.cmake
  DEPENDS ${lessons} lessons/embed.cmake
  VERBATIM)
target_sources(keystep_views PRIVATE ${PROJECT_BINARY_DIR}/lesson_texts.c)

file(GLOB_RECURSE emitters CONFIGURE_DEPENDS core/*.c sim/*.c)
add_custom_command(
  OUTPUT source_texts.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=source_texts.c -DROOT=${PROJECT_SOURCE_DIR}
          -P ${PROJECT_SOURCE_DIR}/views/player/embed_sources.cmake
  DEPENDS ${emitters} views/player/embed_sources.cmake
  VERBATIM)
target_sources(keystep_views PRIVATE ${PROJECT_BINARY_DIR}/source_texts.c)

file(GLOB browser_files CONFIGURE_DEPENDS views/web/browser/* views/web/*.cmake)
add_custom_command(
  OUTPUT slides_page.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=slides_page.c -P ${PROJECT_SOURCE_DIR}/views/web/embed_slides.cmake
  DEPENDS ${browser_files}
  VERBATIM)
target_sources(keystep_views PRIVATE ${PROJECT_BINARY_DIR}/slides_page.c)

if(EMSCRIPTEN)
  include(views/web/page.cmake)
  return()
endif()

add_executable(keystep views/main.c)
target_compile_definitions(keystep PRIVATE KEYSTEP_VERSION="${PROJECT_VERSION}")
target_link_libraries(keystep PRIVATE keystep_views)
set_target_properties(keystep PROPERTIES IS_TIMED ON)

include(GNUInstallDirs)
install(TARGETS keystep)
install(FILES docs/keystep.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES views/cli/completion.bash RENAME keystep
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES views/cli/completion.zsh RENAME _keystep
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES README.md README.zh-CN.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN keystep.1 EXCLUDE)

find_program(SHLIBDEPS dpkg-shlibdeps)
set(CPACK_GENERATOR TGZ)
if(SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The keystep project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "step-through simulator of Redis's internals")
set(CPACK_PACKAGE_DESCRIPTION "Lessons, drills and a sandbox in the terminal, in English and Chinese.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)

if(BUILD_TESTING)
  # Only compiled, so that it is checked and linted like the rest.
  add_library(page_entry OBJECT views/web/main.c)
  target_link_libraries(page_entry PRIVATE keystep_views)
  enable_testing()
  add_subdirectory(tests)
endif()
