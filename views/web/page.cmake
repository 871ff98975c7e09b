# The page, less any lessons of one's own. The top CMakeLists.txt includes this under Emscripten.
add_link_options(-sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB
                 -sDYNAMIC_EXECUTION=0)

add_executable(keystep_page views/web/main.c)
target_link_libraries(keystep_page PRIVATE keystep_views)
target_link_options(keystep_page PRIVATE --no-entry -sENVIRONMENT=worker -sMODULARIZE
                    -sEXPORT_NAME=createKeystep -sALLOW_TABLE_GROWTH -sFORCE_FILESYSTEM
                    -sEXPORTED_FUNCTIONS=_keystep_answer,_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=FS,addFunction,allocateUTF8,UTF8ToString)

add_custom_command(
  OUTPUT course.html
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=course.html -DMODULE=keystep_page
          -P ${CMAKE_CURRENT_LIST_DIR}/assemble.cmake
  DEPENDS keystep_page ${browser_files}
  VERBATIM)
add_custom_target(page DEPENDS course.html)

# For the test that both builds give the same answers, and for the benchmark. It runs in Node.js.
add_executable(transcript tests/browser/transcript.c)
target_link_libraries(transcript PRIVATE keystep_views)
target_link_options(transcript PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
