# The kinds of target this project has: libraries, embedded files and demos.
include_guard(GLOBAL)

option(ZOETROPE_WARNINGS_AS_ERRORS "Stop the build at a compiler warning in our own code" OFF)

# How each WebAssembly module of the site is linked.
if(EMSCRIPTEN)
  # The stack setting was renamed in 3.1.27.
  set(ZOETROPE_MODULE_OPTIONS "-s$<IF:$<VERSION_LESS:${EMSCRIPTEN_VERSION},3.1.27>,TOTAL_STACK,STACK_SIZE>=2MB"
      -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
      # Emscripten 6 no longer takes wasmBinary unless it is listed, and would fetch the wasm again.
      -sINCOMING_MODULE_JS_API=arguments,canvas,onAbort,printErr,wasmBinary)
  if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4.0.7)
    list(APPEND ZOETROPE_MODULE_OPTIONS -sEXPORTED_RUNTIME_METHODS=HEAPU8)
  endif()
endif()

function(zoetrope_warn target)
  if(MSVC)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wnon-virtual-dtor
                         -Wno-missing-field-initializers $<$<BOOL:${ZOETROPE_WARNINGS_AS_ERRORS}>:-Werror>)
  if(NOT EMSCRIPTEN)  # There a file's locals would shadow what the others of its batch declare.
    target_compile_options(${target} PRIVATE -Wshadow)
  endif()
endfunction()

# In the web build, compiles a target's sources several at a time. Most of a file's time goes on the headers that
# they share, and this is the build that a newcomer waits for. Names in anonymous namespaces must not clash.
function(zoetrope_batch_sources target)
  if(EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 13)
  endif()
endfunction()

# In the web build, compiles targets, or FILES (glob patterns), whose speed hardly matters for a small download.
# EXCEPT are the files of those targets whose speed does.
function(zoetrope_favour_size)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "FILES;EXCEPT")
  if(EMSCRIPTEN)
    set_property(SOURCE ${arg_EXCEPT} APPEND PROPERTY COMPILE_OPTIONS -O2)
    set_property(TARGET ${arg_UNPARSED_ARGUMENTS} APPEND PROPERTY COMPILE_OPTIONS -Oz)
    foreach(pattern IN LISTS arg_FILES)
      file(GLOB files "${pattern}")
      set_property(SOURCE ${files} APPEND PROPERTY COMPILE_OPTIONS -Oz)
    endforeach()
  endif()
endfunction()

# Links <target> to our libraries (by bare name) and to third-party ones (as dep::<name>).
function(zoetrope_link target scope)
  foreach(library IN LISTS ARGN)
    if(library MATCHES "^dep::(.+)")
      zoetrope_want(${CMAKE_MATCH_1})
      target_link_libraries(${target} ${scope} ${library})
    else()
      target_link_libraries(${target} ${scope} Zoetrope::${library})
    endif()
  endforeach()
endfunction()

# Makes Zoetrope::<name> from the .cpp files directly in the folders SOURCES. Each may use fmt and JSON, but not in its
# HEADERS, which are installed and are named without their suffix.
# SHADERS are patterns in shaders/, whose files `shader_files()` in the library's namespace then lists.
# IMPORTERS says that it adds other people's formats to <name>_runtime. Both define the same loaders, each in an inline
# namespace of its own, and the macro that names the namespace gives a program the right ones.
function(zoetrope_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "IMPORTERS" "" "SOURCES;SHADERS;PUBLIC;PRIVATE;HEADERS")
  list(TRANSFORM arg_SOURCES APPEND "/*.cpp")
  list(TRANSFORM arg_SOURCES REPLACE "^\\./" "")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_library(zoetrope_${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(zoetrope_${name} PROPERTIES EXPORT_NAME ${name})
  add_library(Zoetrope::${name} ALIAS zoetrope_${name})
  target_compile_features(zoetrope_${name} PUBLIC cxx_std_20)
  target_include_directories(zoetrope_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/common>")
  zoetrope_warn(zoetrope_${name})
  zoetrope_batch_sources(zoetrope_${name})
  zoetrope_link(zoetrope_${name} PUBLIC ${arg_PUBLIC})
  zoetrope_link(zoetrope_${name} PRIVATE ${arg_PRIVATE} dep::fmt dep::json)
  if(arg_IMPORTERS)
    string(TOUPPER ${name} NAME)
    zoetrope_link(zoetrope_${name} PUBLIC ${name}_runtime)
    target_compile_definitions(zoetrope_${name} PUBLIC ZOETROPE_${NAME}_LOADERS=with_importers)
  endif()
  if(arg_SHADERS)
    list(TRANSFORM arg_SHADERS PREPEND "${PROJECT_SOURCE_DIR}/shaders/")
    file(GLOB shaders CONFIGURE_DEPENDS ${arg_SHADERS})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME namespace)
    zoetrope_embed(zoetrope_${name} FUNCTION zoetrope::${namespace}::shader_files BASE "${PROJECT_SOURCE_DIR}/shaders"
                   FILES ${shaders})
  endif()
  if(arg_HEADERS)
    list(TRANSFORM arg_HEADERS APPEND .hpp)
    target_sources(zoetrope_${name} PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}/common" FILES ${arg_HEADERS})
  endif()
  if(arg_HEADERS OR arg_IMPORTERS)
    set_property(GLOBAL APPEND PROPERTY ZOETROPE_LIBRARIES zoetrope_${name})
  endif()
endfunction()

# Compiles FILES into <target> and defines `std::span<const io::EmbeddedFile> FUNCTION()`, which lists them
# under their paths relative to BASE. FUNCTION is a qualified name that the target declares for itself.
function(zoetrope_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION;BASE" "FILES")
  string(MAKE_C_IDENTIFIER "${target}_${arg_FUNCTION}" stem)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake")
  add_custom_command(OUTPUT "${source}" DEPENDS ${arg_FILES} "${script}" VERBATIM
                     COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${source}" "-DFUNCTION=${arg_FUNCTION}"
                             "-DBASE=${arg_BASE}" "-DFILES=${arg_FILES}" -P "${script}")
  target_sources(${target} PRIVATE "${source}")
endfunction()

# Makes the program zoetrope-<name> from the current folder's .cpp files. ASSETS, relative to assets/<name>,
# and its tour.json are listed by `zoetrope::app::demo_assets()`. A program embeds them;
# a page fetches them beside its wasm.
# PLAYERS are folders of players/, which make the asset players.zip with the demo's starter projects.
function(zoetrope_demo name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;ASSETS;PLAYERS")
  list(APPEND arg_ASSETS tour.json)
  set(target zoetrope-${name})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  zoetrope_warn(${target})
  zoetrope_batch_sources(${target})
  zoetrope_link(${target} PRIVATE app ${arg_LINK})
  if(EMSCRIPTEN)
    set(page "${PROJECT_BINARY_DIR}/site/${name}")
    set(base "${page}/assets")
  else()
    set(base "${CMAKE_CURRENT_BINARY_DIR}/assets")
  endif()
  foreach(asset IN LISTS arg_ASSETS)
    configure_file("${PROJECT_SOURCE_DIR}/assets/${name}/${asset}" "${base}/${asset}" COPYONLY)
  endforeach()
  if(arg_PLAYERS)
    set(folder "${PROJECT_SOURCE_DIR}/players")
    list(TRANSFORM arg_PLAYERS REPLACE ".+" "${folder}/\\0/*")
    file(GLOB_RECURSE players CONFIGURE_DEPENDS RELATIVE "${folder}" ${arg_PLAYERS} "${folder}/starters/${name}-*/*")
    list(FILTER players EXCLUDE REGEX "/(node_modules/|types/|glsl\\.js$)|\\.tgz$")
    list(TRANSFORM players PREPEND "${folder}/" OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT "${base}/players.zip" DEPENDS ${paths} WORKING_DIRECTORY "${folder}"
                       COMMAND "${CMAKE_COMMAND}" -E tar cf "${base}/players.zip" --format=zip ${players})
    target_sources(${target} PRIVATE "${base}/players.zip")
    list(APPEND arg_ASSETS players.zip)
  endif()
  if(EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${page}"
                          ZOETROPE_ASSETS "${arg_ASSETS}")
  else()
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    list(TRANSFORM arg_ASSETS PREPEND "${base}/")
    zoetrope_embed(${target} FUNCTION zoetrope::app::demo_assets BASE "${base}" FILES ${arg_ASSETS})
  endif()
endfunction()
