# The two wasm modules, each written to modules/ as <name>.mjs and <name>.wasm.

set(glue "${PROJECT_SOURCE_DIR}/src/toolchain/glue")

# The picker's bindings, which both modules have.
add_library(raypick_bindings OBJECT picker_edits.cpp picker_explain.cpp picker_queries.cpp)
target_link_libraries(raypick_bindings PUBLIC raypick_pick)
target_compile_options(raypick_bindings PUBLIC -fno-exceptions -fno-rtti)
target_compile_definitions(raypick_bindings PUBLIC EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

function(raypick_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;OPTIONS")
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES
    SUFFIX ".mjs" RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/modules"
    LINK_DEPENDS "${glue}/browser.js;${glue}/embind.js;${glue}/memory.js")
  target_link_libraries(${name} PRIVATE raypick_bindings ${arg_USES})
  target_link_options(${name} PRIVATE
    -Oz -msimd128 -fno-rtti --bind --no-entry
    "--js-library=${glue}/embind.js" "--post-js=${glue}/memory.js"
    # The loader hands over a compiled module, so the glue needs nothing from Node or a worker.
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    # Pages with a content security policy forbid eval.
    -sDYNAMIC_EXECUTION=0
    # Running out of memory is an error to report, and wasm memory is never given back.
    -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sMALLOC=emmalloc
    -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05 -sINITIAL_MEMORY=2MB -sTOTAL_STACK=512KB
    ${arg_OPTIONS})
endfunction()

raypick_module(picker OPTIONS -sINCOMING_MODULE_JS_API=instantiateWasm)

raypick_module(app
  SOURCES app.cpp lesson.cpp
  USES raypick_app raypick_lesson
  OPTIONS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 "--js-library=${glue}/browser.js"
          # The renderer uses no extension, and never asks for an error.
          -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
          -sGL_TRACK_ERRORS=0
          # These serve browsers that are too old for the wasm anyway.
          -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sGL_POOL_TEMP_BUFFERS=0 -sTEXTDECODER=2
          -sINCOMING_MODULE_JS_API=instantiateWasm,canvas
          -sEXPORTED_RUNTIME_METHODS=specialHTMLTargets)
