// Laid over embind's JavaScript library. Our bindings are free functions of numbers and booleans,
// so the converters for everything else are left out, and arguments need no conversion at all.
// Emscripten copies each function's text into the glue, and version 3 reads only this syntax.
mergeInto(LibraryManager.library, {
  _embind_register_bigint__deps: [],
  _embind_register_bigint: function () {},
  _embind_register_emval__deps: [],
  _embind_register_emval: function () {},
  _embind_register_memory_view__deps: [],
  _embind_register_memory_view: function () {},
  _embind_register_std_string__deps: [],
  _embind_register_std_string: function () {},
  _embind_register_std_wstring__deps: [],
  _embind_register_std_wstring: function () {},

  $throwUnboundTypeError__deps: [],
  $throwUnboundTypeError: function (message) {
    throw new TypeError(message + ': bind only numbers and booleans');
  },

  // embind's own wrapper is made with eval, which a content security policy forbids, or is slow.
  $craftInvokerFunction__deps: [],
  $craftInvokerFunction: function (name, types, classType, invoker, target) {
    const call = invoker.bind(null, target);
    const result = types[0];
    // WebAssembly already returns these as they are meant.
    if (['int', 'double', 'void'].includes(result.name)) return call;
    return (...args) => result['fromWireType'](call(...args));
  },
});
