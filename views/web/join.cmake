# Joins the files of browser/ into one text, as a page from disk cannot load a second file.
set(browser ${CMAKE_CURRENT_LIST_DIR}/browser)

# Appends a module to `script`, after those that it imports. They then share one scope, so no two may
# have the same name at their top level.
function(append_module name)
  if(name IN_LIST joined)
    return()
  endif()
  list(APPEND joined ${name})
  file(READ ${browser}/${name} text)
  string(REGEX MATCHALL "\nimport [^;]* from '[^']*'" imports "${text}")
  foreach(import ${imports})
    string(REGEX REPLACE ".*'\\./(.*)'" "\\1" imported "${import}")
    append_module(${imported})
  endforeach()
  string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  set(script "${script}${text}\n" PARENT_SCOPE)
  set(joined ${joined} PARENT_SCOPE)
endfunction()

# Sets `html` to a document of these parts, each a .css and an .html, and the module `entry`. The
# script is a module's, so it runs once the whole file is read: its data may be added at the end.
function(join_document entry)
  file(READ ${browser}/head.html head)
  foreach(part ${ARGN})
    file(READ ${browser}/${part}.css text)
    string(APPEND style "${text}")
    file(READ ${browser}/${part}.html text)
    string(APPEND body "${text}")
  endforeach()
  append_module(${entry})
  set(html "<!doctype html>\n<html lang=\"en\">\n${head}<style>\n${style}</style>\n${body}")
  set(html "${html}<script type=\"module\">\n${script}</script>\n" PARENT_SCOPE)
endfunction()
