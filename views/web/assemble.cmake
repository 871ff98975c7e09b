# Writes OUTPUT, the page, from Emscripten's two files for MODULE: the .js and the .wasm.
cmake_minimum_required(VERSION 3.18)
include(${CMAKE_CURRENT_LIST_DIR}/join.cmake)

join_document(page.js layout page)
append_module(worker.js)
file(READ ${MODULE}.js loader)
execute_process(COMMAND base64 -w 0 ${MODULE}.wasm OUTPUT_VARIABLE module COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${OUTPUT} "${html}<script id=\"worker\" type=\"text/plain\">\n${loader}${script}</script>\n"
                     "<script id=\"module\" type=\"text/plain\">${module}</script>\n")
