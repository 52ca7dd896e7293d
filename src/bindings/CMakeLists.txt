# The wasm modules, each written to modules/ as <name>.cjs and <name>.wasm.

# The embind registration of web/wasm/<name>.ts is "boundary/<name>.h".
file(GLOB descriptions CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/web/wasm/*.ts")
list(FILTER descriptions EXCLUDE REGEX "/load[^/]*\\.ts$")
set(generator "${PROJECT_SOURCE_DIR}/src/toolchain/boundary.ts")
set(generated "${PROJECT_BINARY_DIR}/generated/boundary")
list(TRANSFORM descriptions REPLACE "^.*/([^/]+)\\.ts$" "${generated}/\\1.h" OUTPUT_VARIABLE registrations)
add_custom_command(
  OUTPUT ${registrations}
  COMMAND "${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild" "${generator}" --format=cjs --log-level=warning
          --outfile=boundary.cjs
  COMMAND "${CMAKE_COMMAND}" -E env "NODE_PATH=${PROJECT_SOURCE_DIR}/node_modules"
          node boundary.cjs "${generated}" ${descriptions}
  DEPENDS "${generator}" ${descriptions}
  COMMENT "Generating the embind registrations"
  VERBATIM)

add_library(raypick_wire OBJECT common.cpp left_out.cpp ${registrations})
target_link_libraries(raypick_wire PUBLIC raypick_pick)
target_compile_options(raypick_wire PUBLIC -fno-exceptions -fno-rtti)
target_compile_definitions(raypick_wire PUBLIC EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

add_library(raypick_bindings OBJECT picker_edits.cpp picker_explain.cpp picker_queries.cpp)
target_link_libraries(raypick_bindings PUBLIC raypick_wire)

# Binaryen leaves functions in the order of how often they are called. By name, those that are alike
# stand together, and the download is 2% smaller. Emscripten has no switch for a last pass.
# Further arguments are options for that pass.
function(raypick_sort_functions name)
  execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" BINARYEN_ROOT OUTPUT_VARIABLE binaryen
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(features simd bulk-memory multivalue nontrapping-float-to-int reference-types)
  list(TRANSFORM features PREPEND --enable-)
  set(wasm "${PROJECT_BINARY_DIR}/modules/${name}.wasm")
  target_link_options(${name} PRIVATE --profiling-funcs)
  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND "${binaryen}/bin/wasm-opt" ${features} ${ARGN}
            --reorder-functions-by-name --strip-debug "${wasm}" -o "${wasm}")
endfunction()

function(raypick_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;OPTIONS;LAST_PASS")
  add_executable(${name} ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES
    SUFFIX ".cjs" RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/modules")
  target_link_libraries(${name} PRIVATE raypick_wire ${arg_USES})
  if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
    # Without eval, embind wraps each call in a slower loop unless it can write the wrappers here.
    target_link_options(${name} PRIVATE -sEMBIND_AOT)
    raypick_sort_functions(${name} ${arg_LAST_PASS})
  endif()
  target_link_options(${name} PRIVATE
    -Oz -msimd128 -fno-rtti --bind --no-entry
    # The link inlines only where that makes code smaller. What is compiled for speed has been inlined.
    -Wl,-mllvm,-inline-threshold=-10
    # The loader hands over a compiled module, so the glue needs nothing from Node or a worker. As
    # an ES module it would name the wasm in a URL, which a user's bundler would follow.
    -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0
    # Pages with a content security policy forbid eval.
    -sDYNAMIC_EXECUTION=0
    # Running out of memory is an error to report, and wasm memory is never given back.
    -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sMALLOC=emmalloc
    -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05 -sINITIAL_MEMORY=2MB -sTOTAL_STACK=512KB
    ${arg_OPTIONS})
endfunction()

set(numbers_only_js "${CMAKE_CURRENT_SOURCE_DIR}/numbers_only.js")
set(numbers_only -sINCOMING_MODULE_JS_API=instantiateWasm "--js-library=${numbers_only_js}")
# Not for the picker: this drops the loads that fetch memory early, and a refit takes half as long again.
set(smallest --traps-never-happen --flatten --rereloop -Oz -Oz)
raypick_module(picker SOURCES picker_batch.cpp USES raypick_bindings OPTIONS ${numbers_only} LAST_PASS --low-memory-unused -Oz)
raypick_module(doctor SOURCES doctor.cpp USES raypick_doctor OPTIONS ${numbers_only} LAST_PASS ${smallest})
set_target_properties(picker doctor PROPERTIES LINK_DEPENDS "${numbers_only_js}")

# A view spends its time on drawing, so its picker is compiled again, all for size: the options of
# single files hold only in their own folder. The linker then takes nothing from raypick_pick.
get_target_property(pick_sources raypick_pick SOURCES)
list(TRANSFORM pick_sources PREPEND "${PROJECT_SOURCE_DIR}/src/pick/")
add_library(raypick_small_pick OBJECT ${pick_sources})
target_link_libraries(raypick_small_pick PRIVATE raypick_options)
target_compile_options(raypick_small_pick PRIVATE -fno-exceptions -fno-rtti)
# No option turns off [[gnu::flatten]], so it becomes an attribute that does nothing.
target_compile_definitions(raypick_small_pick PRIVATE flatten=unused)

set(browser "${PROJECT_SOURCE_DIR}/src/platform/browser.js")
raypick_module(app
  SOURCES display.cpp lesson.cpp view.cpp
  USES raypick_small_pick raypick_bindings raypick_app raypick_lesson
  LAST_PASS ${smallest}
  OPTIONS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 "--js-library=${browser}"
          # web/engine/context.ts enables the extensions, and nothing asks for an error.
          -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
          -sGL_TRACK_ERRORS=0
          # These serve browsers that are too old for the wasm anyway.
          -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0 -sGL_POOL_TEMP_BUFFERS=0 -sTEXTDECODER=2
          -sINCOMING_MODULE_JS_API=instantiateWasm,canvas
          -sEXPORTED_RUNTIME_METHODS=specialHTMLTargets)
set_target_properties(app PROPERTIES LINK_DEPENDS "${browser}")
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
  # The browser's sine and the like, whose last digit may differ. They move the camera, the ship and
  # cube 0. Neither the picker nor the seeded field uses any.
  target_link_options(app PRIVATE -sJS_MATH)
endif()
