# Embeds GLSL files as C strings. Included, this defines the function; the build runs it as a script.

# bb_embed_shaders(<target> <folder> <name>...)
# For the name sky.frag, "shaders/sky.frag.h" defines bb_glsl_sky_frag as the text of <folder>/sky.frag.glsl.
# A line #include "file" is replaced by that file the first time, and dropped after that.
function(bb_embed_shaders target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.glsl)
  foreach(name ${ARGN})
    set(header ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name}.h)
    add_custom_command(OUTPUT ${header} DEPENDS ${sources} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
      COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DNAME=${name} -DHEADER=${header}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    target_sources(${target} PRIVATE ${header})
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  return()
endif()
cmake_policy(VERSION 3.21)

file(READ ${FOLDER}/${NAME}.glsl text)
set(included)
while(text MATCHES "#include \"([^\"]+)\"")
  set(line "${CMAKE_MATCH_0}")
  set(part ${CMAKE_MATCH_1})
  set(body "")
  if(NOT part IN_LIST included)
    file(READ ${FOLDER}/${part} body)
    list(APPEND included ${part})
  endif()
  string(FIND "${text}" "${line}" start)
  string(LENGTH "${line}" length)
  math(EXPR end "${start} + ${length}")
  string(SUBSTRING "${text}" 0 ${start} before)
  string(SUBSTRING "${text}" ${end} -1 after)
  set(text "${before}${body}${after}")
endwhile()

# As numbers, because compilers limit the length of a string literal.
string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
string(MAKE_C_IDENTIFIER bb_glsl_${NAME} symbol)
file(WRITE ${HEADER} "static const char ${symbol}[] = {${bytes}0};\n")
