# The two wasm modules, each written to modules/ as <name>.mjs and <name>.wasm.

function(raypick_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;OPTIONS")
  set(memory_js "${CMAKE_CURRENT_SOURCE_DIR}/memory.js")
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES SUFFIX ".mjs" LINK_DEPENDS "${memory_js}"
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/modules")
  target_link_libraries(${name} PRIVATE raypick_options ${arg_USES})
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti)
  target_compile_definitions(${name} PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  target_link_options(${name} PRIVATE
    -O3 -msimd128 -fno-rtti --bind --no-entry "--post-js=${memory_js}"
    # The loader hands over a compiled module, so the glue needs nothing from Node or a worker.
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    # Pages with a content security policy forbid eval.
    -sDYNAMIC_EXECUTION=0
    # Running out of memory is an error to report, and wasm memory is never given back.
    -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sMALLOC=emmalloc
    -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05 -sINITIAL_MEMORY=2MB -sTOTAL_STACK=512KB
    ${arg_OPTIONS})
  if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4.0.0)
    # Without eval, embind's calls are slow unless they are generated at build time.
    target_link_options(${name} PRIVATE -sEMBIND_AOT)
  endif()
endfunction()

file(GLOB picker_sources CONFIGURE_DEPENDS picker*.cpp)
file(GLOB app_sources CONFIGURE_DEPENDS app*.cpp)
file(GLOB lesson_sources CONFIGURE_DEPENDS lesson*.cpp)

if(picker_sources)
  set_source_files_properties(${picker_sources} PROPERTIES COMPILE_OPTIONS -O2)
  raypick_module(picker SOURCES ${picker_sources} USES raypick_pick
                 OPTIONS -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile)
endif()

if(app_sources)
  raypick_module(app
    SOURCES ${picker_sources} ${app_sources} ${lesson_sources}
    USES raypick_app $<TARGET_NAME_IF_EXISTS:raypick_lesson>
    OPTIONS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
            -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile,canvas
            -sEXPORTED_RUNTIME_METHODS=specialHTMLTargets)
endif()
